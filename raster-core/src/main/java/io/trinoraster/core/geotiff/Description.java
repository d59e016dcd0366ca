package io.trinoraster.core.geotiff;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.trinoraster.core.geotiff.GdalMetadata.Item;
import io.trinoraster.core.io.NumberText;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.PixelType;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

import static com.google.common.base.Ascii.truncate;
import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.geotiff.TiffException.damaged;

/**
 * What a file says of its bands and of itself, under the names that GDAL gives them.
 */
record Description(List<BandInfo> bands, Map<String, String> tags, BandMask bandMask)
{
    static final String AREA_OR_POINT = "AREA_OR_POINT";
    static final String COLOR_KEY = "NODATA_VALUES";
    static final Map<String, Tag> TEXT_TAGS = ImmutableMap.of(
            "TIFFTAG_DOCUMENTNAME", Tag.DOCUMENT_NAME,
            "TIFFTAG_IMAGEDESCRIPTION", Tag.IMAGE_DESCRIPTION,
            "TIFFTAG_SOFTWARE", Tag.SOFTWARE,
            "TIFFTAG_DATETIME", Tag.DATE_TIME,
            "TIFFTAG_ARTIST", Tag.ARTIST,
            "TIFFTAG_HOSTCOMPUTER", Tag.HOST_COMPUTER,
            "TIFFTAG_COPYRIGHT", Tag.COPYRIGHT);
    // A TIFF colour map has 16 bits a channel
    static final int COLOR_MAP_FACTOR = 257;

    private static final int OPAQUE = 0xFF00_0000;
    private static final int USUAL_ALPHA_BANDS = 4;

    static Description of(Directory directory, SampleFormat format, int bandCount, OptionalDouble noData, Georeference georeference)
    {
        ImmutableMap.Builder<String, String> tagBuilder = ImmutableMap.builder();
        georeference.areaOrPoint().ifPresent(value -> tagBuilder.put(AREA_OR_POINT, value));
        TEXT_TAGS.forEach((name, tag) -> directory.text(tag).ifPresent(text -> tagBuilder.put(name, text)));
        Map<Integer, Map<String, String>> roles = new HashMap<>();
        for (Item item : directory.text(Tag.GDAL_METADATA).map(GdalMetadata::parse).orElse(ImmutableList.of())) {
            if (item.band().isEmpty()) {
                tagBuilder.put(item.name(), item.value());
            }
            else if (!item.value().isEmpty()) {
                roles.computeIfAbsent(item.band().getAsInt(), _ -> new HashMap<>()).put(item.role(), item.value());
            }
        }
        Map<String, String> tags = tagBuilder.buildKeepingLast();

        ImmutableList.Builder<BandInfo> bands = ImmutableList.builderWithExpectedSize(bandCount);
        for (int band = 0; band < bandCount; band++) {
            Map<String, String> role = roles.getOrDefault(band, ImmutableMap.of());
            boolean vertical = bandCount == 1 && !role.containsKey(GdalMetadata.SCALE) && !role.containsKey(GdalMetadata.OFFSET);
            OptionalDouble bandNoData = noData.isPresent() ? noData : NumberText.parse(role.getOrDefault(GdalMetadata.NO_DATA, ""));
            bands.add(new BandInfo(
                    bandNoData,
                    finite(role, GdalMetadata.SCALE, vertical ? georeference.verticalScale() : 1),
                    finite(role, GdalMetadata.OFFSET, vertical ? georeference.verticalOffset() : 0),
                    Optional.ofNullable(role.get(GdalMetadata.DESCRIPTION)),
                    Optional.ofNullable(role.get(GdalMetadata.UNIT)).or(georeference::heightUnit),
                    band == 0 ? colorTable(directory, format, bandCount, bandNoData) : ImmutableList.of()));
        }

        Optional<String> lastColor = Optional.ofNullable(roles.getOrDefault(bandCount - 1, ImmutableMap.of()).get(GdalMetadata.COLOR));
        return new Description(bands.build(), tags, bandMask(directory, format.pixelType(), bandCount, noData, tags, lastColor));
    }

