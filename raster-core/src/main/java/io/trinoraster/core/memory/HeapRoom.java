package io.trinoraster.core.memory;

import io.trinoraster.core.model.Cancellation;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;

import static com.google.common.collect.ImmutableList.toImmutableList;

/**
 * Tells whether the heap can take an allocation, under any collector and any flags.
 * <p>
 * The heap's figures include garbage, so they can only say yes. Where they do not, the room is tried out with softly held chunks:
 * the JVM collects as much as that takes, and if the room is not there it drops the chunks where it would otherwise have ended.
 */
final class HeapRoom
{
    private static final long HEAP_BYTES = Runtime.getRuntime().maxMemory();
    // Apart, so that a heap which stays nearly full is not tried for every request
    private static final long SPARE_BYTES = HEAP_BYTES / 5;
    private static final long TRIED_SPARE_BYTES = HEAP_BYTES / 4;
    // With their header, these fill a collector's regions without gaps
    private static final int CHUNK_BYTES = (1 << 20) - 64;

    // Collectors have thresholds only for the pools that hold lasting objects
    private static final List<MemoryPoolMXBean> LASTING_POOLS = ManagementFactory.getMemoryPoolMXBeans().stream()
            .filter(pool -> pool.getType() == MemoryType.HEAP && pool.isUsageThresholdSupported())
            .collect(toImmutableList());
    private static final long LASTING_LIMIT = LASTING_POOLS.stream().mapToLong(pool -> pool.getUsage().getMax()).sum();

    private HeapRoom() {}

    /**
     * The bytes of large objects and of those that have outlived a few collections, alive or not.
     */
    static long lastingBytes()
    {
        long bytes = 0;
        for (MemoryPoolMXBean pool : LASTING_POOLS) {
            bytes += pool.getUsage().getUsed();
        }
        return bytes;
    }

    /**
     * @param need the bytes wanted, given those in use
     */
    static boolean fits(LongUnaryOperator need)
    {
        // G1 also drops the chunks when garbage leaves it no free region. It has then collected everything, so a second trial is exact
        return surelyFits(need) || tryOut(need) || tryOut(need);
    }

    private static boolean surelyFits(LongUnaryOperator need)
    {
        long used = lastingBytes();
        return used + need.applyAsLong(used) + SPARE_BYTES <= LASTING_LIMIT;
    }

    private static synchronized boolean tryOut(LongUnaryOperator need)
    {
        if (surelyFits(need)) {
            return true;
        }
        // One reference for each, so that this thread never holds much strongly while another allocates
        List<SoftReference<byte[]>> chunks = new ArrayList<>();
        Reference<Object> untilCollection = new WeakReference<>(new Object());
        try {
            while (chunks.isEmpty() || !chunks.getFirst().refersTo(null)) {
                Cancellation.poll();
                if (untilCollection.refersTo(null)) {
                    // A collector also drops what lay unused since the collection before, if that one left the heap full of garbage
                    chunks.forEach(SoftReference::get);
                    untilCollection = new WeakReference<>(new Object());
                }
                long tried = (long) chunks.size() * CHUNK_BYTES;
                long used = Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory() - tried;
                long wanted = need.applyAsLong(used) + TRIED_SPARE_BYTES;
                if (tried >= wanted || used + wanted <= HEAP_BYTES) {
                    // The figures count the chunks only if they are still there
                    return chunks.isEmpty() || !chunks.getFirst().refersTo(null);
                }
                // A request that an empty heap could not meet needs no trial
                if (need.applyAsLong(0) + TRIED_SPARE_BYTES > HEAP_BYTES) {
                    return false;
                }
                chunks.add(new SoftReference<>(new byte[CHUNK_BYTES]));
            }
            return false;
        }
        finally {
            chunks.forEach(SoftReference::clear);
        }
    }
}
