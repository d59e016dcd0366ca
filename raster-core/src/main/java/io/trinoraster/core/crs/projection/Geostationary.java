package io.trinoraster.core.crs.projection;

import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Double.NaN;
import static java.lang.Math.PI;
import static java.lang.Math.abs;
import static java.lang.Math.atan;
import static java.lang.Math.atan2;
import static java.lang.Math.hypot;
import static java.lang.Math.max;
import static java.lang.Math.sqrt;
import static java.lang.Math.tan;
import static java.lang.Math.toDegrees;

/**
 * The view of a geostationary satellite: x and y are scanning angles times its height. The far side of the Earth has no coordinates.
 */
record Geostationary(Ellipsoid ellipsoid, double height, Sweep sweep)
        implements Projection
{
    /**
     * The axis of the outer gimbal: X for GOES, Y for Meteosat and Himawari.
     */
    enum Sweep
    {
        X, Y
    }

    Geostationary
    {
        if (!(height > 0)) {
            throw invalid("a satellite's height must be positive, not %s", height);
        }
    }

    @Override
    public void forward(double[] xy, int offset)
    {
        double[] place = new double[3];
        ellipsoid.toGeocentric(xy[offset], xy[offset + 1], place);
        double depth = height + ellipsoid.semiMajorAxis() - place[0];
        double east = place[1];
        double north = place[2];
        if (depth * place[0] < east * east + north * north / (1 - ellipsoid.eccentricitySquared())) {
            xy[offset] = NaN;
            return;
        }
        xy[offset] = height * atan(east / (sweep == Sweep.X ? hypot(north, depth) : depth));
        xy[offset + 1] = height * atan(north / (sweep == Sweep.Y ? hypot(east, depth) : depth));
    }

    @Override
    public void inverse(double[] xy, int offset)
    {
        if (max(abs(xy[offset]), abs(xy[offset + 1])) > height * PI / 2) {
            xy[offset] = NaN;
            return;
        }
        // The line of sight, for each metre towards the Earth's centre
        double east = tan(xy[offset] / height);
        double north = tan(xy[offset + 1] / height);
        if (sweep == Sweep.X) {
            east *= hypot(1, north);
        }
        else {
            north *= hypot(1, east);
        }
        double radius = ellipsoid.semiMajorAxis();
        double distance = height + radius;
        double stretch = 1 + east * east + north * north / (1 - ellipsoid.eccentricitySquared());
        double depth = (distance - sqrt(distance * distance - stretch * (distance * distance - radius * radius))) / stretch;
        xy[offset] = toDegrees(atan2(depth * east, distance - depth));
        xy[offset + 1] = ellipsoid.latitudeOf(distance - depth, depth * east, depth * north);
    }
}
