package io.trinoraster.core.warp;

import io.trinoraster.core.crs.CoordinateSystems;
import io.trinoraster.core.crs.CrsTransform;
import io.trinoraster.core.crs.Footprints;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import org.locationtech.jts.geom.Envelope;

/**
 * The exact map from positions in one grid to positions in another, both in pixels.
 */
final class GridMapping
{
    private final Grid from;
    private final Crs fromCrs;
    private final Grid to;
    private final Crs toCrs;
    private final CrsTransform transform;
    private final Envelope envelope;
    private final double period;

    GridMapping(Grid from, Crs fromCrs, Grid to, Crs toCrs)
    {
        this.from = from;
        this.fromCrs = fromCrs;
        this.to = to;
        this.toCrs = toCrs;
        transform = CrsTransform.between(fromCrs, toCrs);
        envelope = Footprints.envelope(to);
        period = CoordinateSystems.period(toCrs);
    }

    Grid from()
    {
        return from;
    }

    Grid to()
    {
        return to;
    }

    GridMapping inverse()
    {
        return new GridMapping(to, toCrs, from, fromCrs);
    }

    /**
     * Maps pairs of column and row in place, to NaN where a point has no counterpart, and returns the array.
     */
    double[] map(double... points)
    {
        toWorld(from, points);
        transform.transform(points, points.length / 2);
        for (int i = 0; i < points.length; i += 2) {
            double x = CoordinateSystems.nearestCopy(points[i], envelope, period);
            double y = points[i + 1];
            points[i] = to.column(x, y);
            points[i + 1] = to.row(x, y);
        }
        return points;
    }

    boolean isInside(double column, double row)
    {
        return column >= 0 && column < to.width() && row >= 0 && row < to.height();
    }

    static void toWorld(Grid grid, double[] points)
    {
        for (int i = 0; i < points.length; i += 2) {
            double column = points[i];
            points[i] = grid.worldX(column, points[i + 1]);
            points[i + 1] = grid.worldY(column, points[i + 1]);
        }
    }
}
