package io.trinoraster.core.cubes.arrays;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import io.trinoraster.core.io.NumberText;

import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;

import static com.google.common.base.Ascii.toLowerCase;
import static java.util.stream.Collectors.joining;

/**
 * The attributes of a variable or a file. Its parser fills it, and then it does not change.
 */
public final class Attributes
{
    private static final Splitter WORDS = Splitter.on(CharMatcher.whitespace().or(CharMatcher.anyOf(",[]"))).omitEmptyStrings();

    private final Map<String, String> texts = new LinkedHashMap<>();
    private final Map<String, double[]> numbers = new LinkedHashMap<>();
    private final Set<String> floats = new HashSet<>();

    public void put(String name, String text)
    {
        texts.put(name, text);
    }

    public void put(String name, NumberType type, double... values)
    {
        numbers.put(name, values);
        if (type.isFloat()) {
            floats.add(name);
        }
    }

    public boolean has(String name)
    {
        return texts.containsKey(name) || numbers.containsKey(name);
    }

    public Optional<String> text(String name)
    {
        return Optional.ofNullable(texts.get(name)).map(String::strip).filter(text -> !text.isEmpty());
    }

    /**
     * The text in lower case, or the empty string.
     */
    public String keyword(String name)
    {
        return toLowerCase(text(name).orElse(""));
    }

    public List<String> words(String name)
    {
        return WORDS.splitToList(text(name).orElse(""));
    }

    /**
     * The numbers, which some programs write as text.
     */
    public double[] all(String name)
    {
        double[] values = numbers.get(name);
        return values != null ? values : words(name).stream().flatMapToDouble(word -> NumberText.parse(word).stream()).toArray();
    }

    public OptionalDouble first(String name)
    {
        return Arrays.stream(all(name)).findFirst();
    }

    public boolean hasFloatType(String name)
    {
        return floats.contains(name);
    }

    public Map<String, String> asTags()
    {
        ImmutableMap.Builder<String, String> tags = ImmutableMap.<String, String>builder().putAll(texts);
        numbers.forEach((name, values) -> tags.put(name, Arrays.stream(values).mapToObj(Attributes::format).collect(joining(","))));
        return tags.buildKeepingLast();
    }

    public static String format(double value)
    {
        return value == (long) value ? Long.toString((long) value) : Double.toString(value);
    }
}
