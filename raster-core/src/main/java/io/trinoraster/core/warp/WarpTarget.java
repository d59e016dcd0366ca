package io.trinoraster.core.warp;

import io.trinoraster.core.crs.CoordinateSystems;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;

import java.util.Optional;
import java.util.OptionalDouble;

import static java.lang.Math.ceil;
import static java.lang.Math.max;
import static java.lang.Math.min;

/**
 * What a warp is to make.
 *
 * @param westEdge for a north-up tile of a grid that goes around the Earth, the x at which the one turn of it starts that the grid shows.
 *         Pixels outside that turn stay invalid, since other tiles hold their places
 */
public record WarpTarget(Grid grid, Crs crs, Resampling resampling, OptionalDouble westEdge)
{
    public WarpTarget(Grid grid, Crs crs, Resampling resampling)
    {
        this(grid, crs, resampling, OptionalDouble.empty());
    }

    GridMapping mappingTo(Raster source)
    {
        return new GridMapping(grid, crs, source.grid(), source.crs());
    }

    /**
     * The part of a window whose centres are in the grid's turn of the Earth.
     */
    Optional<Window> onEarth(Window window)
    {
        if (westEdge.isEmpty()) {
            return Optional.of(window);
        }
        double left = max(window.x(), firstColumnFrom(westEdge.getAsDouble()));
        double right = min(window.endX(), firstColumnFrom(westEdge.getAsDouble() + CoordinateSystems.period(crs)));
        return left < right ? Optional.of(new Window((int) left, window.y(), (int) (right - left), window.height())) : Optional.empty();
    }

    private double firstColumnFrom(double x)
    {
        return ceil(SourcePositions.snap(grid.column(x, grid.upperLeftY())) - 0.5);
    }
}
