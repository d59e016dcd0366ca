package io.trinoraster.core.formats.netcdf;

import com.google.common.collect.ImmutableMap;

import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

import static java.util.stream.Collectors.joining;

/**
 * The attributes of a variable or a file.
 */
record Attributes(Map<String, String> texts, Map<String, double[]> numbers)
{
    Optional<String> text(String name)
    {
        return Optional.ofNullable(texts.get(name)).map(String::strip).filter(text -> !text.isEmpty());
    }

    double[] all(String name)
    {
        return numbers.getOrDefault(name, new double[0]);
    }

    OptionalDouble first(String name)
    {
        return Arrays.stream(all(name)).findFirst();
    }

    Map<String, String> asTags()
    {
        ImmutableMap.Builder<String, String> tags = ImmutableMap.<String, String>builder().putAll(texts);
        numbers.forEach((name, values) -> tags.put(name, Arrays.stream(values).mapToObj(Attributes::format).collect(joining(","))));
        return tags.buildKeepingLast();
    }

    static String format(double value)
    {
        return value == (long) value ? Long.toString((long) value) : Double.toString(value);
    }
}
