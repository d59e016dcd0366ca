package io.trinoraster.core.lookup;

import com.google.common.collect.ImmutableMap;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;
import io.trinoraster.core.warp.Margins;
import io.trinoraster.core.warp.Resampling;
import io.trinoraster.core.warp.Warp;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

import static io.trinoraster.core.model.PixelType.FLOAT64;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Double.isNaN;

/**
 * The values of all bands at one position.
 */
public final class PointSamples
{
    // Of the widest kernel
    private static final int RADIUS = 2;

    private PointSamples() {}

    /**
     * NaN for invalid bands, and empty outside the raster. Interpolated values are not rounded to the raster's type.
     */
    public static Optional<double[]> at(Raster raster, double column, double row, Resampling resampling)
    {
        if (resampling != Resampling.NEAREST && resampling != Resampling.BILINEAR && resampling != Resampling.BICUBIC) {
            throw invalid("A point is sampled by NearestNeighbor, Bilinear or Bicubic, not %s. For an area, use RS_ZonalStats", resampling.sqlName());
        }
        Grid grid = raster.grid();
        if (!PixelLookup.isInside(grid, column, row)) {
            return Optional.empty();
        }
        if (resampling == Resampling.NEAREST) {
            return Optional.of(raster.bands().stream().mapToDouble(band -> PixelLookup.value(grid, band, column, row)).toArray());
        }
        if (resampling == Resampling.BILINEAR) {
            double[] values = raster.bands().stream().mapToDouble(band -> bilinearAmongValid(grid, band, column - 0.5, row - 0.5)).toArray();
            if (!isNaN(Arrays.stream(values).sum())) {
                return Optional.of(values);
            }
        }
        Window window = Margins.around(new Window((int) column, (int) row, 1, 1), RADIUS);
        List<Band> bands = raster.bands().stream().map(band -> readAsDoubles(grid, band, window)).toList();
        Raster around = new Raster(Grid.unreferenced(window.width(), window.height()), Crs.NONE, FLOAT64, bands, ImmutableMap.of());
        // Smaller than the source's pixels, so that the warper neither widens its kernel nor snaps to a pixel
        Grid point = new Grid(1, 1, column - window.x() - 0.25, row - window.y() - 0.25, 0.5, 0.5, 0, 0);
        return Optional.of(Warp.toGrid(around, point, Crs.NONE, resampling).bands().stream().mapToDouble(band -> band.read(point.window()).value(0)).toArray());
    }

    /**
     * The usual case, which needs none of the warper's rules. NaN at an edge, or beside an invalid pixel.
     */
    private static double bilinearAmongValid(Grid grid, Band band, double x, double y)
    {
        if (x < 0 || y < 0 || x >= grid.width() - 1 || y >= grid.height() - 1) {
            return Double.NaN;
        }
        Cancellation.poll();
        Pixels four = band.read(new Window((int) x, (int) y, 2, 2));
        double right = x - (int) x;
        double lower = y - (int) y;
        return (1 - lower) * ((1 - right) * four.value(0) + right * four.value(1)) + lower * ((1 - right) * four.value(2) + right * four.value(3));
    }

    private static Band readAsDoubles(Grid grid, Band band, Window window)
    {
        Cancellation.poll();
        double[] values = new double[(int) window.size()];
        Margins.readValues(band, band.source().surroundings().orElse(grid.window()), window, values);
        return Band.of(Pixels.wrap(FLOAT64, window.width(), window.height(), values, null));
    }
}
