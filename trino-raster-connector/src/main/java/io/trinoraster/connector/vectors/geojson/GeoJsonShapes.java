package io.trinoraster.connector.vectors.geojson;

import com.google.common.base.Ascii;
import io.trinoraster.connector.vectors.Shapes;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.Polygon;

import java.util.List;
import java.util.stream.Stream;

import static io.trinoraster.connector.vectors.Shapes.GEOMETRIES;
import static io.trinoraster.core.model.RasterException.invalid;

/**
 * Makes geometries of positions in nested lists.
 */
final class GeoJsonShapes
{
    private GeoJsonShapes() {}

    static Geometry build(String type, Object coordinates)
    {
        return switch (Ascii.toLowerCase(type)) {
            case "point" -> coordinates instanceof List<?> list && list.isEmpty() ? GEOMETRIES.createPoint() : GEOMETRIES.createPoint(as(Coordinate.class, coordinates));
            case "multipoint" -> GEOMETRIES.createMultiPointFromCoords(positions(coordinates));
            case "linestring" -> Shapes.line(positions(coordinates));
            case "multilinestring" -> GEOMETRIES.createMultiLineString(parts(coordinates).map(part -> Shapes.line(positions(part))).toArray(LineString[]::new));
            case "polygon" -> polygon(coordinates);
            case "multipolygon" -> GEOMETRIES.createMultiPolygon(parts(coordinates).map(GeoJsonShapes::polygon).toArray(Polygon[]::new));
            default -> throw invalid("'%s' is no GeoJSON geometry type. Convert Esri JSON or TopoJSON with ogr2ogr", Ascii.truncate(type, 40, "..."));
        };
    }

    private static Polygon polygon(Object coordinates)
    {
        return Shapes.polygon(parts(coordinates).map(part -> Shapes.ring(positions(part))).toList());
    }

    private static Coordinate[] positions(Object coordinates)
    {
        return parts(coordinates).map(part -> as(Coordinate.class, part)).toArray(Coordinate[]::new);
    }

    private static Stream<?> parts(Object coordinates)
    {
        List<?> parts = as(List.class, coordinates);
        return parts.stream();
    }

    private static <T> T as(Class<T> kind, Object coordinates)
    {
        if (!kind.isInstance(coordinates)) {
            throw invalid("Its coordinates are not nested as its geometry type requires");
        }
        return kind.cast(coordinates);
    }
}
