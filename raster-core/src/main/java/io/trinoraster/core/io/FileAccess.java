package io.trinoraster.core.io;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.collect.ImmutableList;
import io.trinoraster.core.model.Cancellation;

import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;

/**
 * The node's outside files, and its one cache of what formats parse and decode from them. Thread-safe.
 */
public final class FileAccess
{
    private static final int LONGEST_WAIT_SECONDS = 20;

    private final FileStore store;
    private final FileCache cache;
    private final int readAhead;
    private final BlockFetcher fetcher;
    // One lock for each part, not stripes: a maker may need other parts, and two parts that shared a lock could deadlock
    private final LoadingCache<Object, Lock> makers = CacheBuilder.newBuilder().weakValues().build(CacheLoader.from(() -> new ReentrantLock()));

    public FileAccess(FileStore store, FileCache cache, int readAhead)
    {
        this.store = requireNonNull(store, "store is null");
        this.cache = requireNonNull(cache, "cache is null");
        this.readAhead = readAhead;
        this.fetcher = new BlockFetcher(store, cache, readAhead);
    }

    public FileStore store()
    {
        return store;
    }

    public FileCache cache()
    {
        return cache;
    }

    public BlockFetcher fetcher()
    {
        return fetcher;
    }

    public int readAhead()
    {
        return readAhead;
    }

    /**
     * A reader for one thread, whose short reads fetch ahead.
     */
    public ByteSource ranges(OutsideFile file)
    {
        return file instanceof LoadedFile loaded ? loaded.content() : new RangeReader(file, cache, readAhead);
    }

    /**
     * What a parser makes of a version of a file, which must be immutable. The type is the key.
     */
    public <T> T header(OutsideFile file, Class<T> type, Supplier<T> parser, ToLongFunction<T> bytes)
    {
        return file instanceof LoadedFile ? parser.get() : cached(file, type, type, parser, bytes, cache.headers());
    }

    /**
     * A decoded tile, strip or chunk, which nobody may change. The key is a record of the format's own.
     */
    public <T> T block(OutsideFile file, Object key, Class<T> type, Supplier<T> decoder, ToLongFunction<T> bytes)
    {
        return cached(file, key, type, decoder, bytes, cache.blocks());
    }

    private <T> T cached(OutsideFile file, Object key, Class<T> type, Supplier<T> maker, ToLongFunction<T> bytes, FileCache.Counts counts)
    {
        T value = cache.get(file, key, type);
        if (value == null) {
            // The threads that need the same part wait for one of them, but share none of its failures
            Lock lock = makers.getUnchecked(ImmutableList.of(file.name(), key));
            boolean locked = awaitTurn(lock);
            try {
                value = cache.get(file, key, type);
                if (value == null) {
                    Cancellation.poll();
                    counts.miss();
                    value = maker.get();
                    cache.put(file, key, value, bytes.applyAsLong(value));
                    return value;
                }
            }
            finally {
                if (locked) {
                    lock.unlock();
                }
            }
        }
        counts.hit();
        return value;
    }

    // Not for ever: the maker may be waiting for memory that this thread holds
    private static boolean awaitTurn(Lock lock)
    {
        try {
            return lock.tryLock(LONGEST_WAIT_SECONDS, SECONDS);
        }
        catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw Cancellation.cancelled();
        }
    }
}
