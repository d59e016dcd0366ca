package io.trinoraster.core.memory;

import io.trinoraster.core.model.RasterException;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.util.List;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.memory.Limits.megabytes;
import static io.trinoraster.core.model.RasterException.Kind.OUT_OF_MEMORY;

/**
 * Fails a query where a large allocation would end the server. No budget covers all that holds rasters:
 * each of Trino's projections keeps its last result without accounting for it, also while it waits for its turn.
 */
final class HeapGuard
{
    // Apart, so that a heap which stays nearly full is not collected for every request
    private static final double COLLECT_ABOVE = 0.8;
    private static final double REFUSE_ABOVE = 0.75;
    // Collectors have thresholds only for the pools that hold lasting objects
    private static final List<MemoryPoolMXBean> POOLS = ManagementFactory.getMemoryPoolMXBeans().stream()
            .filter(pool -> pool.getType() == MemoryType.HEAP && pool.isUsageThresholdSupported())
            .collect(toImmutableList());

    private HeapGuard() {}

    static void checkRoomFor(long bytes)
    {
        if (exceeds(bytes, COLLECT_ABOVE)) {
            collectAndCheck(bytes);
        }
    }

    private static synchronized void collectAndCheck(long bytes)
    {
        if (!exceeds(bytes, COLLECT_ABOVE)) {
            return;
        }
        System.gc();
        if (exceeds(bytes, REFUSE_ABOVE)) {
            throw new RasterException(OUT_OF_MEMORY, "This node's heap has no room for %s of raster work. Run fewer queries at once, or work on smaller tiles".formatted(megabytes(bytes)));
        }
    }

    private static boolean exceeds(long bytes, double share)
    {
        long used = POOLS.stream().map(MemoryPoolMXBean::getUsage).mapToLong(MemoryUsage::getUsed).sum();
        return used + bytes > share * Runtime.getRuntime().maxMemory();
    }
}
