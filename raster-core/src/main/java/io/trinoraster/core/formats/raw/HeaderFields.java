package io.trinoraster.core.formats.raw;

import com.google.common.base.Enums;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import io.trinoraster.core.io.NumberText;
import io.trinoraster.core.model.Raster;

import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

import static com.google.common.base.Ascii.toLowerCase;
import static com.google.common.base.Ascii.toUpperCase;
import static com.google.common.base.Ascii.truncate;
import static io.trinoraster.core.model.RasterException.invalid;

/**
 * The fields of a {@code .hdr} file, by their names in lower case. Failures give a bare reason.
 */
record HeaderFields(Map<String, String> fields)
{
    boolean has(String name)
    {
        return fields.containsKey(name);
    }

    String text(String name, String defaultText)
    {
        return fields.getOrDefault(name, defaultText);
    }

    String word(String name, String defaultWord)
    {
        return toLowerCase(text(name, defaultWord));
    }

    OptionalDouble number(String name)
    {
        return has(name) ? OptionalDouble.of(parse(name, fields.get(name))) : OptionalDouble.empty();
    }

    List<String> list(String name)
    {
        return has(name) ? Splitter.on(',').trimResults().splitToList(fields.get(name)) : ImmutableList.of();
    }

    static double parse(String name, String text)
    {
        return NumberText.parse(text).orElseThrow(() -> invalid("%s holds '%s', which is not a number", name, truncate(text, 40, "...")));
    }

    int size(String name)
    {
        if (!has(name)) {
            throw invalid("it has no %s", name);
        }
        return (int) whole(name, 1, 1, Integer.MAX_VALUE);
    }

    int bands(String name)
    {
        return (int) whole(name, 1, 1, Raster.MAX_BANDS);
    }

    long bytes(String name, long defaultValue)
    {
        return whole(name, defaultValue, 0, 1L << 53);
    }

    private long whole(String name, long defaultValue, long least, long most)
    {
        double value = number(name).orElse(defaultValue);
        if (value < least || value > most || value != Math.rint(value)) {
            throw invalid("%s must be a whole number from %s to %s, not %s", name, least, most, truncate(text(name, ""), 40, "..."));
        }
        return (long) value;
    }

    RawLayout.Interleave interleave(String name, String defaultWord)
    {
        return Enums.getIfPresent(RawLayout.Interleave.class, toUpperCase(text(name, defaultWord))).toJavaUtil()
                .orElseThrow(() -> invalid("its %s is none of bsq, bil and bip", name));
    }
}
