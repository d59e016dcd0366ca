package io.trinoraster.core.hexagons;

import io.trinoraster.core.crs.GreatCircles;
import org.elasticsearch.h3.CellBoundary;
import org.elasticsearch.h3.H3;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.math.Vector3D;

import java.util.ArrayList;
import java.util.List;

import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Double.POSITIVE_INFINITY;
import static java.lang.Math.max;
import static java.lang.Math.min;
import static java.lang.Math.sqrt;

/**
 * An H3 cell as the planes of its edges, which are great circles.
 */
public final class CellOutline
{
    // Beyond the library's own rounding: a share of an edge's length, and an angle
    private static final double EDGE_TOLERANCE = 1e-6;
    private static final double ANGLE_TOLERANCE = 1e-9;

    // X, Y and Z of each edge's unit normal, which points into the cell
    private final double[] normals;
    private final double tolerance;

    CellOutline(long cell)
    {
        List<Vector3D> corners = corners(cell).stream().map(corner -> GreatCircles.direction(corner.x, corner.y)).toList();
        normals = new double[3 * corners.size()];
        double longest = 0;
        for (int index = 0; index < corners.size(); index++) {
            Vector3D from = corners.get(index);
            Vector3D edge = corners.get((index + 1) % corners.size()).subtract(from);
            double x = from.getY() * edge.getZ() - from.getZ() * edge.getY();
            double y = from.getZ() * edge.getX() - from.getX() * edge.getZ();
            double z = from.getX() * edge.getY() - from.getY() * edge.getX();
            double length = sqrt(x * x + y * y + z * z);
            normals[3 * index] = x / length;
            normals[3 * index + 1] = y / length;
            normals[3 * index + 2] = z / length;
            longest = max(longest, length);
        }
        tolerance = ANGLE_TOLERANCE + EDGE_TOLERANCE * longest;
    }

    public static Geometry polygon(long cell)
    {
        if (!H3.h3IsValid(cell)) {
            throw invalid("%s is no H3 cell. Read one that is written in hexadecimal with from_base(text, 16)", cell);
        }
        return GreatCircles.polygon(corners(cell));
    }

    private static List<Coordinate> corners(long cell)
    {
        CellBoundary boundary = H3.h3ToGeoBoundary(cell);
        List<Coordinate> corners = new ArrayList<>();
        for (int index = 0; index < boundary.numPoints(); index++) {
            corners.add(new Coordinate(boundary.getLatLon(index).getLonDeg(), boundary.getLatLon(index).getLatDeg()));
        }
        return corners;
    }

    /**
     * How far a direction can move and surely stay in the cell. It is not above 0 outside, nor in parts of a cell that is not convex.
     */
    double clearance(double x, double y, double z)
    {
        double clearance = POSITIVE_INFINITY;
        for (int i = 0; i < normals.length; i += 3) {
            clearance = min(clearance, normals[i] * x + normals[i + 1] * y + normals[i + 2] * z);
        }
        return clearance - tolerance;
    }
}
