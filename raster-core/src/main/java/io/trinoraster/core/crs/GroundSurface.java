package io.trinoraster.core.crs;

import io.trinoraster.core.crs.projection.Ellipsoid;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import org.locationtech.jts.geom.Coordinate;

import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;
import static java.lang.Math.abs;
import static java.lang.Math.sqrt;
import static java.lang.Math.toRadians;

/**
 * A CRS's ellipsoid, as seen through the CRS's coordinates. No datum is shifted, since shifts have seams and hardly change an area.
 */
public final class GroundSurface
{
    // Long enough to stand clear of rounding, short enough that the Earth is flat
    private static final double STEP_METRES = 20;
    private static final double PANEL_RADIANS = 0.02;
    private static final double GAUSS_POINT = 0.5 / sqrt(3);

    private final ReferenceSystem system;
    private final Ellipsoid ellipsoid;
    private final double step;

    public GroundSurface(Grid grid, Crs crs)
    {
        system = ReferenceSystem.of(crs);
        Footprints.checkFitsEarth(grid, system, crs);
        Ellipsoid declared = system.definition().datum().ellipsoid();
        // Grids on a sphere, as of MODIS and weather models, carry WGS 84's latitudes
        boolean earthAsSphere = declared.inverseFlattening() == 0 && abs(declared.semiMajorAxis() / Ellipsoid.WGS84.semiMajorAxis() - 1) < 0.01;
        ellipsoid = earthAsSphere ? Ellipsoid.WGS84 : declared;
        step = STEP_METRES / ReferenceSystem.METRES_PER_DEGREE / system.degreesPerUnit();
    }

    /**
     * Whether y decides the latitude, and x the longitude in proportion.
     */
    public boolean isCylindrical()
    {
        Coordinate origin = system.origin();
        double distance = system.period() / 16;
        return distance > 0 && abs(unproject(origin.x, origin.y + distance)[1] - unproject(origin.x + distance, origin.y + distance)[1]) < 1e-9;
    }

    /**
     * In a cylindrical CRS, the square metres between two values of y, for one unit of x.
     */
    public double stripArea(double fromY, double toY)
    {
        double from = latitude(fromY);
        double span = latitude(toY) - from;
        int panels = (int) (abs(span) / PANEL_RADIANS) + 1;
        double sum = 0;
        for (int panel = 0; panel < panels; panel++) {
            sum += curvatures(from + span * (panel + 0.5 - GAUSS_POINT) / panels) + curvatures(from + span * (panel + 0.5 + GAUSS_POINT) / panels);
        }
        return sum * abs(span) / panels * Math.PI / system.period();
    }

    private double curvatures(double latitude)
    {
        return ellipsoid.meridianRadius(latitude) * ellipsoid.parallelRadius(latitude);
    }

    // Global grids often centre their outer rows on the poles
    private double latitude(double y)
    {
        Coordinate origin = system.origin();
        double latitude = unproject(origin.x, y)[1];
        return toRadians(isNaN(latitude) ? Math.copySign(90, y - origin.y) : latitude);
    }

    /**
     * The square metres of one square unit at a point, or NaN off the Earth.
     */
    public double scale(double x, double y)
    {
        double[] across = difference(x - step, y, x + step, y);
        if (isNaN(across[0])) {
            return NaN;
        }
        double[] down = difference(x, y - step, x, y + step);
        double first = across[1] * down[2] - across[2] * down[1];
        double second = across[2] * down[0] - across[0] * down[2];
        double third = across[0] * down[1] - across[1] * down[0];
        return sqrt(first * first + second * second + third * third) / (4 * step * step);
    }

    private double[] difference(double fromX, double fromY, double toX, double toY)
    {
        double[] from = geocentric(fromX, fromY);
        double[] to = geocentric(toX, toY);
        return new double[] {to[0] - from[0], to[1] - from[1], to[2] - from[2]};
    }

    public Ellipsoid ellipsoid()
    {
        return ellipsoid;
    }

    /**
     * X, Y and Z in metres, or NaN off the Earth.
     */
    public double[] geocentric(double x, double y)
    {
        double[] lonLat = unproject(x, y);
        double[] place = new double[3];
        ellipsoid.toGeocentric(lonLat[0], lonLat[1], place);
        return place;
    }

    private double[] unproject(double x, double y)
    {
        double[] xy = {x, y};
        system.unproject(xy, 0);
        return xy;
    }
}
