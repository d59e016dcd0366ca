package io.trinoraster.core.io;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.trinoraster.core.io.BackgroundRequests.Request;
import io.trinoraster.core.model.Cancellation;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.function.Function;

import static java.lang.Math.min;
import static java.util.Objects.requireNonNull;

/**
 * Gives the items of some work in their order, while the blocks that the coming ones will read are fetched into the cache.
 * It stays a share of the cache ahead, so that a block is still there when its item comes. For one thread.
 */
public final class Prefetch<T>
        implements Iterator<T>, AutoCloseable
{
    private static final long MAX_BYTES_AHEAD = 64 << 20;
    private static final int MAX_ITEMS_AHEAD = 1024;
    // Trino runs two threads for each core, and half of the cache is for what they have read
    private static final int SHARES = 4 * Runtime.getRuntime().availableProcessors();

    private final FileAccess access;
    private final Iterator<T> items;
    private final Function<T, List<StoredBlock>> blocksOf;
    private final Queue<Coming<T>> coming = new ArrayDeque<>();
    private final List<Request> requests = new ArrayList<>();
    // The blocks of the coming items, and the bytes of the distinct ones
    private final Multiset<FileCache.Key> wanted = HashMultiset.create();
    private long wantedBytes;

    private record Coming<T>(T item, List<StoredBlock> blocks) {}

    public Prefetch(FileAccess access, Iterator<T> items, Function<T, List<StoredBlock>> blocksOf)
    {
        this.access = requireNonNull(access, "access is null");
        this.items = requireNonNull(items, "items is null");
        this.blocksOf = requireNonNull(blocksOf, "blocksOf is null");
    }

    /**
     * How far it looks ahead, in bytes of decoded blocks.
     */
    public static long reach(FileCache cache)
    {
        return min(MAX_BYTES_AHEAD, cache.maxBytes() / SHARES);
    }

    @Override
    public boolean hasNext()
    {
        return !coming.isEmpty() || items.hasNext();
    }

    @Override
    public T next()
    {
        long reach = reach(access.cache());
        // Not for each item: only blocks that are asked for together can share a request
        if (coming.isEmpty() || (wantedBytes < reach * 3 / 4 && coming.size() < MAX_ITEMS_AHEAD / 2 && items.hasNext())) {
            lookAhead(reach);
        }
        Coming<T> next = coming.remove();
        for (StoredBlock block : next.blocks()) {
            if (wanted.remove(block.key(), 1) == 1) {
                wantedBytes -= block.decodedBytes();
            }
        }
        return next.item();
    }

    private void lookAhead(long reach)
    {
        List<StoredBlock> added = new ArrayList<>();
        do {
            Cancellation.poll();
            T item = items.next();
            List<StoredBlock> blocks = new ArrayList<>();
            for (StoredBlock block : blocksOf.apply(item)) {
                // One item may go past the reach, as a deep stack of files does, but must not push its own blocks out of the cache
                if (wanted.contains(block.key()) || wantedBytes + block.decodedBytes() <= access.cache().maxBytes() * 3 / 4) {
                    blocks.add(block);
                    if (wanted.add(block.key(), 1) == 0) {
                        wantedBytes += block.decodedBytes();
                        added.add(block);
                    }
                }
            }
            coming.add(new Coming<>(item, blocks));
        }
        while (wantedBytes < reach && coming.size() < MAX_ITEMS_AHEAD && items.hasNext());
        requests.removeIf(Request::hasEnded);
        requests.addAll(access.fetcher().start(added));
    }

    /**
     * Gives up the requests that are still under way.
     */
    @Override
    public void close()
    {
        // From the last, or each would give its turn to the next
        requests.reversed().forEach(Request::cancel);
    }
}
