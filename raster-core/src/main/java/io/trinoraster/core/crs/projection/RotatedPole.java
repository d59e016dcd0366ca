package io.trinoraster.core.crs.projection;

import static java.lang.Math.abs;
import static java.lang.Math.atan2;
import static java.lang.Math.cos;
import static java.lang.Math.sin;
import static java.lang.Math.sqrt;
import static java.lang.Math.toDegrees;
import static java.lang.Math.toRadians;

/**
 * Longitude and latitude around another pole, as regional weather models use them, given as lengths on a sphere.
 * Their origin lies on the central meridian at the latitude of origin, and the true north pole has the azimuth for its longitude.
 */
final class RotatedPole
        implements Projection
{
    private final double radius;
    private final double sine;
    private final double cosine;
    private final double poleLongitude;

    RotatedPole(Conversion conversion, Ellipsoid ellipsoid)
    {
        radius = ellipsoid.semiMajorAxis();
        sine = sin(toRadians(conversion.value(Parameter.LATITUDE_OF_ORIGIN)));
        cosine = cos(toRadians(conversion.value(Parameter.LATITUDE_OF_ORIGIN)));
        poleLongitude = toRadians(conversion.value(Parameter.AZIMUTH));
    }

    @Override
    public void forward(double[] xy, int offset)
    {
        rotate(toRadians(xy[offset]), toRadians(xy[offset + 1]), sine, xy, offset);
        xy[offset] = radius * Math.IEEEremainder(xy[offset] + poleLongitude, 2 * Math.PI);
        xy[offset + 1] *= radius;
    }

    @Override
    public void inverse(double[] xy, int offset)
    {
        double latitude = xy[offset + 1] / radius;
        rotate(xy[offset] / radius - poleLongitude, abs(latitude) <= Math.PI / 2 + 1e-9 ? latitude : Double.NaN, -sine, xy, offset);
        xy[offset] = toDegrees(xy[offset]);
        xy[offset + 1] = toDegrees(xy[offset + 1]);
    }

    // Around the axis through 90 degrees east, in radians
    private void rotate(double longitude, double latitude, double turnSine, double[] xy, int offset)
    {
        double x = cos(latitude) * cos(longitude);
        double y = cos(latitude) * sin(longitude);
        double z = sin(latitude);
        double turnedX = x * cosine + z * turnSine;
        xy[offset] = atan2(y, turnedX);
        xy[offset + 1] = atan2(z * cosine - x * turnSine, sqrt(turnedX * turnedX + y * y));
    }
}
