package io.trinoraster.core.crs.projection;

import static io.trinoraster.core.crs.projection.Parameter.LATITUDE_OF_ORIGIN;
import static io.trinoraster.core.crs.projection.Parameter.SCALE_FACTOR;
import static java.lang.Double.NaN;
import static java.lang.Math.PI;
import static java.lang.Math.abs;
import static java.lang.Math.atan2;
import static java.lang.Math.cos;
import static java.lang.Math.exp;
import static java.lang.Math.log;
import static java.lang.Math.sin;
import static java.lang.Math.sinh;
import static java.lang.Math.sqrt;
import static java.lang.Math.toDegrees;
import static java.lang.Math.toRadians;

/**
 * Krüger's series, as in PROJ. GeoTools' series is metres off a few zones from the central meridian, and folds over beyond.
 */
final class TransverseMercator
        implements Projection
{
    // The series diverges further from the central meridian; this is where PROJ stops too
    private static final double MAX_EASTING_IN_RADII = 2.623395162778;

    private final SineSeries toConformal;
    private final SineSeries fromConformal;
    private final SineSeries toPlane;
    private final SineSeries fromPlane;
    private final double radius;
    private final double originNorthing;

    TransverseMercator(Conversion conversion, Ellipsoid ellipsoid)
    {
        toConformal = new SineSeries(SineSeries.TO_CONFORMAL, ellipsoid);
        fromConformal = new SineSeries(SineSeries.FROM_CONFORMAL, ellipsoid);
        toPlane = new SineSeries(SineSeries.CONFORMAL_TO_RECTIFYING, ellipsoid);
        fromPlane = new SineSeries(SineSeries.RECTIFYING_TO_CONFORMAL, ellipsoid);
        radius = conversion.value(SCALE_FACTOR) * ellipsoid.rectifyingRadius();
        originNorthing = radius * toPlane.apply(toConformal.apply(toRadians(conversion.value(LATITUDE_OF_ORIGIN))));
    }

    @Override
    public void forward(double[] xy, int offset)
    {
        double longitude = toRadians(xy[offset]);
        double latitude = toConformal.apply(toRadians(xy[offset + 1]));
        double parallel = cos(latitude);
        // A unit vector: towards the central meridian on the equator, east, and north
        double front = parallel * cos(longitude);
        double east = parallel * sin(longitude);
        double north = sin(latitude);
        double scale = 1 / (front * front + north * north);
        toPlane.complexCorrection(2 * north * front * scale, (front * front - north * north) * scale, 2 * east * scale, (1 + east * east) * scale, xy, offset);
        double sphereEasting = 0.5 * log((1 + east) / (1 - east));
        double easting = xy[offset] + sphereEasting;
        boolean inside = abs(easting) <= MAX_EASTING_IN_RADII && abs(sphereEasting) <= MAX_EASTING_IN_RADII;
        xy[offset] = inside ? radius * easting : NaN;
        xy[offset + 1] = radius * (xy[offset + 1] + atan2(north, front)) - originNorthing;
    }

    @Override
    public void inverse(double[] xy, int offset)
    {
        double easting = xy[offset] / radius;
        double northing = (xy[offset + 1] + originNorthing) / radius;
        if (abs(easting) > MAX_EASTING_IN_RADII || abs(northing) > PI) {
            xy[offset] = NaN;
            return;
        }
        double growth = exp(2 * easting);
        fromPlane.complexCorrection(sin(2 * northing), cos(2 * northing), (growth - 1 / growth) / 2, (growth + 1 / growth) / 2, xy, offset);
        double east = sinh(easting + xy[offset]);
        double front = cos(northing + xy[offset + 1]);
        double north = sin(northing + xy[offset + 1]);
        double parallel = sqrt(east * east + front * front);
        double scale = 1 / (parallel * parallel + north * north);
        xy[offset] = toDegrees(atan2(east, front));
        xy[offset + 1] = toDegrees(atan2(north, parallel) + fromConformal.correction(2 * north * parallel * scale, (parallel * parallel - north * north) * scale));
    }
}
