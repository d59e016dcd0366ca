package io.trinoraster.core.crs;

import io.trinoraster.core.model.Cancellation;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.CoordinateList;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryCollection;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.geom.util.AffineTransformation;
import org.locationtech.jts.geom.util.GeometryFixer;
import org.locationtech.jts.operation.overlayng.OverlayNG;
import org.locationtech.jts.operation.overlayng.OverlayNGRobust;
import org.locationtech.jts.operation.overlayng.RingClipper;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Takes geometries apart and puts them together.
 */
final class Geometries
{
    static final GeometryFactory FACTORY = new GeometryFactory();

    private Geometries() {}

    /**
     * Applies a function to each point, line and polygon, and collects those of the results that are not empty.
     */
    static Geometry mapParts(Geometry geometry, UnaryOperator<Geometry> function)
    {
        List<Geometry> results = new ArrayList<>();
        for (Geometry part : parts(geometry)) {
            Cancellation.poll();
            results.add(function.apply(part));
        }
        return collect(results);
    }

    static Geometry collect(List<Geometry> geometries)
    {
        List<Geometry> parts = new ArrayList<>();
        geometries.forEach(geometry -> addParts(geometry, parts));
        return FACTORY.buildGeometry(parts);
    }

    static List<Geometry> parts(Geometry geometry)
    {
        List<Geometry> parts = new ArrayList<>();
        addParts(geometry, parts);
        return parts;
    }

    private static void addParts(Geometry geometry, List<Geometry> parts)
    {
        if (geometry instanceof GeometryCollection) {
            for (int index = 0; index < geometry.getNumGeometries(); index++) {
                addParts(geometry.getGeometryN(index), parts);
            }
        }
        else if (!geometry.isEmpty()) {
            parts.add(geometry);
        }
    }

    /**
     * Replaces the vertices of every point, line and ring. What is left with too few of them is dropped.
     */
    static Geometry mapPaths(Geometry geometry, UnaryOperator<Coordinate[]> function)
    {
        return mapParts(geometry, part -> {
            if (part instanceof Polygon polygon) {
                return mapRings(polygon, function);
            }
            return path(function.apply(part.getCoordinates()));
        });
    }

    static Geometry path(Coordinate[] vertices)
    {
        return vertices.length == 1 ? FACTORY.createPoint(vertices[0]) : FACTORY.createLineString(vertices);
    }

    static Polygon mapRings(Polygon polygon, UnaryOperator<Coordinate[]> function)
    {
        LinearRing shell = ring(function.apply(polygon.getExteriorRing().getCoordinates()));
        if (shell.isEmpty()) {
            return FACTORY.createPolygon();
        }
        return FACTORY.createPolygon(shell, IntStream.range(0, polygon.getNumInteriorRing())
                .mapToObj(index -> ring(function.apply(polygon.getInteriorRingN(index).getCoordinates())))
                .filter(hole -> !hole.isEmpty())
                .toArray(LinearRing[]::new));
    }

    static LinearRing ring(Coordinate[] vertices)
    {
        CoordinateList closed = new CoordinateList(vertices);
        closed.closeRing();
        return closed.size() < 4 ? FACTORY.createLinearRing() : FACTORY.createLinearRing(closed.toCoordinateArray());
    }

    static Geometry shiftX(Geometry geometry, double distance)
    {
        return distance == 0 ? geometry : AffineTransformation.translationInstance(distance, 0).transform(geometry);
    }

    /**
     * The exact intersection with an area, even of a geometry that is not valid.
     */
    static Geometry intersection(Geometry geometry, Geometry area)
    {
        return mapParts(geometry, part -> {
            Geometry inside = OverlayNGRobust.overlay(GeometryFixer.fix(part), area, OverlayNG.INTERSECTION);
            // A polygon that only touches the area leaves a line
            return mapParts(inside, piece -> piece.getDimension() == part.getDimension() ? piece : FACTORY.createPoint());
        });
    }

    /**
     * Cuts away, in linear time, what lies far outside a box. The result is exact inside the box, but may be invalid along its edge.
     */
    static Geometry clip(Geometry geometry, Envelope box)
    {
        return mapParts(geometry, part -> {
            if (box.covers(part.getEnvelopeInternal())) {
                return part;
            }
            if (!box.intersects(part.getEnvelopeInternal())) {
                return FACTORY.createPoint();
            }
            if (part instanceof Polygon polygon) {
                return mapRings(polygon, new RingClipper(box)::clip);
            }
            return intersection(part, FACTORY.toGeometry(box));
        });
    }
}
