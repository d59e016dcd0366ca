package io.trinoraster.core.crs.projection;

import static java.lang.Double.NaN;
import static java.lang.Math.PI;
import static java.lang.Math.abs;
import static java.lang.Math.clamp;
import static java.lang.Math.toDegrees;
import static java.lang.Math.toRadians;

/**
 * The projection of MODIS tiles, whose outer ones reach past the edge of the Earth.
 */
final class Sinusoidal
        implements Projection
{
    // Tile grids end a rounding error past 180 degrees
    private static final double EDGE_TOLERANCE_METRES = 0.01;

    private final Ellipsoid ellipsoid;
    private final SineSeries toRectifying;
    private final SineSeries fromRectifying;

    Sinusoidal(Ellipsoid ellipsoid)
    {
        this.ellipsoid = ellipsoid;
        toRectifying = new SineSeries(SineSeries.TO_RECTIFYING, ellipsoid);
        fromRectifying = new SineSeries(SineSeries.FROM_RECTIFYING, ellipsoid);
    }

    @Override
    public void forward(double[] xy, int offset)
    {
        double latitude = toRadians(xy[offset + 1]);
        xy[offset] = toRadians(xy[offset]) * ellipsoid.parallelRadius(latitude);
        xy[offset + 1] = ellipsoid.rectifyingRadius() * toRectifying.apply(latitude);
    }

    @Override
    public void inverse(double[] xy, int offset)
    {
        double latitude = fromRectifying.apply(xy[offset + 1] / ellipsoid.rectifyingRadius());
        double radius = ellipsoid.parallelRadius(latitude);
        xy[offset] = abs(xy[offset]) <= PI * radius + EDGE_TOLERANCE_METRES ? clamp(toDegrees(xy[offset] / abs(radius)), -180, 180) : NaN;
        xy[offset + 1] = toDegrees(latitude);
    }
}
