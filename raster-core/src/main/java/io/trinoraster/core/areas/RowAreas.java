package io.trinoraster.core.areas;

import io.trinoraster.core.crs.GroundSurface;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Window;

import static java.lang.Double.NaN;
import static java.lang.Math.abs;

/**
 * Where rows follow parallels, as in degrees and in Mercator, all pixels of a row have one area.
 */
record RowAreas(Grid grid, GroundSurface surface)
        implements PixelAreas
{
    @Override
    public double slope(int row)
    {
        double upper = area(row, row + 0.5);
        double lower = area(row + 0.5, row + 1);
        return upper + lower == 0 ? 0 : 4 * (lower - upper) / (upper + lower);
    }

    @Override
    public void multiply(Window window, double[] shares)
    {
        for (int row = 0; row < window.height(); row++) {
            Cancellation.poll();
            double area = area(window.y() + row, window.y() + row + 1);
            double factor = area > 0 ? area : NaN;
            for (int i = row * window.width(); i < (row + 1) * window.width(); i++) {
                shares[i] *= factor;
            }
        }
    }

    private double area(double fromRow, double toRow)
    {
        return abs(grid.scaleX()) * surface.stripArea(grid.worldY(0, fromRow), grid.worldY(0, toRow));
    }
}
