package io.trinoraster.core.crs;

import com.google.common.collect.Iterables;
import org.locationtech.jts.algorithm.Area;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryComponentFilter;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Polygon;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.crs.Geometries.FACTORY;

/**
 * A geometry whose long rings are cut into chunks, so that the work for a small box follows the vertices near it. Thread-safe.
 */
final class ChunkedGeometry
{
    private static final int CHUNK_VERTICES = 256;

    private final Geometry geometry;
    private final Map<LinearRing, ChunkedRing> longRings = new IdentityHashMap<>();

    ChunkedGeometry(Geometry geometry)
    {
        this.geometry = geometry;
        geometry.apply((GeometryComponentFilter) component -> {
            if (component instanceof LinearRing ring && ring.getNumPoints() > 2 * CHUNK_VERTICES) {
                longRings.put(ring, ChunkedRing.of(ring.getCoordinates()));
            }
        });
    }

    /**
     * The same edges and interior within the box, and the same envelopes and directions of rings. Elsewhere it is rough, and may be invalid.
     */
    Geometry near(Envelope box)
    {
        if (longRings.isEmpty()) {
            return geometry;
        }
        return Geometries.mapParts(geometry, part -> part instanceof Polygon polygon ? near(polygon, box) : part);
    }

    private Polygon near(Polygon polygon, Envelope box)
    {
        LinearRing[] holes = new LinearRing[polygon.getNumInteriorRing()];
        Arrays.setAll(holes, index -> near(polygon.getInteriorRingN(index), box));
        return FACTORY.createPolygon(near(polygon.getExteriorRing(), box), holes);
    }

    private LinearRing near(LinearRing ring, Envelope box)
    {
        ChunkedRing chunked = longRings.get(ring);
        return chunked == null ? ring : FACTORY.createLinearRing(chunked.near(box));
    }

    private record ChunkedRing(Coordinate[] vertices, List<Chunk> chunks, double direction)
    {
        static ChunkedRing of(Coordinate[] vertices)
        {
            List<Chunk> chunks = new ArrayList<>();
            for (int start = 0; start < vertices.length - 1; start += CHUNK_VERTICES) {
                chunks.add(Chunk.of(Arrays.asList(vertices).subList(start, Math.min(start + CHUNK_VERTICES + 1, vertices.length))));
            }
            return new ChunkedRing(vertices, chunks, Math.signum(Area.ofRingSigned(vertices)));
        }

        Coordinate[] near(Envelope box)
        {
            List<Coordinate> kept = new ArrayList<>();
            kept.add(vertices[0]);
            for (Chunk chunk : chunks) {
                // A shortcut stays within its chunk's envelope, so it changes nothing in a box that lies apart from that
                List<Coordinate> path = chunk.envelope().intersects(box) ? chunk.vertices() : chunk.shortcut();
                kept.addAll(path.subList(1, path.size()));
            }
            Coordinate[] ring = kept.toArray(Coordinate[]::new);
            return Math.signum(Area.ofRingSigned(ring)) == direction ? ring : vertices;
        }
    }

    /**
     * @param shortcut the two ends, and between them the outermost vertex on each side
     */
    private record Chunk(List<Coordinate> vertices, Envelope envelope, List<Coordinate> shortcut)
    {
        static Chunk of(List<Coordinate> vertices)
        {
            Envelope envelope = new Envelope();
            vertices.forEach(envelope::expandToInclude);
            IntStream corners = IntStream.of(
                    0,
                    Iterables.indexOf(vertices, vertex -> vertex.x == envelope.getMinX()),
                    Iterables.indexOf(vertices, vertex -> vertex.x == envelope.getMaxX()),
                    Iterables.indexOf(vertices, vertex -> vertex.y == envelope.getMinY()),
                    Iterables.indexOf(vertices, vertex -> vertex.y == envelope.getMaxY()),
                    vertices.size() - 1);
            return new Chunk(vertices, envelope, corners.sorted().distinct().mapToObj(vertices::get).collect(toImmutableList()));
        }
    }
}
