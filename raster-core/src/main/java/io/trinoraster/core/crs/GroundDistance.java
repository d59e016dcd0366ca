package io.trinoraster.core.crs;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.trinoraster.core.crs.projection.Ellipsoid;
import io.trinoraster.core.model.Cancellation;
import net.sf.geographiclib.Geodesic;
import net.sf.geographiclib.GeodesicMask;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.index.strtree.AbstractNode;
import org.locationtech.jts.index.strtree.Boundable;
import org.locationtech.jts.index.strtree.ItemBoundable;
import org.locationtech.jts.index.strtree.STRtree;

import java.util.List;
import java.util.stream.Stream;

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
    // No degree of latitude, or of longitude at the equator, is longer than this
    private static final double METRES_PER_DEGREE = 111_700;
    private static final int NODE_CAPACITY = 4;

    // Null for an empty geometry
    private final Boundable edges;

    private record Edge(Coordinate start, Coordinate end)
    {
        Boundable bounded()
        {
            return new ItemBoundable(new Envelope(start, end), this);
        }
    }

    GroundDistance(Geometry geometry)
    {
        checkOnEarth(geometry);
        STRtree index = new STRtree(NODE_CAPACITY);
        for (Geometry part : Geometries.parts(geometry)) {
            for (Geometry path : Geometries.parts(part instanceof Polygon ? part.getBoundary() : part)) {
                Coordinate[] vertices = path.getCoordinates();
                for (int end = min(1, vertices.length - 1); end < vertices.length; end++) {
                    Edge edge = new Edge(vertices[max(end - 1, 0)], vertices[end]);
                    index.insert(new Envelope(edge.start(), edge.end()), edge);
                }
            }
        }
        edges = index.isEmpty() ? null : index.getRoot();
    }

    boolean isWithin(GroundDistance other, double metres)
    {
        return edges != null && other.edges != null && isWithin(edges, other.edges, metres);
    }

    private static void checkOnEarth(Geometry geometry)
    {
        if (!GeometryPlacement.canBeLonLat(geometry.getEnvelopeInternal())) {
            throw invalid("A distance in metres needs places on the Earth, but %s is not longitude and latitude. Give the CRS with ST_SetSRID or RS_SetSRID", geometry.getEnvelopeInternal());
        }
    }

    /**
     * Judges two groups of edges by the circles around them, and splits the larger only while the answer depends on the details.
     */
    private static boolean isWithin(Boundable first, Boundable second, double metres)
    {
        Cancellation.poll();
        Envelope firstBox = (Envelope) first.getBounds();
        Envelope secondBox = (Envelope) second.getBounds();
        double firstRadius = radius(firstBox);
        double secondRadius = radius(secondBox);
        double excess = distance(firstBox.centre(), secondBox.centre()) - metres;
        if (Math.abs(excess) > firstRadius + secondRadius) {
            return excess < 0;
        }
        if (isShortEdge(first) && isShortEdge(second)) {
            return hasEndWithin(edge(first), edge(second), metres) || hasEndWithin(edge(second), edge(first), metres);
        }
        if (isShortEdge(first) || (secondRadius > firstRadius && !isShortEdge(second))) {
            return split(second).stream().anyMatch(part -> isWithin(first, part, metres));
        }
        return split(first).stream().anyMatch(part -> isWithin(part, second, metres));
    }

    private static double radius(Envelope box)
    {
        double widestLatitude = clamp(0.0, box.getMinY(), box.getMaxY());
        return METRES_PER_DEGREE * Math.hypot(box.getWidth() * Math.cos(Math.toRadians(widestLatitude)), box.getHeight()) / 2;
    }

    private static boolean isShortEdge(Boundable edges)
    {
        return edges instanceof ItemBoundable && edge(edges).start().distance(edge(edges).end()) <= LONGEST_EDGE_DEGREES;
    }

    private static Edge edge(Boundable single)
    {
        return (Edge) ((ItemBoundable) single).getItem();
    }

    private static List<Boundable> split(Boundable edges)
    {
        if (edges instanceof AbstractNode node) {
            List<?> children = node.getChildBoundables();
            return Lists.transform(children, Boundable.class::cast);
        }
        Edge edge = edge(edges);
        Coordinate middle = ((Envelope) edges.getBounds()).centre();
        return ImmutableList.of(new Edge(edge.start(), middle).bounded(), new Edge(middle, edge.end()).bounded());
    }

    private static boolean hasEndWithin(Edge source, Edge target, double metres)
    {
        return Stream.of(source.start(), source.end()).anyMatch(end -> distance(end, nearest(geocentric(end), target)) <= metres);
    }

    private static double distance(Coordinate from, Coordinate to)
    {
        return Geodesic.WGS84.Inverse(from.y, from.x, to.y, to.x, GeodesicMask.DISTANCE).s12;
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
