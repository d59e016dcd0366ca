package io.trinoraster.core.warp;

import io.trinoraster.core.crs.CoordinateSystems;
import io.trinoraster.core.editing.ComputedValues;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Double.NaN;
import static java.lang.Math.min;
import static java.lang.Math.rint;

/**
 * Resamples a raster onto another grid, in any CRS, with the kernels and rounding of GDAL's warper.
 */
public final class Warp
{
    // A block's arrays stay in the processor's cache
    private static final int BLOCK_SIDE = 128;
    // Columns, rows, values, sums and weights
    private static final int BLOCK_ARRAYS = 5;

    private Warp() {}

    /**
     * Onto the grid that gdalwarp would choose.
     */
    public static Raster toCrs(Raster raster, Crs crs, Resampling resampling)
    {
        checkBothPlaced(raster.crs(), crs);
        if (CoordinateSystems.same(raster.crs(), crs)) {
            return raster.relabel(raster.grid(), crs);
        }
        return toGrid(raster, ProjectedGrid.choose(raster.grid(), raster.crs(), crs), crs, resampling);
    }

    public static Raster toGrid(Raster raster, Grid grid, Crs crs, Resampling resampling)
    {
        checkBothPlaced(raster.crs(), crs);
        Window window = new Window(
                (int) rint(raster.grid().column(grid.upperLeftX(), grid.upperLeftY())),
                (int) rint(raster.grid().row(grid.upperLeftX(), grid.upperLeftY())),
                grid.width(),
                grid.height());
        if (window.intersect(raster.grid().window()).equals(Optional.of(window)) && raster.grid().crop(window).matches(grid) && CoordinateSystems.same(raster.crs(), crs)) {
            return raster.crop(window).relabel(grid, crs);
        }

        Limits.reserveResult(grid.width(), grid.height(), raster.bands().size(), raster.pixelType());
        List<Pixels> results = raster.bands().stream()
                .map(band -> Pixels.allocate(raster.pixelType(), grid.width(), grid.height(), band.noData()))
                .collect(toImmutableList());
        resample(raster, new GridMapping(grid, crs, raster.grid(), raster.crs()), resampling, results);
        List<Band> bands = IntStream.range(0, results.size())
                .mapToObj(index -> new Band(raster.bands().get(index).info(), results.get(index)))
                .collect(toImmutableList());
        return new Raster(grid, crs, raster.pixelType(), bands, raster.tags());
    }

    private static void checkBothPlaced(Crs from, Crs to)
    {
        if (from.isNone() != to.isNone()) {
            throw invalid("A raster cannot be warped from %s to %s. Give it its CRS with RS_SetSRID", from, to);
        }
    }

    private static void resample(Raster raster, GridMapping mapping, Resampling resampling, List<Pixels> results)
    {
        Grid grid = mapping.from();
        int capacity = min(BLOCK_SIDE, grid.width()) * min(BLOCK_SIDE, grid.height());
        MemoryBudget.reserve((long) BLOCK_ARRAYS * capacity * Double.BYTES);
        SourcePositions positions = new SourcePositions(mapping, capacity);
        Sampler sampler = sampler(mapping, resampling, capacity);
        double[] values = new double[capacity];
        for (int y = 0; y < grid.height(); y += BLOCK_SIDE) {
            for (int x = 0; x < grid.width(); x += BLOCK_SIDE) {
                Window block = new Window(x, y, min(BLOCK_SIDE, grid.width() - x), min(BLOCK_SIDE, grid.height() - y));
                Optional<Window> reach = positions.compute(block);
                for (int band = 0; band < results.size(); band++) {
                    if (reach.isPresent()) {
                        sampler.sample(raster.bands().get(band), block, reach.get(), positions, values);
                    }
                    else {
                        Arrays.fill(values, NaN);
                    }
                    write(values, block, resampling, results.get(band));
                }
            }
        }
    }

    private static Sampler sampler(GridMapping mapping, Resampling resampling, int capacity)
    {
        if (resampling != Resampling.NEAREST) {
            Reduction reduction = Reduction.of(mapping);
            if (!reduction.isSlight()) {
                return new AreaSampler(mapping.to(), resampling, reduction, capacity);
            }
        }
        return new PointSampler(mapping.to(), resampling);
    }

    private static void write(double[] values, Window block, Resampling resampling, Pixels result)
    {
        if (resampling != Resampling.NEAREST) {
            ComputedValues.round(result.type(), values, (int) block.size());
            ComputedValues.avoidNoData(result, values, (int) block.size());
        }
        for (int row = 0; row < block.height(); row++) {
            result.writeValues((block.y() + row) * result.width() + block.x(), block.width(), values, row * block.width());
        }
    }
}
