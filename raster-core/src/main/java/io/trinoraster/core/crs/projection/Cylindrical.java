package io.trinoraster.core.crs.projection;

import java.util.function.DoubleUnaryOperator;

import static io.trinoraster.core.crs.projection.Parameter.LATITUDE_OF_ORIGIN;
import static io.trinoraster.core.crs.projection.Parameter.SCALE_FACTOR;
import static io.trinoraster.core.crs.projection.Parameter.STANDARD_PARALLEL_1;
import static java.lang.Math.asin;
import static java.lang.Math.atan;
import static java.lang.Math.log;
import static java.lang.Math.sin;
import static java.lang.Math.sinh;
import static java.lang.Math.tan;
import static java.lang.Math.toDegrees;
import static java.lang.Math.toRadians;

/**
 * The projections whose x is proportional to longitude. They go on past 180 degrees, as grids that cross the antimeridian need.
 */
record Cylindrical(double radius, DoubleUnaryOperator northingOfLatitude, DoubleUnaryOperator latitudeOfNorthing)
        implements Projection
{
    static Projection mercator(Conversion conversion, Ellipsoid ellipsoid)
    {
        double radius = conversion.value(SCALE_FACTOR) * trueScaleRadius(conversion, ellipsoid);
        SineSeries toConformal = new SineSeries(SineSeries.TO_CONFORMAL, ellipsoid);
        SineSeries fromConformal = new SineSeries(SineSeries.FROM_CONFORMAL, ellipsoid);
        return new Cylindrical(
                radius,
                latitude -> {
                    double sine = sin(toConformal.apply(latitude));
                    return radius / 2 * log((1 + sine) / (1 - sine));
                },
                northing -> fromConformal.apply(atan(sinh(northing / radius))));
    }

    static Projection equalArea(Conversion conversion, Ellipsoid ellipsoid)
    {
        double radius = trueScaleRadius(conversion, ellipsoid);
        double poleNorthing = ellipsoid.authalicRadius() * ellipsoid.authalicRadius() / radius;
        SineSeries toAuthalic = new SineSeries(SineSeries.TO_AUTHALIC, ellipsoid);
        SineSeries fromAuthalic = new SineSeries(SineSeries.FROM_AUTHALIC, ellipsoid);
        return new Cylindrical(radius, latitude -> poleNorthing * sin(toAuthalic.apply(latitude)), northing -> fromAuthalic.apply(asin(northing / poleNorthing)));
    }

    static Projection equidistant(Conversion conversion, Ellipsoid ellipsoid)
    {
        double radius = ellipsoid.semiMajorAxis();
        double origin = toRadians(conversion.value(LATITUDE_OF_ORIGIN));
        return new Cylindrical(trueScaleRadius(conversion, ellipsoid.sphere()), latitude -> radius * (latitude - origin), northing -> northing / radius + origin);
    }

    // PROJ takes the sphere of the ellipsoid's area for this one
    static Projection miller(Ellipsoid ellipsoid)
    {
        double radius = ellipsoid.authalicRadius();
        return new Cylindrical(
                radius,
                latitude -> 1.25 * radius * log(tan(Math.PI / 4 + 0.4 * latitude)),
                northing -> 1.25 * atan(sinh(0.8 * northing / radius)));
    }

    private static double trueScaleRadius(Conversion conversion, Ellipsoid ellipsoid)
    {
        return ellipsoid.parallelRadius(toRadians(conversion.value(STANDARD_PARALLEL_1)));
    }

    @Override
    public void forward(double[] xy, int offset)
    {
        xy[offset] = radius * toRadians(xy[offset]);
        xy[offset + 1] = northingOfLatitude.applyAsDouble(toRadians(xy[offset + 1]));
    }

    @Override
    public void inverse(double[] xy, int offset)
    {
        xy[offset] = toDegrees(xy[offset] / radius);
        xy[offset + 1] = toDegrees(latitudeOfNorthing.applyAsDouble(xy[offset + 1]));
    }
}
