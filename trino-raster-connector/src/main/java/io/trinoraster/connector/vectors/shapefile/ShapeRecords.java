package io.trinoraster.connector.vectors.shapefile;

import com.google.common.collect.Lists;
import io.trinoraster.connector.vectors.Shapes;
import io.trinoraster.core.model.Cancellation;
import org.locationtech.jts.algorithm.Area;
import org.locationtech.jts.algorithm.Orientation;
import org.locationtech.jts.algorithm.locate.IndexedPointInAreaLocator;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.index.strtree.STRtree;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

import static io.trinoraster.connector.vectors.Shapes.GEOMETRIES;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Double.NaN;
import static java.lang.Math.multiplyExact;
import static java.util.Objects.checkFromToIndex;

/**
 * Decodes the records of a {@code .shp} file. Heights are kept, and measures dropped.
 */
final class ShapeRecords
{
    private static final int BOX_BYTES = 32;
    private static final int RANGE_BYTES = 16;
    private static final int XY_BYTES = 16;

    private ShapeRecords() {}

    static Geometry decode(ByteBuffer record)
    {
        int type = record.getInt();
        boolean hasZ = type / 10 == 1;
        return switch (type) {
            case 0 -> null;
            case 1, 11, 21 -> GEOMETRIES.createPoint(new Coordinate(record.getDouble(), record.getDouble(), hasZ ? record.getDouble() : NaN));
            case 8, 18, 28 -> GEOMETRIES.createMultiPointFromCoords(vertices(record, skip(record, BOX_BYTES).getInt(), hasZ));
            case 3, 13, 23 -> GEOMETRIES.buildGeometry(parts(record, hasZ).stream().map(Shapes::line).toList());
            case 5, 15, 25 -> polygons(parts(record, hasZ).stream().map(Shapes::ring).toList());
            case 31 -> throw invalid("MultiPatch shapes are not supported. Turn them into polygons with ogr2ogr -nlt MULTIPOLYGON");
            default -> throw invalid("Its shape type %s is unknown", type);
        };
    }

    private static List<Coordinate[]> parts(ByteBuffer record, boolean hasZ)
    {
        int partCount = skip(record, BOX_BYTES).getInt();
        int vertexCount = record.getInt();
        int starts = record.position();
        Coordinate[] vertices = vertices(skip(record, multiplyExact(partCount, Integer.BYTES)), vertexCount, hasZ);
        List<Coordinate[]> parts = new ArrayList<>();
        for (int part = 0; part < partCount; part++) {
            int start = record.getInt(starts + part * Integer.BYTES);
            int end = part + 1 < partCount ? record.getInt(starts + (part + 1) * Integer.BYTES) : vertexCount;
            checkFromToIndex(start, end, vertexCount);
            if (end > start) {
                parts.add(Arrays.copyOfRange(vertices, start, end));
            }
        }
        return parts;
    }

    private static Coordinate[] vertices(ByteBuffer record, int count, boolean hasZ)
    {
        checkFromToIndex(0, count, record.remaining() / XY_BYTES);
        Coordinate[] vertices = new Coordinate[count];
        for (int index = 0; index < count; index++) {
            vertices[index] = new Coordinate(record.getDouble(), record.getDouble());
        }
        if (hasZ && record.hasRemaining()) {
            skip(record, RANGE_BYTES);
            for (Coordinate vertex : vertices) {
                vertex.setZ(record.getDouble());
            }
        }
        return vertices;
    }

    private static ByteBuffer skip(ByteBuffer record, int bytes)
    {
        return record.position(record.position() + bytes);
    }

    /**
     * Clockwise rings are shells. Any other is a hole in the smallest shell around it, or, without one, a shell that its writer wound wrongly.
     */
    private static Geometry polygons(List<LinearRing> rings)
    {
        if (rings.size() == 1) {
            return Shapes.polygon(rings);
        }
        // The largest ring is surely a shell. Some writers keep GeoJSON's winding, which is the reverse
        boolean reversed = rings.stream().max(Comparator.comparingDouble(ring -> Area.ofRing(ring.getCoordinates()))).filter(ShapeRecords::isCounterclockwise).isPresent();
        boolean allCounterclockwise = rings.stream().allMatch(ShapeRecords::isCounterclockwise);
        List<Shell> shells = new ArrayList<>();
        List<LinearRing> others = new ArrayList<>();
        STRtree index = new STRtree();
        for (LinearRing ring : rings) {
            // Where the winding tells nothing, the first is the shell
            if (allCounterclockwise ? !shells.isEmpty() : isCounterclockwise(ring) != reversed) {
                others.add(ring);
            }
            else {
                shells.add(Shell.of(ring));
                index.insert(ring.getEnvelopeInternal(), shells.getLast());
            }
        }
        for (LinearRing ring : others) {
            Cancellation.poll();
            List<?> near = index.query(ring.getEnvelopeInternal());
            near.stream()
                    .map(Shell.class::cast)
                    .filter(shell -> shell.surrounds(ring))
                    .min(Comparator.comparingDouble(Shell::area))
                    .ifPresentOrElse(shell -> shell.rings().add(ring), () -> shells.add(Shell.of(ring)));
        }
        return GEOMETRIES.buildGeometry(shells.stream().map(shell -> Shapes.polygon(shell.rings())).toList());
    }

    private static boolean isCounterclockwise(LinearRing ring)
    {
        return Orientation.isCCWArea(ring.getCoordinates());
    }

    private record Shell(List<LinearRing> rings, double area, IndexedPointInAreaLocator locator)
    {
        static Shell of(LinearRing ring)
        {
            return new Shell(Lists.newArrayList(ring), Area.ofRing(ring.getCoordinates()), new IndexedPointInAreaLocator(ring));
        }

        boolean surrounds(LinearRing ring)
        {
            for (Coordinate vertex : ring.getCoordinates()) {
                int place = locator.locate(vertex);
                if (place != org.locationtech.jts.geom.Location.BOUNDARY) {
                    return place == org.locationtech.jts.geom.Location.INTERIOR;
                }
            }
            return true;
        }
    }
}
