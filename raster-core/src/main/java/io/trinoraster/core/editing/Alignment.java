package io.trinoraster.core.editing;

import io.trinoraster.core.crs.CoordinateSystems;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Raster;

import static io.trinoraster.core.model.RasterException.invalid;

/**
 * The check for functions that pair the pixels of two rasters by position.
 */
public final class Alignment
{
    private static final String ADVICE = "Read the files with grid => RS_Grid(...) and pair the tiles by x and y, or bring stored tiles onto one grid with RS_Cells and RS_Warp_Aggr. "
            + "Between two whole rasters, use RS_ReprojectMatch";

    private Alignment() {}

    /**
     * A raster without a CRS goes with any.
     */
    public static void checkSameCrs(Raster first, Raster second)
    {
        if (!first.crs().isNone() && !second.crs().isNone() && !CoordinateSystems.same(first.crs(), second.crs())) {
            throw invalid("The rasters' CRSs differ: one has %s, the other %s. " + ADVICE, first.crs(), second.crs());
        }
    }

    public static void checkSameGrid(Raster first, Raster second)
    {
        if (first == second) {
            return;
        }
        checkSameCrs(first, second);
        if (!first.grid().matches(second.grid())) {
            throw invalid("The rasters' grids differ: one has %s, the other %s. " + ADVICE, describe(first), describe(second));
        }
    }

    private static String describe(Raster raster)
    {
        Grid grid = raster.grid();
        return "%s x %s pixels from (%s, %s) with scale (%s, %s) and skew (%s, %s) in %s"
                .formatted(grid.width(), grid.height(), grid.upperLeftX(), grid.upperLeftY(), grid.scaleX(), grid.scaleY(), grid.skewX(), grid.skewY(), raster.crs());
    }
}
