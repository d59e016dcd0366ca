package io.trinoraster.connector.outside;

import com.google.common.collect.ImmutableMap;

import java.util.Map;
import java.util.Optional;

import static java.util.Comparator.comparingInt;

/**
 * Values that each hold under a prefix. The longest prefix wins.
 */
record ByPrefix<T>(Map<FileLocation, T> values)
{
    ByPrefix
    {
        values = ImmutableMap.copyOf(values);
    }

    Optional<T> find(FileLocation location)
    {
        return values.keySet().stream()
                .filter(prefix -> prefix.contains(location))
                .max(comparingInt(prefix -> prefix.path().length()))
                .map(values::get);
    }
}
