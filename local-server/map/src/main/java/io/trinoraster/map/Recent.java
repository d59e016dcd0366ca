package io.trinoraster.map;

import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Things by key, of which the longest unused are forgotten. Thread-safe.
 */
final class Recent<T>
{
    private static final int CAPACITY = 2_000;

    private final LinkedHashMap<String, T> entries = new LinkedHashMap<>(16, 0.75f, true);

    synchronized Optional<T> find(String key)
    {
        return Optional.ofNullable(entries.get(key));
    }

    synchronized T findOrAdd(String key, Supplier<T> create)
    {
        T value = entries.computeIfAbsent(key, _ -> create.get());
        if (entries.size() > CAPACITY) {
            entries.pollFirstEntry();
        }
        return value;
    }
}
