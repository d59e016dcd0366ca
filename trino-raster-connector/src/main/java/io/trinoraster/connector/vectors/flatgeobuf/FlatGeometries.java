package io.trinoraster.connector.vectors.flatgeobuf;

import io.trinoraster.connector.vectors.Shapes;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.Polygon;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

import static io.trinoraster.connector.vectors.Shapes.GEOMETRIES;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Double.NaN;
import static java.util.Objects.checkFromToIndex;

/**
 * Decodes the geometry of one feature.
 */
final class FlatGeometries
{
    private static final int ENDS = 0;
    private static final int XY = 1;
    private static final int Z = 2;
    private static final int KIND = 6;
    private static final int PARTS = 7;
    private static final int POLYGON = 3;
    private static final int DEEPEST = 32;

    // Parts may point at the same bytes, which would multiply a small feature without end
    private long bytesLeft;

    private FlatGeometries(long bytes)
    {
        bytesLeft = bytes;
    }

    /**
     * @param kind 0 if each geometry states its own
     */
    static Geometry decode(FlatTable geometry, int kind)
    {
        return new FlatGeometries(geometry.buffer().limit()).decode(geometry, kind, 0);
    }

    private Geometry decode(FlatTable geometry, int kind, int depth)
    {
        Coordinate[] vertices = vertices(geometry);
        bytesLeft -= Integer.BYTES + 2L * Double.BYTES * vertices.length + geometry.vector(ENDS, Integer.BYTES).remaining();
        if (bytesLeft < 0 || depth > DEEPEST) {
            throw invalid("Its parts are damaged");
        }
        return switch (kind == 0 ? geometry.unsignedByte(KIND) : kind) {
            case 1 -> vertices.length == 0 ? GEOMETRIES.createPoint() : GEOMETRIES.createPoint(vertices[0]);
            case 2 -> Shapes.line(vertices);
            case POLYGON -> Shapes.polygon(paths(geometry, vertices).stream().map(Shapes::ring).toList());
            case 4 -> GEOMETRIES.createMultiPointFromCoords(vertices);
            case 5 -> GEOMETRIES.createMultiLineString(paths(geometry, vertices).stream().map(Shapes::line).toArray(LineString[]::new));
            case 6 -> GEOMETRIES.createMultiPolygon(geometry.tables(PARTS).stream().map(part -> (Polygon) decode(part, POLYGON, depth + 1)).toArray(Polygon[]::new));
            case 7 -> GEOMETRIES.createGeometryCollection(geometry.tables(PARTS).stream().map(part -> decode(part, 0, depth + 1)).toArray(Geometry[]::new));
            default -> throw invalid(Shapes.CURVES);
        };
    }

    private static Coordinate[] vertices(FlatTable geometry)
    {
        ByteBuffer xy = geometry.vector(XY, Double.BYTES);
        ByteBuffer heights = geometry.vector(Z, Double.BYTES);
        Coordinate[] vertices = new Coordinate[xy.remaining() / (2 * Double.BYTES)];
        for (int index = 0; index < vertices.length; index++) {
            vertices[index] = new Coordinate(xy.getDouble(), xy.getDouble(), heights.hasRemaining() ? heights.getDouble() : NaN);
        }
        return vertices;
    }

    private static List<Coordinate[]> paths(FlatTable geometry, Coordinate[] vertices)
    {
        ByteBuffer ends = geometry.vector(ENDS, Integer.BYTES);
        List<Coordinate[]> paths = new ArrayList<>();
        for (int start = 0; start < vertices.length; ) {
            int end = ends.hasRemaining() ? ends.getInt() : vertices.length;
            checkFromToIndex(start, end, vertices.length);
            paths.add(Arrays.copyOfRange(vertices, start, end));
            start = end;
        }
        return paths;
    }
}
