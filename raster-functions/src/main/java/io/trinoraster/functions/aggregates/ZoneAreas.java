package io.trinoraster.functions.aggregates;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.airlift.slice.Slice;
import io.airlift.slice.XxHash64;
import io.trino.spi.block.ValueBlock;
import io.trinoraster.core.areas.PixelAreas;
import io.trinoraster.core.memory.HeapShare;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.zones.CoveredPixels;
import io.trinoraster.core.zones.WeightedStatistics;
import io.trinoraster.core.zones.ZonePlacer;
import io.trinoraster.functions.spatial.GeometryReader;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicIntegerArray;

import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static java.lang.Math.floorMod;
import static java.lang.Math.min;

/**
 * The ground that zones cover of rasters' pixels, for one thread. The steps of a series meet the same zones on the same grid,
 * so the node keeps the areas of a pair that it meets again.
 */
final class ZoneAreas
{
    private static final long KEPT_BYTES = HeapShare.ZONE_AREAS.bytes();
    private static final int ENTRY_BYTES = 512;
    // So that a large zone costs no more to look for than a small one
    private static final int HASHED_BYTES = 256;

    private static final Cache<Pair, CoveredPixels> KEPT = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumWeight(KEPT_BYTES)
            .weigher((Pair pair, CoveredPixels covered) -> (int) min(Integer.MAX_VALUE, covered.retainedBytes() + pair.zone().length() + ENTRY_BYTES))
            .expireAfterAccess(Duration.ofMinutes(1))
            .build();
    // The hashes of recent pairs. Those of a mosaic's tiles come only once, and must not fill the cache
    private static final AtomicIntegerArray SEEN = new AtomicIntegerArray(1 << 14);

    private final ZonePlacer placer = new ZonePlacer(WeightedStatistics::withoutOverlaps);
    private final GeometryReader geometries = new GeometryReader();

    private record Pair(Grid grid, Crs crs, Slice zone)
    {
        @Override
        public boolean equals(Object object)
        {
            return object instanceof Pair other && grid.equals(other.grid) && crs.equals(other.crs) && zone.equals(other.zone);
        }

        @Override
        public int hashCode()
        {
            return Long.hashCode(XxHash64.hash(31L * grid.hashCode() + zone.length(), zone, 0, min(zone.length(), HASHED_BYTES)));
        }
    }

    /**
     * Empty if the zone is disjoint from the raster.
     */
    Optional<CoveredPixels> find(Raster raster, ValueBlock zones, int position)
    {
        Pair pair = new Pair(raster.grid(), raster.crs(), VARBINARY.getSlice(zones, position));
        int hash = pair.hashCode();
        CoveredPixels kept = KEPT.getIfPresent(pair);
        if (kept != null) {
            return Optional.of(kept);
        }
        Optional<CoveredPixels> found = placer.find(raster, geometries.read(zones, position)).map(zone -> CoveredPixels.of(zone, PixelAreas.of(raster)));
        if (found.isEmpty() || SEEN.getAndSet(floorMod(hash, SEEN.length()), hash) != hash) {
            return found;
        }
        Optional<CoveredPixels> workedOut = found.get().workedOut(KEPT_BYTES / 4 - pair.zone().length());
        workedOut.ifPresent(covered -> KEPT.put(new Pair(pair.grid(), pair.crs(), pair.zone().copy()), covered));
        return workedOut.or(() -> found);
    }
}
