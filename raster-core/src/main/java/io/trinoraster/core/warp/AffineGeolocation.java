package io.trinoraster.core.warp;

import io.trinoraster.core.crs.CoordinateSystems;
import io.trinoraster.core.crs.Footprints;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Geolocation;
import io.trinoraster.core.model.Grid;
import org.locationtech.jts.geom.Envelope;

record AffineGeolocation(Grid grid, Crs crs, Envelope envelope, double period)
        implements Geolocation
{
    AffineGeolocation(Grid grid, Crs crs)
    {
        this(grid, crs, Footprints.envelope(grid), CoordinateSystems.period(crs));
    }

    @Override
    public void toWorld(double[] points)
    {
        GridMapping.toWorld(grid, points);
    }

    @Override
    public void toPixels(double[] points)
    {
        for (int i = 0; i < points.length; i += 2) {
            double x = CoordinateSystems.nearestCopy(points[i], envelope, period);
            double y = points[i + 1];
            points[i] = grid.column(x, y);
            points[i + 1] = grid.row(x, y);
        }
    }
}
