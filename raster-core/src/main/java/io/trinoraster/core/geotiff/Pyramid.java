package io.trinoraster.core.geotiff;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.warp.ResampledGrids;
import io.trinoraster.core.warp.Resampling;
import io.trinoraster.core.warp.Warp;

import java.util.List;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Math.ceilDiv;
import static java.lang.Math.max;

/**
 * The tiles and overviews of a cloud-optimized GeoTIFF.
 *
 * @param overviewCount at most so many, or {@link #AUTOMATIC} for as many as it takes to fit one tile
 */
public record Pyramid(int tileSize, Resampling resampling, int overviewCount)
{
    public static final int AUTOMATIC = -1;

    private static final int MIN_TILE_SIZE = 16;
    private static final int MAX_TILE_SIZE = 4096;

    public Pyramid
    {
        checkResampling(resampling);
        if (tileSize < MIN_TILE_SIZE || tileSize > MAX_TILE_SIZE || Integer.bitCount(tileSize) != 1) {
            throw invalid("The tile size must be a power of two from %s to %s, not %s", MIN_TILE_SIZE, MAX_TILE_SIZE, tileSize);
        }
        if (overviewCount < AUTOMATIC) {
            throw invalid("The overview count must be 0 or more, or -1 for automatic, not %s", overviewCount);
        }
    }

    static void checkResampling(Resampling resampling)
    {
        if (resampling == Resampling.SUM) {
            throw invalid("Overviews have the type and the unit of the full resolution, so they cannot be made by Sum. Use Average");
        }
    }

    /**
     * The bands of each overview, which is made from the one before it.
     */
    List<List<Pixels>> overviews(Raster raster, List<Pixels> bands)
    {
        Grid grid = Grid.unreferenced(raster.grid().width(), raster.grid().height());
        Raster level = new Raster(grid, Crs.NONE, raster.pixelType(), bands.stream().map(Band::of).collect(toImmutableList()), raster.tags());
        ImmutableList.Builder<List<Pixels>> overviews = ImmutableList.builder();
        int smallest = overviewCount == AUTOMATIC ? tileSize : 1;
        for (int count = 0; count != overviewCount && max(grid.width(), grid.height()) > smallest; count++) {
            grid = ResampledGrids.ofSize(grid, ceilDiv(grid.width(), 2), ceilDiv(grid.height(), 2));
            level = Warp.toGrid(level, grid, Crs.NONE, resampling);
            Raster reduced = level;
            overviews.add(reduced.bands().stream().map(band -> Limits.readWhole(reduced, band)).collect(toImmutableList()));
        }
        return overviews.build();
    }
}
