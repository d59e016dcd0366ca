package io.trinoraster.core.crs;

import io.trinoraster.core.crs.projection.WorldShape;
import io.trinoraster.core.model.Crs;
import org.locationtech.jts.algorithm.PointLocation;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Location;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.geom.util.GeometryFixer;
import org.locationtech.jts.operation.overlayng.OverlayNG;
import org.locationtech.jts.operation.overlayng.OverlayNGRobust;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

import static io.trinoraster.core.crs.Geometries.FACTORY;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Double.isNaN;
import static java.lang.Math.abs;
import static java.lang.Math.rint;
import static java.util.Comparator.comparingDouble;

/**
 * Moves geometries to WGS 84's longitude and latitude, where edges bend and a ring may circle a pole.
 */
final class LonLatShapes
{
    // About a millimetre
    private static final double TOLERANCE_DEGREES = 1e-8;

    private LonLatShapes() {}

    /**
     * Longitudes may pass 180, so that parts stay whole. Fails if some of the geometry is off the Earth.
     */
    static Geometry of(Geometry geometry, Crs crs)
    {
        ReferenceSystem system = ReferenceSystem.of(crs);
        if (system.isLonLat()) {
            return geometry;
        }
        Tracer tracer = Tracer.toLonLat(system, xy -> system.toLonLat(xy, 0), TOLERANCE_DEGREES);
        UnaryOperator<Coordinate[]> trace = path -> {
            Coordinate[] traced = tracer.trace(path);
            if (tracer.lostVertices()) {
                throw invalid("A geometry within %s reaches off the Earth in its CRS, %s. Check the SRID given with ST_SetSRID", geometry.getEnvelopeInternal(), crs);
            }
            return traced;
        };
        return Geometries.mapParts(geometry, part -> {
            if (!(part instanceof Polygon polygon)) {
                return Geometries.path(trace.apply(part.getCoordinates()));
            }
            Envelope envelope = polygon.getEnvelopeInternal();
            if (system.worldShape() == WorldShape.PLANE && (envelope.covers(system.northPole()) || envelope.covers(system.southPole()))) {
                return nearPole(polygon, system, trace);
            }
            return alignHoles(Geometries.mapRings(polygon, trace));
        });
    }

    /**
     * Each ring is traced from its own first longitude, which may be a turn away from the shell's.
     */
    private static Polygon alignHoles(Polygon polygon)
    {
        Envelope shell = polygon.getEnvelopeInternal();
        return Geometries.mapRings(polygon, ring -> {
            double shift = CoordinateSystems.nearestCopy(ring[0].x, shell, 360) - ring[0].x;
            return Geometries.shiftX(FACTORY.createLineString(ring), shell.covers(ring[0]) ? 0 : shift).getCoordinates();
        });
    }

    private static Geometry nearPole(Polygon polygon, ReferenceSystem system, UnaryOperator<Coordinate[]> trace)
    {
        Coordinate[] shell = polygon.getExteriorRing().getCoordinates();
        Geometry area = enclosed(shell, trace.apply(shell), system);
        for (int index = 0; index < polygon.getNumInteriorRing(); index++) {
            Coordinate[] hole = polygon.getInteriorRingN(index).getCoordinates();
            area = OverlayNGRobust.overlay(area, enclosed(hole, trace.apply(hole), system), OverlayNG.DIFFERENCE);
        }
        return area;
    }

    /**
     * The valid area between -180 and 180 that a ring encloses, given the ring in its CRS and as traced.
     */
    static Geometry enclosed(Coordinate[] ring, Coordinate[] traced, ReferenceSystem system)
    {
        if (traced.length < 4) {
            return FACTORY.createPolygon();
        }
        boolean north = holds(ring, system.northPole());
        boolean south = holds(ring, system.southPole());
        double turn = 360 * rint((traced[traced.length - 1].x - traced[0].x) / 360);
        if (turn != 0) {
            boolean closesNorth = north == south ? traced[0].y > 0 : north;
            return valid(closeOverPole(traced, turn, closesNorth ? 90 : -90));
        }
        Geometry area = valid(traced);
        if (north && south && system.worldShape() == WorldShape.PLANE) {
            return OverlayNGRobust.overlay(FACTORY.toGeometry(Longitudes.WORLD), area, OverlayNG.DIFFERENCE);
        }
        return area;
    }

    private static boolean holds(Coordinate[] ring, Coordinate pole)
    {
        return !isNaN(pole.x) && PointLocation.locateInRing(pole, ring) == Location.INTERIOR;
    }

    /**
     * Starts at the vertex nearest the pole, since from there the way to the pole crosses no edge.
     */
    private static Coordinate[] closeOverPole(Coordinate[] traced, double turn, double pole)
    {
        int start = IntStream.range(0, traced.length - 1).boxed().min(comparingDouble(index -> abs(traced[index].y - pole))).orElseThrow();
        List<Coordinate> closed = new ArrayList<>(Arrays.asList(traced).subList(start, traced.length - 1));
        for (int index = 0; index <= start; index++) {
            closed.add(new Coordinate(traced[index].x + turn, traced[index].y));
        }
        closed.add(new Coordinate(traced[start].x + turn, pole));
        closed.add(new Coordinate(traced[start].x, pole));
        return closed.toArray(Coordinate[]::new);
    }

    private static Geometry valid(Coordinate[] ring)
    {
        // On this lattice adding 360 is exact, so that the two sides of a cut meet without a gap
        Coordinate[] snapped = Arrays.stream(ring).map(vertex -> new Coordinate(Longitudes.snap(vertex.x), vertex.y)).toArray(Coordinate[]::new);
        Geometry polygon = FACTORY.createPolygon(Geometries.ring(snapped));
        // Only the edge of the Earth and the poles fold a ring
        boolean plain = polygon.getEnvelopeInternal().getWidth() < 1 && ring.length < 100;
        Geometry area = Longitudes.wrap(plain ? polygon : GeometryFixer.fix(polygon));
        return area.isEmpty() ? FACTORY.createPolygon() : area;
    }
}
