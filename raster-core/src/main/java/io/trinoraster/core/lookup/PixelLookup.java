package io.trinoraster.core.lookup;

import io.trinoraster.core.codec.DeferredPixels;
import io.trinoraster.core.codec.EncodedPixels;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Window;

import java.util.Arrays;

import static io.trinoraster.core.codec.BandCodec.BLOCK_SIDE;
import static java.lang.Math.min;

/**
 * The values of single pixels, NaN where invalid or outside. A fractional position, from 0, means the pixel that holds it.
 */
public final class PixelLookup
{
    private PixelLookup() {}

    public static double value(Grid grid, Band band, double column, double row)
    {
        if (!isInside(grid, column, row)) {
            return Double.NaN;
        }
        return band.read(new Window((int) column, (int) row, 1, 1)).value(0);
    }

    /**
     * Visits the positions block by block, so that no block is decoded twice.
     */
    public static double[] values(Grid grid, Band band, double[] columns, double[] rows)
    {
        double[] values = new double[columns.length];
        Arrays.fill(values, Double.NaN);
        Window window = null;
        Pixels block = null;
        for (int index : insideByBlock(grid, columns, rows)) {
            Cancellation.poll();
            Window pixel = new Window((int) columns[index], (int) rows[index], 1, 1);
            if (window == null || !window.contains(pixel)) {
                // Other sources give one pixel cheaply, and a file's blocks need not lie where ours do
                window = band.source() instanceof EncodedPixels || band.source() instanceof DeferredPixels ? blockAround(grid, pixel) : pixel;
                block = band.read(window);
            }
            values[index] = block.value((pixel.y() - window.y()) * window.width() + pixel.x() - window.x());
        }
        return values;
    }

    private static int[] insideByBlock(Grid grid, double[] columns, double[] rows)
    {
        long[] keys = new long[columns.length];
        int count = 0;
        for (int index = 0; index < columns.length; index++) {
            if (isInside(grid, columns[index], rows[index])) {
                // Beyond 65,536 blocks a side the key wraps, which only makes the order less helpful
                int block = (int) rows[index] / BLOCK_SIDE << Short.SIZE ^ (int) columns[index] / BLOCK_SIDE;
                keys[count++] = (long) block << Integer.SIZE | index;
            }
        }
        return Arrays.stream(keys, 0, count).sorted().mapToInt(key -> (int) key).toArray();
    }

    private static Window blockAround(Grid grid, Window pixel)
    {
        int x = pixel.x() / BLOCK_SIDE * BLOCK_SIDE;
        int y = pixel.y() / BLOCK_SIDE * BLOCK_SIDE;
        return new Window(x, y, min(BLOCK_SIDE, grid.width() - x), min(BLOCK_SIDE, grid.height() - y));
    }

    static boolean isInside(Grid grid, double column, double row)
    {
        return column >= 0 && column < grid.width() && row >= 0 && row < grid.height();
    }
}
