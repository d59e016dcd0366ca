package io.trinoraster.functions.zones;

import com.google.common.collect.ImmutableList;
import io.trino.spi.block.Block;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.PixelSource;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.RasterException;
import io.trinoraster.core.outdb.ComingReads;
import io.trinoraster.core.zones.SelectionRule;
import io.trinoraster.core.zones.ZonePlacer;
import io.trinoraster.functions.spatial.GeometryReader;
import org.locationtech.jts.geom.Geometry;

import java.util.List;
import java.util.stream.IntStream;

import static java.lang.Math.min;

/**
 * The zones of a scalar function. Where row after row lays them on one remote band, it has the blocks under the next zones fetched ahead.
 * A filter may still drop those rows, so it looks ahead only in proportion to the rows that have come without a gap. For one thread.
 */
final class ZoneColumn
{
    private static final int LEAST_RUN = 4;
    private static final int ROWS_AHEAD_FOR_EACH = 4;

    private final GeometryReader geometries = new GeometryReader();
    private final ZonePlacer placer = new ZonePlacer();
    private Block zones;
    private int position;
    private PixelSource source;
    private long run;
    private ComingReads<Integer> coming;

    Geometry read(Block block, int newPosition)
    {
        if (run > 0 && !isNext(block, newPosition)) {
            endRun();
        }
        zones = block;
        position = newPosition;
        return geometries.read(block, newPosition);
    }

    // The engine makes no call for a NULL
    private boolean isNext(Block block, int newPosition)
    {
        if (block == zones) {
            return newPosition > position && allNull(block, position + 1, newPosition);
        }
        return allNull(zones, position + 1, zones.getPositionCount()) && allNull(block, 0, newPosition);
    }

    private static boolean allNull(Block block, int start, int end)
    {
        return IntStream.range(start, end).allMatch(block::isNull);
    }

    /**
     * Call before the band is read under the last zone.
     */
    void fetchAhead(Raster raster, Band band, SelectionRule rule)
    {
        if (zones == null || !ComingReads.isRemote(band.source())) {
            return;
        }
        if (!band.source().equals(source)) {
            endRun();
            source = band.source();
        }
        if (++run < LEAST_RUN) {
            return;
        }
        if (coming == null || !coming.hasNext()) {
            Block block = zones;
            IntStream rows = IntStream.range(position, (int) min(block.getPositionCount(), position + ROWS_AHEAD_FOR_EACH * run)).filter(row -> !block.isNull(row));
            coming = new ComingReads<>(rows.iterator(), row -> reads(raster, band, geometries.read(block, row), rule));
        }
        coming.next();
    }

    private List<PixelSource> reads(Raster raster, Band band, Geometry zone, SelectionRule rule)
    {
        ImmutableList.Builder<PixelSource> reads = ImmutableList.builder();
        try {
            placer.find(raster, zone).ifPresent(placed -> placed.select(rule, runs -> reads.addAll(band.source().fileReads(runs.window()))));
        }
        catch (RasterException e) {
            // A bad zone is the fault of its own row, where try may catch it
            if (e.kind() == RasterException.Kind.CANCELLED) {
                throw e;
            }
        }
        return reads.build();
    }

    private void endRun()
    {
        if (coming != null) {
            coming.close();
        }
        coming = null;
        run = 0;
    }
}
