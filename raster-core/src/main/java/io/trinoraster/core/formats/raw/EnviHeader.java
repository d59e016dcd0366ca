package io.trinoraster.core.formats.raw;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import io.trinoraster.core.model.BandInfo;

import java.nio.ByteOrder;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static com.google.common.base.Ascii.toLowerCase;
import static com.google.common.base.Ascii.truncate;
import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

/**
 * An ENVI header: lines of {@code name = value}, where a value in braces may go over several.
 */
final class EnviHeader
{
    private static final Map<String, SampleType> TYPES = ImmutableMap.of(
            "1", SampleType.UINT8,
            "2", SampleType.INT16,
            "3", SampleType.INT32,
            "4", SampleType.FLOAT32,
            "5", SampleType.FLOAT64,
            "12", SampleType.UINT16,
            "13", SampleType.UINT32,
            "14", SampleType.INT64,
            "15", SampleType.UINT64);
    private static final int OPAQUE = 0xFF00_0000;

    private EnviHeader() {}

    static RawHeader parse(String text)
    {
        HeaderFields fields = fields(text);
        checkSupported(fields);
        ByteOrder order = fields.bytes("byte order", 0) == 0 ? LITTLE_ENDIAN : BIG_ENDIAN;
        RawLayout layout = RawLayout.packed(
                fields.size("samples"),
                fields.size("lines"),
                fields.bands("bands"),
                TYPES.get(fields.text("data type", "1")),
                order,
                fields.bytes("header offset", 0),
                fields.interleave("interleave", "bsq"));
        EnviPlacement placement = new EnviPlacement(fields);
        return new RawHeader(layout, placement.grid(layout.width(), layout.height()), placement.crs(), bands(fields, layout.bands()), placement.otherPlacement());
    }

    private static HeaderFields fields(String text)
    {
        Map<String, String> fields = new HashMap<>();
        Iterator<String> lines = text.lines().iterator();
        while (lines.hasNext()) {
            List<String> parts = Splitter.on('=').limit(2).trimResults().splitToList(lines.next());
            if (parts.size() < 2 || parts.getFirst().startsWith(";")) {
                continue;
            }
            String line = parts.getLast();
            StringBuilder value = new StringBuilder(line);
            while (parts.getLast().startsWith("{") && !line.contains("}") && lines.hasNext()) {
                line = lines.next();
                value.append(line);
            }
            fields.put(toLowerCase(parts.getFirst()).replace('_', ' '), CharMatcher.anyOf("{}").or(CharMatcher.whitespace()).trimFrom(value));
        }
        return new HeaderFields(fields);
    }

    private static void checkSupported(HeaderFields fields)
    {
        if (!TYPES.containsKey(fields.text("data type", "1"))) {
            throw invalid("its data type %s is not supported. Types 6 and 9 are complex samples: convert them to amplitude or phase", truncate(fields.text("data type", ""), 40, "..."));
        }
        if (fields.bytes("file compression", 0) != 0) {
            throw invalid("it is compressed. Convert it with gdal_translate -of COG");
        }
        if (Stream.of("major frame offsets", "minor frame offsets").flatMap(name -> fields.list(name).stream()).anyMatch(offset -> !offset.equals("0"))) {
            throw invalid("frame offsets are not supported. Convert it with gdal_translate -of COG");
        }
    }

    private static List<BandInfo> bands(HeaderFields fields, int count)
    {
        OptionalDouble noData = fields.number("data ignore value");
        List<String> names = fields.list("band names");
        List<Double> scales = perBand(fields, "data gain values", count, 1);
        List<Double> offsets = perBand(fields, "data offset values", count, 0);
        List<Integer> colors = Lists.partition(fields.list("class lookup"), 3).stream()
                .filter(channels -> channels.size() == 3)
                .map(channels -> channels.stream().mapToInt(channel -> (int) HeaderFields.parse("class lookup", channel) & 0xFF).reduce(0, (color, channel) -> color << Byte.SIZE | channel) | OPAQUE)
                .collect(toImmutableList());
        return IntStream.range(0, count)
                .mapToObj(band -> new BandInfo(
                        noData,
                        scales.get(band),
                        offsets.get(band),
                        band < names.size() ? Optional.of(names.get(band)).filter(name -> !name.isEmpty()) : Optional.empty(),
                        Optional.empty(),
                        band == 0 ? colors : ImmutableList.of()))
                .collect(toImmutableList());
    }

    private static List<Double> perBand(HeaderFields fields, String name, int count, double defaultValue)
    {
        if (!fields.has(name)) {
            return Collections.nCopies(count, defaultValue);
        }
        List<Double> values = fields.list(name).stream().map(value -> HeaderFields.parse(name, value)).collect(toImmutableList());
        if (values.size() != count || !values.stream().allMatch(Double::isFinite)) {
            throw invalid("its %s are not one number for each band", name);
        }
        return values;
    }
}
