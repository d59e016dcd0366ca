package io.trinoraster.core.tiles;

import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Window;

import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Math.ceilDiv;
import static java.lang.Math.min;

/**
 * How a grid is cut into tiles. Positions count from 0, row-major from the upper left; right and bottom tiles may be smaller.
 */
public record Tiling(int gridWidth, int gridHeight, int tileWidth, int tileHeight)
{
    public static Tiling of(Grid grid, long tileWidth, long tileHeight)
    {
        return new Tiling(grid.width(), grid.height(), checkSide("A tile's width", tileWidth), checkSide("A tile's height", tileHeight));
    }

    public static int checkSide(String what, long pixels)
    {
        if (pixels < 1 || pixels > Integer.MAX_VALUE) {
            throw invalid("%s must be 1 to %s, not %s", what, Integer.MAX_VALUE, pixels);
        }
        return (int) pixels;
    }

    public int columns()
    {
        return ceilDiv(gridWidth, tileWidth);
    }

    public int rows()
    {
        return ceilDiv(gridHeight, tileHeight);
    }

    public long count()
    {
        return (long) columns() * rows();
    }

    public Window window(int column, int row)
    {
        int x = column * tileWidth;
        int y = row * tileHeight;
        return new Window(x, y, min(tileWidth, gridWidth - x), min(tileHeight, gridHeight - y));
    }
}
