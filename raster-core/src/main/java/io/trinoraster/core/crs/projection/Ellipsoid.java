package io.trinoraster.core.crs.projection;

import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Double.isFinite;
import static java.lang.Math.abs;
import static java.lang.Math.atan2;
import static java.lang.Math.cos;
import static java.lang.Math.log;
import static java.lang.Math.sin;
import static java.lang.Math.sqrt;
import static java.lang.Math.toDegrees;
import static java.lang.Math.toRadians;

/**
 * The figure of the Earth, in metres. A sphere has an inverse flattening of 0.
 */
public record Ellipsoid(String name, double semiMajorAxis, double inverseFlattening)
{
    public static final Ellipsoid WGS84 = new Ellipsoid("WGS 84", 6378137, 298.257223563);

    public Ellipsoid
    {
        if (!(semiMajorAxis > 0 && isFinite(semiMajorAxis) && (inverseFlattening == 0 || inverseFlattening > 1) && isFinite(inverseFlattening))) {
            throw invalid("no ellipsoid has the semi-major axis %s and the inverse flattening %s", semiMajorAxis, inverseFlattening);
        }
    }

    public static Ellipsoid ofAxes(String name, double semiMajorAxis, double semiMinorAxis)
    {
        return new Ellipsoid(name, semiMajorAxis, semiMajorAxis == semiMinorAxis ? 0 : semiMajorAxis / (semiMajorAxis - semiMinorAxis));
    }

    private double flattening()
    {
        return inverseFlattening == 0 ? 0 : 1 / inverseFlattening;
    }

    public double semiMinorAxis()
    {
        return semiMajorAxis * (1 - flattening());
    }

    public double eccentricitySquared()
    {
        return flattening() * (2 - flattening());
    }

    /**
     * Whether the axes agree within a millimetre, as those of WGS 84 and GRS 80 do.
     */
    public boolean matches(Ellipsoid other)
    {
        return abs(semiMajorAxis - other.semiMajorAxis) < 1e-3 && abs(semiMinorAxis() - other.semiMinorAxis()) < 1e-3;
    }

    /**
     * Writes the geocentric X, Y and Z of a place on the surface, given in degrees.
     */
    public void toGeocentric(double longitude, double latitude, double[] result)
    {
        double sine = sin(toRadians(latitude));
        double normal = semiMajorAxis / sqrt(1 - eccentricitySquared() * sine * sine);
        double parallel = normal * cos(toRadians(latitude));
        result[0] = parallel * cos(toRadians(longitude));
        result[1] = parallel * sin(toRadians(longitude));
        result[2] = normal * (1 - eccentricitySquared()) * sine;
    }

    /**
     * In degrees, by Bowring's formula, which is exact to well under a millimetre near the surface.
     */
    public double latitudeOf(double x, double y, double z)
    {
        double parallel = sqrt(x * x + y * y);
        double scaledZ = z * semiMajorAxis;
        double scaledParallel = parallel * semiMinorAxis();
        double length = sqrt(scaledZ * scaledZ + scaledParallel * scaledParallel);
        double sine = scaledZ / length;
        double cosine = scaledParallel / length;
        double bulge = eccentricitySquared() * semiMajorAxis;
        return toDegrees(atan2(z + bulge / (1 - flattening()) * sine * sine * sine, parallel - bulge * cosine * cosine * cosine));
    }

    double thirdFlattening()
    {
        return flattening() / (2 - flattening());
    }

    /**
     * The radius of the parallel at a latitude in radians.
     */
    public double parallelRadius(double latitude)
    {
        double sine = sin(latitude);
        return semiMajorAxis * cos(latitude) / sqrt(1 - eccentricitySquared() * sine * sine);
    }

    /**
     * The meridian's radius of curvature at a latitude in radians.
     */
    public double meridianRadius(double latitude)
    {
        double sine = sin(latitude);
        return semiMajorAxis * (1 - eccentricitySquared()) / Math.pow(1 - eccentricitySquared() * sine * sine, 1.5);
    }

    /**
     * The radius of the circle that is as long as a meridian.
     */
    double rectifyingRadius()
    {
        double squared = thirdFlattening() * thirdFlattening();
        return semiMajorAxis / (1 + thirdFlattening()) * (1 + squared / 4 + squared * squared / 64);
    }

    /**
     * The radius of the sphere that has the same area.
     */
    double authalicRadius()
    {
        if (inverseFlattening == 0) {
            return semiMajorAxis;
        }
        double eccentricity = sqrt(eccentricitySquared());
        return semiMajorAxis * sqrt(0.5 + (1 - eccentricitySquared()) / (4 * eccentricity) * log((1 + eccentricity) / (1 - eccentricity)));
    }

    Ellipsoid sphere()
    {
        return new Ellipsoid(name, semiMajorAxis, 0);
    }
}
