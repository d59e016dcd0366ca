package io.trinoraster.core.terrain;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Pieces;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;
import io.trinoraster.core.warp.Margins;

import java.util.OptionalDouble;

/**
 * Computes a band of heights' rise toward east and north, per unit of {@link Ground}.
 * It is NaN where a pixel or one of its eight neighbours is invalid or missing.
 */
final class Gradients
{
    interface Measure
    {
        void compute(double[] east, double[] north, int length, double[] result);
    }

    private final Grid grid;
    private final Ground ground;
    private final Band band;
    // The pixels that can be read: more than the raster's own for a window of a file
    private final Window extent;

    private Gradients(Raster raster, Band band)
    {
        this.grid = raster.grid();
        this.band = band;
        ground = new Ground(grid, raster.crs());
        extent = band.source().surroundings().orElse(grid.window());
    }

    static Raster derive(Raster raster, Band band, PixelType type, double noData, Measure measure)
    {
        Grid grid = raster.grid();
        Limits.reserveResult(grid.width(), grid.height(), 1, type);
        Pixels result = Pixels.allocate(type, grid.width(), grid.height(), OptionalDouble.of(noData));
        new Gradients(raster, band).fill(result, measure);
        return raster.withBands(type, ImmutableList.of(Band.of(result)));
    }

    private void fill(Pixels result, Measure measure)
    {
        double[] heights = new double[0];
        for (Window piece : Pieces.of(grid.window())) {
            Window padded = Margins.around(piece, 1);
            if (heights.length < padded.size()) {
                MemoryBudget.reserve((padded.size() - heights.length) * Double.BYTES);
                heights = new double[(int) padded.size()];
            }
            Margins.readValues(band, extent, padded, heights);
            double[] east = new double[piece.width()];
            double[] north = new double[piece.width()];
            double[] values = new double[piece.width()];
            for (int row = 0; row < piece.height(); row++) {
                computeRow(heights, row * padded.width(), padded.width(), east, north);
                ground.convert(piece.x(), piece.y() + row, east, north);
                measure.compute(east, north, piece.width(), values);
                result.writeValues((piece.y() + row) * grid.width() + piece.x(), piece.width(), values, 0);
            }
        }
    }

    private void computeRow(double[] heights, int start, int stride, double[] east, double[] north)
    {
        double factor = 1 / (8 * grid.determinant());
        for (int i = 0; i < east.length; i++) {
            int above = start + i;
            int level = above + stride;
            int below = level + stride;
            double across = heights[above + 2] - heights[above] + 2 * (heights[level + 2] - heights[level]) + (heights[below + 2] - heights[below]);
            double down = heights[below] - heights[above] + 2 * (heights[below + 1] - heights[above + 1]) + (heights[below + 2] - heights[above + 2]);
            // The pixel itself has no weight, but has to be valid
            across += 0 * heights[level + 1];
            east[i] = (across * grid.scaleY() - down * grid.skewY()) * factor;
            north[i] = (down * grid.scaleX() - across * grid.skewX()) * factor;
        }
    }
}
