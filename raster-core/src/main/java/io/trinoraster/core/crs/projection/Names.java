package io.trinoraster.core.crs.projection;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableMap;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * EPSG, GDAL and Esri spell the same name with other capitals, spaces and punctuation.
 */
public final class Names
{
    private static final CharMatcher SIGNIFICANT = CharMatcher.inRange('a', 'z').or(CharMatcher.inRange('0', '9'));

    private Names() {}

    public static String normalize(String name)
    {
        return SIGNIFICANT.retainFrom(Ascii.toLowerCase(name));
    }

    static <T> Map<String, T> index(T[] values, Function<T, List<String>> names)
    {
        Map<String, T> index = new HashMap<>();
        for (T value : values) {
            names.apply(value).forEach(name -> index.putIfAbsent(normalize(name), value));
        }
        return ImmutableMap.copyOf(index);
    }
}
