package io.trinoraster.core.io;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;

import java.util.concurrent.atomic.LongAdder;

import static java.lang.Math.min;

/**
 * What a node keeps of outside files, bounded by bytes and shared by its threads. Keys hold the file's version,
 * so nothing of a replaced file is found again, and it ages out.
 */
public final class FileCache
{
    private static final int ENTRY_BYTES = 256;

    private final LongAdder bytes = new LongAdder();
    private final Counts headers = new Counts();
    private final Counts blocks = new Counts();
    private final long maxBytes;
    private final Cache<Key, Entry> entries;

    record Key(String name, String version, Object part) {}

    private record Entry(Object value, int bytes) {}

    public FileCache(long maxBytes)
    {
        this.maxBytes = maxBytes;
        entries = CacheBuilder.newBuilder()
                // More segments would each hold only a share of the bytes, too few for a large block
                .concurrencyLevel(1)
                .maximumWeight(maxBytes)
                .<Key, Entry>weigher((_, entry) -> entry.bytes())
                .removalListener(removal -> bytes.add(-removal.getValue().bytes()))
                .build();
    }

    /**
     * The value kept for a part of a file, or null.
     */
    public <T> T get(OutsideFile file, Object part, Class<T> type)
    {
        Entry entry = entries.getIfPresent(new Key(file.name(), file.version(), part));
        return entry == null ? null : type.cast(entry.value());
    }

    public void put(OutsideFile file, Object part, Object value, long valueBytes)
    {
        Entry entry = new Entry(value, (int) min(Integer.MAX_VALUE, valueBytes + ENTRY_BYTES + file.name().length()));
        bytes.add(entry.bytes());
        entries.put(new Key(file.name(), file.version(), part), entry);
    }

    public long maxBytes()
    {
        return maxBytes;
    }

    public long bytes()
    {
        return bytes.sum();
    }

    public Counts headers()
    {
        return headers;
    }

    public Counts blocks()
    {
        return blocks;
    }

    public static final class Counts
    {
        private final LongAdder hits = new LongAdder();
        private final LongAdder misses = new LongAdder();

        private Counts() {}

        public void hit()
        {
            hits.increment();
        }

        public void miss()
        {
            misses.increment();
        }

        public long hits()
        {
            return hits.sum();
        }

        public long misses()
        {
            return misses.sum();
        }
    }
}
