package io.trinoraster.core.io;

import com.google.common.collect.Lists;
import io.trinoraster.core.io.BackgroundRequests.Request;
import io.trinoraster.core.io.RangeReader.Range;
import io.trinoraster.core.memory.MemoryBudget;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

import static java.lang.Math.max;
import static java.lang.Math.toIntExact;
import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;

/**
 * Brings blocks of remote files into the node's cache in the background, each once however many queries ask. Thread-safe.
 */
public final class BlockFetcher
{
    // Several requests of this size at once are faster than one long one
    private static final int MAX_MERGED_BYTES = 1 << 20;
    // The pieces of an answer as they arrive, and their join
    private static final int COPIES = 2;
    private static final Comparator<StoredBlock> FILE_ORDER = Comparator.<StoredBlock, String>comparing(block -> block.file().name()).thenComparingLong(StoredBlock::offset);
    // Not the threads of the requests: decoders keep state for each thread, and would hold up the answers that are arriving
    private static final ExecutorService DECODERS = Executors.newFixedThreadPool(
            Runtime.getRuntime().availableProcessors(),
            Thread.ofPlatform().name("raster-decoder-", 0).daemon().factory());

    private final FileStore store;
    private final FileCache cache;
    private final int readAhead;
    private final Map<FileCache.Key, Request> underWay = new HashMap<>();

    BlockFetcher(FileStore store, FileCache cache, int readAhead)
    {
        this.store = requireNonNull(store, "store is null");
        this.cache = requireNonNull(cache, "cache is null");
        this.readAhead = readAhead;
    }

    /**
     * Waits for a block if it is under way. It may still be missing from the cache afterwards.
     */
    public void await(StoredBlock block)
    {
        requestOf(block).ifPresent(Request::await);
    }

    private synchronized Optional<Request> requestOf(StoredBlock block)
    {
        return Optional.ofNullable(underWay.get(block.key()));
    }

    private synchronized void end(List<StoredBlock> run)
    {
        run.forEach(block -> underWay.remove(block.key()));
    }

    /**
     * Requests the blocks that are neither cached nor under way: neighbours together, and the first ones first.
     */
    synchronized List<Request> start(List<StoredBlock> blocks)
    {
        Map<StoredBlock, Integer> places = new IdentityHashMap<>();
        for (StoredBlock block : blocks) {
            if (!underWay.containsKey(block.key()) && cache.get(block.file(), block.part(), Object.class) == null) {
                places.put(block, places.size());
            }
        }
        List<List<StoredBlock>> runs = runs(places.keySet());
        runs.sort(comparingInt(run -> places.get(run.getFirst())));
        List<Request> requests = new ArrayList<>();
        for (List<StoredBlock> run : runs) {
            store.backgroundRequests(run.getFirst().file().name()).ifPresent(background -> {
                Request request = background.prepare(() -> fetch(run), () -> end(run));
                run.forEach(block -> underWay.put(block.key(), request));
                requests.add(request.start());
            });
        }
        return requests;
    }

    private List<List<StoredBlock>> runs(Collection<StoredBlock> blocks)
    {
        List<List<StoredBlock>> runs = new ArrayList<>();
        long end = 0;
        for (StoredBlock block : blocks.stream().sorted(FILE_ORDER).toList()) {
            StoredBlock first = runs.isEmpty() ? null : runs.getLast().getFirst();
            if (first == null || first.file() != block.file() || block.offset() - end > readAhead || block.end() - first.offset() > MAX_MERGED_BYTES) {
                runs.add(new ArrayList<>());
                end = 0;
            }
            runs.getLast().add(block);
            end = max(end, block.end());
        }
        return runs;
    }

    private void fetch(List<StoredBlock> run)
    {
        StoredBlock first = run.getFirst();
        int length = toIntExact(run.stream().mapToLong(StoredBlock::end).max().orElseThrow() - first.offset());
        MemoryBudget.runIfSpare((long) COPIES * length + first.decodedBytes(), () -> {
            Range range = new RangeReader(first.file(), cache, readAhead).range(first.offset(), length);
            try {
                DECODERS.invokeAll(Lists.transform(run, block -> Executors.callable(() -> block.decoder().decodeIntoCache(range.bytes(), range.indexOf(block.offset())))));
            }
            catch (InterruptedException _) {
                Thread.currentThread().interrupt();
            }
        });
    }
}
