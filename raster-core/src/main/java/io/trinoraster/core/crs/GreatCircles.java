package io.trinoraster.core.crs;

import io.trinoraster.core.model.Crs;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.math.Vector3D;

import java.util.ArrayList;
import java.util.List;

import static io.trinoraster.core.crs.Geometries.FACTORY;
import static java.lang.Math.abs;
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
     * The area within corners in degrees that span less than a hemisphere, in EPSG:4326. It is cut at the antimeridian, and closed over a pole that it holds.
     */
    public static Geometry polygon(List<Coordinate> corners)
    {
        List<Coordinate> ring = new ArrayList<>(List.of(near(0, corners.getFirst().x, corners.getFirst().y)));
        for (int index = 1; index <= corners.size(); index++) {
            Coordinate start = ring.getLast();
            Coordinate corner = corners.get(index % corners.size());
            Coordinate end = near(start.x, corner.x, corner.y);
            // An arc leaves the straight line by at most a quarter of its longitudes in radians, as a share of its length
            if (toRadians(abs(end.x - start.x)) > 4 * TOLERANCE) {
                Vector3D from = direction(start.x, start.y);
                Vector3D to = direction(end.x, end.y);
                follow(from, to, TOLERANCE * to.subtract(from).length(), MAX_HALVINGS, ring);
                ring.removeLast();
            }
            ring.add(end);
        }
        Coordinate[] vertices = ring.toArray(Coordinate[]::new);
        boolean plain = vertices.length == corners.size() + 1 && abs(vertices[0].x) < 170 && abs(vertices[0].y) < 80;
        Geometry area = plain ? FACTORY.createPolygon(vertices) : LonLatShapes.enclosed(vertices, vertices, ReferenceSystem.of(Crs.WGS84));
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
        return near(nearLongitude, toDegrees(atan2(direction.getY(), direction.getX())), toDegrees(atan2(direction.getZ(), hypot(direction.getX(), direction.getY()))));
    }

    private static Coordinate near(double nearLongitude, double longitude, double latitude)
    {
        return new Coordinate(Longitudes.snap(longitude) + 360 * rint((nearLongitude - longitude) / 360), latitude);
    }
}
