package io.trinoraster.core.proximity;

import io.trinoraster.core.crs.CoordinateSystems;
import io.trinoraster.core.crs.GroundScale;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Window;

import java.util.BitSet;

import static io.trinoraster.core.crs.GroundScale.NEGLIGIBLE_DISTORTION;
import static java.lang.Math.abs;
import static java.lang.Math.hypot;

/**
 * Finds the pixels at whose centres a projection is true to scale. Each follows from its own place, so tiles agree with the whole.
 */
final class TrueScale
{
    // Near the limit, a projection's distortion changes by less than this with each metre: twice the Earth's curvature
    private static final double STEEPEST_CHANGE = 2 / 6.3e6;
    // Beyond this, it may change faster
    private static final double LARGE_DISTORTION = 0.1;

    private final Grid grid;
    private final Crs crs;
    private final double unit;
    private final BitSet pixels = new BitSet();

    private TrueScale(Grid grid, Crs crs)
    {
        this.grid = grid;
        this.crs = crs;
        this.unit = CoordinateSystems.unitInMetres(crs);
    }

    /**
     * A bit for each pixel, row by row.
     */
    static BitSet pixelsOf(Grid grid, Crs crs)
    {
        TrueScale search = new TrueScale(grid, crs);
        search.visit(grid.window());
        return search.pixels;
    }

    private void visit(Window window)
    {
        Cancellation.poll();
        double column = window.x() + window.width() / 2.0;
        double row = window.y() + window.height() / 2.0;
        double departure = GroundScale.at(crs, grid.worldX(column, row), grid.worldY(column, row)).departureFrom(unit);
        double margin = abs((departure < LARGE_DISTORTION ? departure : LARGE_DISTORTION) - NEGLIGIBLE_DISTORTION);
        double across = (window.width() - 1) * hypot(grid.scaleX(), grid.skewY());
        double down = (window.height() - 1) * hypot(grid.skewX(), grid.scaleY());
        if (margin >= STEEPEST_CHANGE * unit * (across + down) / 2) {
            for (int y = window.y(); y < window.endY() && departure <= NEGLIGIBLE_DISTORTION; y++) {
                pixels.set(y * grid.width() + window.x(), y * grid.width() + window.endX());
            }
        }
        else if (across > down) {
            int half = window.width() / 2;
            visit(new Window(window.x(), window.y(), half, window.height()));
            visit(new Window(window.x() + half, window.y(), window.width() - half, window.height()));
        }
        else {
            int half = window.height() / 2;
            visit(new Window(window.x(), window.y(), window.width(), half));
            visit(new Window(window.x(), window.y() + half, window.width(), window.height() - half));
        }
    }
}
