package io.trinoraster.core.crs;

import io.trinoraster.core.model.Crs;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.math.Vector3D;

import java.util.ArrayList;
import java.util.List;

import static java.lang.Math.atan2;
import static java.lang.Math.cos;
import static java.lang.Math.hypot;
import static java.lang.Math.rint;
import static java.lang.Math.sin;
import static java.lang.Math.toDegrees;
import static java.lang.Math.toRadians;

/**
 * Places on the unit sphere, and polygons whose edges are great circles.
 */
public final class GreatCircles
{
    // Of an edge's length
    private static final double TOLERANCE = 1e-4;
    // A longer arc can bend both ways, and still pass through the middle of the straight line
    private static final double LONGEST_CHORD = 0.02;
    private static final int MAX_HALVINGS = 16;

    private GreatCircles() {}

    /**
     * From degrees.
     */
    public static Vector3D direction(double longitude, double latitude)
    {
        double parallel = cos(toRadians(latitude));
        return new Vector3D(parallel * cos(toRadians(longitude)), parallel * sin(toRadians(longitude)), sin(toRadians(latitude)));
    }

    /**
     * The area within corners that span less than a hemisphere, in EPSG:4326. It is cut at the antimeridian, and closed over a pole that it holds.
     */
    public static Geometry polygon(List<Vector3D> corners)
    {
        List<Coordinate> ring = new ArrayList<>(List.of(lonLat(corners.getFirst(), 0)));
        for (int index = 0; index < corners.size(); index++) {
            Vector3D from = corners.get(index);
            Vector3D to = corners.get((index + 1) % corners.size());
            follow(from, to, TOLERANCE * to.subtract(from).length(), MAX_HALVINGS, ring);
        }
        Coordinate[] vertices = ring.toArray(Coordinate[]::new);
        Geometry area = LonLatShapes.enclosed(vertices, vertices, ReferenceSystem.of(Crs.WGS84));
        area.setSRID(Crs.WGS84.srid());
        return area;
    }

    private static void follow(Vector3D from, Vector3D to, double tolerance, int halvings, List<Coordinate> ring)
    {
        Coordinate start = ring.getLast();
        Coordinate end = lonLat(to, start.x);
        Vector3D middle = from.add(to).normalize();
        double departure = direction((start.x + end.x) / 2, (start.y + end.y) / 2).subtract(middle).length();
        if (halvings > 0 && (departure > tolerance || to.subtract(from).length() > LONGEST_CHORD)) {
            follow(from, middle, tolerance, halvings - 1, ring);
            follow(middle, to, tolerance, halvings - 1, ring);
        }
        else {
            ring.add(end);
        }
    }

    private static Coordinate lonLat(Vector3D direction, double nearLongitude)
    {
        double longitude = Longitudes.snap(toDegrees(atan2(direction.getY(), direction.getX())));
        return new Coordinate(longitude + 360 * rint((nearLongitude - longitude) / 360), toDegrees(atan2(direction.getZ(), hypot(direction.getX(), direction.getY()))));
    }
}
