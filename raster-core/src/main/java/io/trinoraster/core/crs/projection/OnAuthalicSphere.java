package io.trinoraster.core.crs.projection;

import static java.lang.Math.toDegrees;
import static java.lang.Math.toRadians;

/**
 * An equal-area projection of a sphere, made to keep the areas of an ellipsoid.
 */
final class OnAuthalicSphere
        implements Projection
{
    private final Projection spherical;
    private final SineSeries toAuthalic;
    private final SineSeries fromAuthalic;

    OnAuthalicSphere(Projection spherical, Ellipsoid ellipsoid)
    {
        this.spherical = spherical;
        toAuthalic = new SineSeries(SineSeries.TO_AUTHALIC, ellipsoid);
        fromAuthalic = new SineSeries(SineSeries.FROM_AUTHALIC, ellipsoid);
    }

    @Override
    public void forward(double[] xy, int offset)
    {
        xy[offset + 1] = toDegrees(toAuthalic.apply(toRadians(xy[offset + 1])));
        spherical.forward(xy, offset);
    }

    @Override
    public void inverse(double[] xy, int offset)
    {
        spherical.inverse(xy, offset);
        xy[offset + 1] = toDegrees(fromAuthalic.apply(toRadians(xy[offset + 1])));
    }
}
