package io.trinoraster.core.formats.raw;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.math.LongMath;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;

import java.nio.ByteOrder;
import java.util.Collections;
import java.util.Optional;
import java.util.OptionalDouble;

import static com.google.common.base.Ascii.toLowerCase;
import static com.google.common.base.Ascii.truncate;
import static com.google.common.collect.ImmutableMap.toImmutableMap;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Math.max;
import static java.lang.Math.min;
import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

/**
 * The header of a {@code .bil}, {@code .bip}, {@code .bsq} or {@code .flt} file. What it leaves out is as GDAL assumes it.
 */
final class EsriHeader
{
    private static final Splitter WORDS = Splitter.on(CharMatcher.whitespace()).omitEmptyStrings();

    private EsriHeader() {}

    static RawHeader parse(String text, String extension, long dataBytes)
    {
        HeaderFields fields = new HeaderFields(text.lines()
                .map(WORDS::splitToList)
                .filter(words -> words.size() > 1)
                .collect(toImmutableMap(words -> toLowerCase(words.getFirst()), words -> words.get(1), (_, last) -> last)));
        int width = fields.size("ncols");
        int height = fields.size("nrows");
        int bands = fields.bands("nbands");
        OptionalDouble noData = fields.number(fields.has("nodata") ? "nodata" : "nodata_value");
        SampleType type = type(fields, extension, dataBytes / width / height / bands, noData);
        ByteOrder order = fields.word("byteorder", "m").startsWith("m") ? BIG_ENDIAN : LITTLE_ENDIAN;
        RawLayout.Interleave interleave = fields.interleave("layout", "bil");
        RawLayout layout = RawLayout.packed(width, height, bands, type, order, fields.bytes("skipbytes", 0), interleave);
        return new RawHeader(padded(layout, interleave, fields), grid(fields, width, height), Crs.NONE, Collections.nCopies(bands, BandInfo.PLAIN.withNoData(noData)), Optional.empty());
    }

    private static SampleType type(HeaderFields fields, String extension, long bytesPerSample, OptionalDouble noData)
    {
        long bits = fields.bytes("nbits", extension.equals("flt") ? Float.SIZE : min(bytesPerSample, Long.BYTES) * Byte.SIZE);
        String usualKind = noData.orElse(0) < 0 ? "signedint" : "unsignedint";
        boolean floats = extension.equals("flt") || (!fields.has("nbits") && bits == Float.SIZE);
        String kind = fields.word("pixeltype", floats ? "float" : usualKind);
        return switch (kind.charAt(0) + " " + bits) {
            case "u 8" -> SampleType.UINT8;
            // Bytes are signed only where the header says so
            case "s 8" -> fields.has("pixeltype") ? SampleType.INT8 : SampleType.UINT8;
            case "u 16" -> SampleType.UINT16;
            case "s 16" -> SampleType.INT16;
            case "u 32" -> SampleType.UINT32;
            case "s 32" -> SampleType.INT32;
            case "f 32" -> SampleType.FLOAT32;
            case "f 64" -> SampleType.FLOAT64;
            default -> throw invalid("%s samples of %s bits are not supported. Convert it with gdal_translate -of COG", truncate(kind, 40, "..."), bits);
        };
    }

    private static RawLayout padded(RawLayout packed, RawLayout.Interleave interleave, HeaderFields fields)
    {
        return switch (interleave) {
            case BSQ -> packed.withStrides(LongMath.saturatedAdd(packed.bandStride(), fields.bytes("bandgapbytes", 0)), packed.rowStride());
            case BIL -> {
                long bandStride = max(packed.bandStride(), fields.bytes("bandrowbytes", 0));
                yield packed.withStrides(bandStride, max(LongMath.saturatedMultiply(bandStride, packed.bands()), fields.bytes("totalrowbytes", 0)));
            }
            case BIP -> packed.withStrides(packed.bandStride(), max(packed.rowStride(), fields.bytes("totalrowbytes", 0)));
        };
    }

    private static Optional<Grid> grid(HeaderFields fields, int width, int height)
    {
        double cellWidth = fields.number("xdim").orElse(fields.number("cellsize").orElse(1));
        double cellHeight = fields.number("ydim").orElse(fields.number("cellsize").orElse(1));
        double left = fields.number("xllcorner").orElse(fields.number("ulxmap").orElse(fields.number("xllcenter").orElse(0.5)) - cellWidth / 2);
        double top;
        if (fields.has("yllcorner") || fields.has("yllcenter")) {
            top = fields.number("yllcorner").orElseGet(() -> fields.number("yllcenter").orElseThrow() - cellHeight / 2) + height * cellHeight;
        }
        else {
            top = fields.number("ulymap").orElse(0.5) + cellHeight / 2;
        }
        // These are the defaults, which leave the place to a world file
        if (left == 0 && top == 1 && cellWidth == 1 && cellHeight == 1) {
            return Optional.empty();
        }
        return Optional.of(new Grid(width, height, left, top, cellWidth, -cellHeight, 0, 0));
    }
}
