package io.trinoraster.core.crs;

import io.trinoraster.core.model.Crs;
import org.locationtech.jts.math.Vector3D;

import static java.lang.Math.abs;
import static java.lang.Math.sqrt;

/**
 * What steps along a projected CRS's axes are on its ellipsoid at one place, in metres for each unit. North is where the y axis points.
 * All are NaN where the projection shows nothing.
 */
public record GroundScale(double eastPerX, double northPerX, double northPerY)
{
    // Up to here a projection's distances are taken as they are, as GDAL takes them
    public static final double NEGLIGIBLE_DISTORTION = 0.005;

    private static final double STEP_METRES = 10;

    public static GroundScale at(Crs crs, double x, double y)
    {
        ReferenceSystem system = ReferenceSystem.of(crs);
        double step = STEP_METRES / system.definition().unit();
        Vector3D here = position(system, x, y);
        Vector3D alongX = position(system, x + step, y).subtract(here).divide(step);
        Vector3D alongY = position(system, x, y + step).subtract(here).divide(step);
        double northPerX = alongX.dot(alongY) / alongY.length();
        return new GroundScale(sqrt(alongX.dot(alongX) - northPerX * northPerX), northPerX, alongY.length());
    }

    private static Vector3D position(ReferenceSystem system, double x, double y)
    {
        double[] place = {x, y, 0};
        system.unproject(place, 0);
        system.definition().datum().ellipsoid().toGeocentric(place[0], place[1], place);
        return new Vector3D(place[0], place[1], place[2]);
    }

    public GroundScale toward(GroundScale other, double fraction)
    {
        return new GroundScale(
                eastPerX + fraction * (other.eastPerX - eastPerX),
                northPerX + fraction * (other.northPerX - northPerX),
                northPerY + fraction * (other.northPerY - northPerY));
    }

    /**
     * By what share a step is longer or shorter than so many metres a unit, in the direction where that is worst.
     */
    public double departureFrom(double metres)
    {
        // The half axes of the ellipse that a unit circle becomes are this mean and this spread apart
        double mean = sqrt((eastPerX + northPerY) * (eastPerX + northPerY) + northPerX * northPerX) / 2;
        double spread = sqrt((eastPerX - northPerY) * (eastPerX - northPerY) + northPerX * northPerX) / 2;
        return (abs(mean - metres) + spread) / metres;
    }
}
