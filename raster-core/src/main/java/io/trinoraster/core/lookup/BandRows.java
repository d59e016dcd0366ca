package io.trinoraster.core.lookup;

import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;

import static java.lang.Math.clamp;
import static java.lang.Math.min;

/**
 * Reads a band from top to bottom in whole rows, holding one strip of it at a time.
 */
public final class BandRows
{
    private static final int STRIP_PIXELS = 1 << 22;
    // A multiple of the usual block sizes
    private static final int STRIP_HEIGHT = 512;

    private final Grid grid;
    private final Band band;
    private final int stripHeight;
    private Pixels strip;
    private int row;

    public BandRows(Raster raster, Band band)
    {
        this(raster, band, 1);
    }

    /**
     * @param readers how many bands are read side by side, and so share the memory
     */
    BandRows(Raster raster, Band band, int readers)
    {
        this.grid = raster.grid();
        this.band = band;
        stripHeight = min(grid.height(), Integer.highestOneBit(clamp(STRIP_PIXELS / readers / grid.width(), 1, STRIP_HEIGHT)));
        // With the caller's row of values
        MemoryBudget.reserve((long) grid.width() * (stripHeight * raster.pixelType().bytes() + Double.BYTES));
    }

    /**
     * Gives NaN for invalid pixels, and polls for cancellation.
     */
    public void readNext(double[] values, int offset)
    {
        Cancellation.poll();
        if (row % stripHeight == 0) {
            strip = band.read(new Window(0, row, grid.width(), min(stripHeight, grid.height() - row)));
        }
        strip.readValues(row % stripHeight * grid.width(), grid.width(), values, offset);
        row++;
    }
}
