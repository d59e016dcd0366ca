package io.trinoraster.core.crs;

import io.trinoraster.core.crs.projection.Ellipsoid;
import io.trinoraster.core.model.Cancellation;
import net.sf.geographiclib.Geodesic;
import net.sf.geographiclib.GeodesicMask;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.index.strtree.STRtree;

import java.util.ArrayList;
import java.util.List;

import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Math.clamp;
import static java.lang.Math.max;
import static java.lang.Math.min;

/**
 * Whether two shapes in longitude and latitude that do not meet come within a distance on the ellipsoid.
 * Once edges are short, the nearest pair of points always includes a vertex of one shape.
 */
final class GroundDistance
{
    private static final double LONGEST_EDGE_DEGREES = 0.05;

    private record Edge(Coordinate start, Coordinate end) {}

    private GroundDistance() {}

    static boolean isWithin(Geometry first, Geometry second, double metres)
    {
        if (first.isEmpty() || second.isEmpty()) {
            return false;
        }
        checkOnEarth(first);
        checkOnEarth(second);
        List<Edge> firstEdges = edgesNear(first, second, metres);
        List<Edge> secondEdges = firstEdges.isEmpty() ? firstEdges : edgesNear(second, first, metres);
        return anyVertexWithin(firstEdges, secondEdges, metres) || anyVertexWithin(secondEdges, firstEdges, metres);
    }

    private static void checkOnEarth(Geometry geometry)
    {
        if (!GeometryPlacement.canBeLonLat(geometry.getEnvelopeInternal())) {
            throw invalid("A distance in metres needs places on the Earth, but %s is not longitude and latitude. Give the CRS with ST_SetSRID or RS_SetSRID", geometry.getEnvelopeInternal());
        }
    }

    private static List<Edge> edgesNear(Geometry geometry, Geometry other, double metres)
    {
        List<Envelope> reach = SearchBoxes.split(Longitudes.grow(other.getEnvelopeInternal(), metres));
        List<Edge> edges = new ArrayList<>();
        for (Geometry part : Geometries.parts(geometry)) {
            for (Geometry path : Geometries.parts(part instanceof Polygon ? part.getBoundary() : part)) {
                Coordinate[] vertices = path.getCoordinates();
                for (int index = min(1, vertices.length - 1); index < vertices.length; index++) {
                    addNear(vertices[max(index - 1, 0)], vertices[index], reach, edges);
                }
            }
        }
        return edges;
    }

    private static void addNear(Coordinate start, Coordinate end, List<Envelope> reach, List<Edge> edges)
    {
        if (reach.stream().noneMatch(box -> box.intersects(start, end))) {
            return;
        }
        if (start.distance(end) <= LONGEST_EDGE_DEGREES) {
            Cancellation.poll();
            edges.add(new Edge(start, end));
            return;
        }
        Coordinate middle = new Coordinate((start.x + end.x) / 2, (start.y + end.y) / 2);
        addNear(start, middle, reach, edges);
        addNear(middle, end, reach, edges);
    }

    private static boolean anyVertexWithin(List<Edge> sources, List<Edge> targets, double metres)
    {
        STRtree index = new STRtree();
        targets.forEach(edge -> index.insert(new Envelope(edge.start(), edge.end()), edge));
        Coordinate last = null;
        for (Edge source : sources) {
            if ((source.start() != last && isWithin(source.start(), index, metres)) || isWithin(source.end(), index, metres)) {
                return true;
            }
            last = source.end();
        }
        return false;
    }

    private static boolean isWithin(Coordinate vertex, STRtree edges, double metres)
    {
        Cancellation.poll();
        double[] place = geocentric(vertex);
        for (Envelope box : SearchBoxes.split(Longitudes.grow(new Envelope(vertex), metres))) {
            for (Object edge : edges.query(box)) {
                Coordinate nearest = nearest(place, (Edge) edge);
                if (Geodesic.WGS84.Inverse(vertex.y, vertex.x, nearest.y, nearest.x, GeodesicMask.DISTANCE).s12 <= metres) {
                    return true;
                }
            }
        }
        return false;
    }

    private static Coordinate nearest(double[] place, Edge edge)
    {
        double[] start = geocentric(edge.start());
        double[] end = geocentric(edge.end());
        double along = 0;
        double squaredLength = 0;
        for (int axis = 0; axis < 3; axis++) {
            along += (place[axis] - start[axis]) * (end[axis] - start[axis]);
            squaredLength += (end[axis] - start[axis]) * (end[axis] - start[axis]);
        }
        double share = squaredLength == 0 ? 0 : clamp(along / squaredLength, 0, 1);
        return new Coordinate(edge.start().x + share * (edge.end().x - edge.start().x), edge.start().y + share * (edge.end().y - edge.start().y));
    }

    private static double[] geocentric(Coordinate vertex)
    {
        double[] place = new double[3];
        Ellipsoid.WGS84.toGeocentric(vertex.x, vertex.y, place);
        return place;
    }
}
