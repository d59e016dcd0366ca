package io.trinoraster.core.areas;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.crs.GroundSurface;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.zones.PixelWeights;

import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalDouble;

import static io.trinoraster.core.model.PixelType.FLOAT64;
import static java.lang.Math.toIntExact;

/**
 * The square metres of a grid's pixels on the ellipsoid.
 */
public interface PixelAreas
        extends PixelWeights
{
    static PixelAreas of(Raster raster)
    {
        GroundSurface surface = new GroundSurface(raster.grid(), raster.crs());
        return !raster.grid().isSkewed() && surface.isCylindrical() ? new RowAreas(raster.grid(), surface) : new InterpolatedAreas(raster.grid(), surface);
    }

    /**
     * Reads none of the raster's pixels. Those off the Earth are invalid.
     */
    static Raster render(Raster raster)
    {
        Grid grid = raster.grid();
        PixelAreas areas = of(raster);
        Limits.reserveResult(grid.width(), grid.height(), 1, FLOAT64);
        double[] values = new double[toIntExact(grid.size())];
        Arrays.fill(values, 1);
        areas.multiply(grid.window(), values);
        BandInfo info = new BandInfo(OptionalDouble.empty(), 1, 0, Optional.empty(), Optional.of("m2"), ImmutableList.of());
        return raster.withBands(FLOAT64, ImmutableList.of(new Band(info, Pixels.wrap(FLOAT64, grid.width(), grid.height(), values, null))));
    }
}
