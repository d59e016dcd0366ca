package io.trinoraster.core.crs.projection;

import static java.lang.Double.NaN;
import static java.lang.Math.PI;
import static java.lang.Math.abs;
import static java.lang.Math.asin;
import static java.lang.Math.clamp;
import static java.lang.Math.copySign;
import static java.lang.Math.cos;
import static java.lang.Math.sin;
import static java.lang.Math.sqrt;
import static java.lang.Math.toDegrees;
import static java.lang.Math.toRadians;

/**
 * Mollweide's world map, on a sphere. GeoTools' iteration gives up within a degree of the poles.
 */
record Mollweide(double radius)
        implements Projection
{
    private static final int NEWTON_STEPS = 7;

    @Override
    public void forward(double[] xy, int offset)
    {
        // Solves gap - sin(gap) = target, where gap is twice the auxiliary angle's distance from the pole
        double halfColatitude = sin(toRadians(90 - abs(xy[offset + 1])) / 2);
        double target = 2 * PI * halfColatitude * halfColatitude;
        double gap = Math.cbrt(6 * target);
        for (int step = 0; step < NEWTON_STEPS && gap > 1e-3; step++) {
            gap -= (gap - sin(gap) - target) / (1 - cos(gap));
        }
        xy[offset] = sqrt(8) * radius * xy[offset] / 180 * sin(gap / 2);
        xy[offset + 1] = copySign(sqrt(2) * radius * cos(gap / 2), xy[offset + 1]);
    }

    @Override
    public void inverse(double[] xy, int offset)
    {
        double angle = asin(xy[offset + 1] / (sqrt(2) * radius));
        double longitude = 180 * xy[offset] / (sqrt(8) * radius * cos(angle));
        xy[offset] = abs(longitude) <= 180 + 1e-9 ? longitude : NaN;
        xy[offset + 1] = toDegrees(asin(clamp((2 * angle + sin(2 * angle)) / PI, -1, 1)));
    }
}