    private static double finite(Map<String, String> roles, String role, double defaultValue)
    {
        String text = roles.get(role);
        if (text == null) {
            return defaultValue;
        }
        double value = NumberText.parse(text).orElse(Double.NaN);
        if (!Double.isFinite(value)) {
            throw damaged("a band's %s is '%s'", role, truncate(text, 40, "..."));
        }
        return value;
    }

    // The order of precedence is GDAL's
    private static BandMask bandMask(Directory directory, PixelType type, int bandCount, OptionalDouble noData, Map<String, String> tags, Optional<String> lastColor)
    {
        if (tags.containsKey(COLOR_KEY)) {
            List<OptionalDouble> key = Splitter.on(CharMatcher.whitespace()).omitEmptyStrings().splitToStream(tags.get(COLOR_KEY))
                    .limit(bandCount + 1)
                    .map(NumberText::parse)
                    .collect(toImmutableList());
            if (key.size() == bandCount && key.stream().allMatch(OptionalDouble::isPresent)) {
                return new BandMask.ColorKey(key.stream().map(OptionalDouble::getAsDouble).collect(toImmutableList()));
            }
        }
        boolean usual = bandCount <= USUAL_ALPHA_BANDS;
        if ((noData.isPresent() && type.holds(noData.getAsDouble())) || (usual && (bandCount % 2 == 1 || (type != PixelType.UINT8 && type != PixelType.UINT16)))) {
            return new BandMask.None();
        }
        long[] extraSamples = directory.integers(Tag.EXTRA_SAMPLES);
        long last = extraSamples.length == 0 ? 0 : extraSamples[extraSamples.length - 1];
        // Some writers call every band after the third alpha
        boolean alpha = lastColor.map("alpha"::equalsIgnoreCase).orElse(isAlpha(last) && (usual || Arrays.stream(extraSamples).filter(Description::isAlpha).count() == 1));
        return alpha ? new BandMask.Alpha(bandCount - 1) : new BandMask.None();
    }

    private static boolean isAlpha(long extraSample)
    {
        return extraSample == Tag.PREMULTIPLIED_ALPHA || extraSample == Tag.STRAIGHT_ALPHA;
    }

    /**
     * Whether the mask comes from an alpha band after the fourth.
     */
    boolean hasLateAlpha()
    {
        return bandMask instanceof BandMask.Alpha && bands.size() > USUAL_ALPHA_BANDS;
    }

    private static List<Integer> colorTable(Directory directory, SampleFormat format, int bandCount, OptionalDouble noData)
    {
        if (format.bits() > Short.SIZE || format.kind() == SampleFormat.FLOATING) {
            return ImmutableList.of();
        }
        int size = 1 << format.bits();
        long[] map = directory.integers(Tag.COLOR_MAP);
        long photometric = directory.integer(Tag.PHOTOMETRIC, Tag.BLACK_IS_ZERO);
        ImmutableList.Builder<Integer> colors = ImmutableList.builder();
        if (map.length == 3 * size) {
            // Some writers store channels of 8 bits
            int divisor = Arrays.stream(map).allMatch(channel -> channel <= 0xFF) ? 1 : COLOR_MAP_FACTOR;
            for (int i = 0; i < size; i++) {
                int color = channel(map[i], divisor) << 16 | channel(map[size + i], divisor) << 8 | channel(map[2 * size + i], divisor);
                colors.add(noData.orElse(-1) == i ? color : color | OPAQUE);
            }
        }
        else if (bandCount == 1 && format.bits() <= Byte.SIZE && (photometric == Tag.WHITE_IS_ZERO || format.bits() == 1)) {
            for (int i = 0; i < size; i++) {
                int gray = 0xFF * (photometric == Tag.WHITE_IS_ZERO ? size - 1 - i : i) / (size - 1);
                colors.add(gray * 0x01_0101 | OPAQUE);
            }
        }
        return colors.build();
    }

    private static int channel(long value, int divisor)
    {
        return (int) (value / divisor) & 0xFF;
    }
}
