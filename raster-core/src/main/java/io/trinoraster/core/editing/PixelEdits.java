package io.trinoraster.core.editing;

import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Pieces;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;

import static io.trinoraster.core.model.RasterException.invalid;

/**
 * Overwrites a rectangle of a band's pixels.
 */
public final class PixelEdits
{
    public enum InvalidPixels
    {
        OVERWRITE, KEEP
    }

    private PixelEdits() {}

    /**
     * The window that users name by its first column and row, from 1, and its size.
     */
    public static Window window(Grid grid, long column, long row, long width, long height)
    {
        checkRange("Column", column, grid.width());
        checkRange("Row", row, grid.height());
        checkRange("From column %s, width".formatted(column), width, grid.width() - column + 1);
        checkRange("From row %s, height".formatted(row), height, grid.height() - row + 1);
        return new Window((int) column - 1, (int) row - 1, (int) width, (int) height);
    }

    /**
     * Values are row-major, and NaN makes a pixel invalid.
     */
    public static Raster set(Raster raster, long number, Window window, double[] values, InvalidPixels invalidPixels)
    {
        Band band = raster.band(number);
        checkLength(values, window);
        Pixels pixels = editableCopy(raster, band);
        for (int i = 0; i < values.length; i++) {
            int index = (window.y() + i / window.width()) * pixels.width() + window.x() + i % window.width();
            if (invalidPixels == InvalidPixels.OVERWRITE || pixels.isValid(index)) {
                pixels.fill(index, 1, values[i]);
            }
        }
        return BandEdits.put(raster, number, new Band(band.info(), pixels));
    }

    static Pixels editableCopy(Raster raster, Band band)
    {
        Grid grid = raster.grid();
        Limits.reserveResult(grid.width(), grid.height(), 1, raster.pixelType());
        Pixels copy = Pixels.allocate(raster.pixelType(), grid.width(), grid.height(), band.noData());
        for (Window piece : Pieces.of(grid.window())) {
            Pixels pixels = band.read(piece);
            copy.paste(pixels, pixels.window(), piece.x(), piece.y());
        }
        return copy;
    }

    static void checkLength(double[] values, Window window)
    {
        if (values.length != window.size()) {
            throw invalid("The array has %s values, but %s x %s pixels need %s", values.length, window.width(), window.height(), window.size());
        }
    }

    private static void checkRange(String name, long value, long last)
    {
        if (value < 1 || value > last) {
            throw invalid("%s %s is outside the range 1 to %s", name, value, last);
        }
    }
}
