package io.trinoraster.geometry;

import io.airlift.slice.Slice;
import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlNullable;
import io.trino.spi.function.SqlType;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Lineal;
import org.locationtech.jts.geom.Point;
import org.locationtech.jts.operation.valid.IsValidOp;
import org.locationtech.jts.operation.valid.TopologyValidationError;

import static io.airlift.slice.Slices.utf8Slice;
import static io.trino.spi.type.StandardTypes.BIGINT;
import static io.trino.spi.type.StandardTypes.BOOLEAN;
import static io.trino.spi.type.StandardTypes.DOUBLE;
import static io.trino.spi.type.StandardTypes.GEOMETRY;
import static io.trino.spi.type.StandardTypes.INTEGER;
import static io.trino.spi.type.StandardTypes.TINYINT;
import static io.trino.spi.type.StandardTypes.VARCHAR;
import static io.trinoraster.geometry.Arguments.derive;
import static io.trinoraster.geometry.Arguments.require;

public final class Accessors
{
    private Accessors() {}

    @ScalarFunction("ST_Area")
    @Description("Area in the plane, in the units of the coordinates")
    @SqlType(DOUBLE)
    public static double area(@SqlType(GEOMETRY) Geometry geometry)
    {
        return geometry.getArea();
    }

    @ScalarFunction("ST_Length")
    @Description("Length of a line in the plane, in the units of the coordinates")
    @SqlType(DOUBLE)
    public static double length(@SqlType(GEOMETRY) Geometry geometry)
    {
        require(Lineal.class, geometry, "ST_Length");
        return geometry.getLength();
    }

    @ScalarFunction("ST_Dimension")
    @Description("0 for points, 1 for lines and 2 for polygons")
    @SqlType(TINYINT)
    public static long dimension(@SqlType(GEOMETRY) Geometry geometry)
    {
        return geometry.getDimension();
    }

    @ScalarFunction("ST_GeometryType")
    @Description("Type of the geometry, such as ST_Polygon")
    @SqlType(VARCHAR)
    public static Slice geometryType(@SqlType(GEOMETRY) Geometry geometry)
    {
        return utf8Slice("ST_" + geometry.getGeometryType());
    }

    @ScalarFunction("ST_GeometryN")
    @Description("Part of the geometry, counted from 1")
    @SqlNullable
    @SqlType(GEOMETRY)
    public static Geometry geometryN(@SqlType(GEOMETRY) Geometry geometry, @SqlType(INTEGER) long index)
    {
        return index < 1 || index > numGeometries(geometry) ? null : derive(geometry, source -> source.getGeometryN((int) index - 1).copy());
    }

    @ScalarFunction("ST_NumGeometries")
    @Description("Number of parts")
    @SqlType(BIGINT)
    public static long numGeometries(@SqlType(GEOMETRY) Geometry geometry)
    {
        return geometry.isEmpty() ? 0 : geometry.getNumGeometries();
    }

    @ScalarFunction("ST_IsEmpty")
    @Description("Whether the geometry has no points")
    @SqlType(BOOLEAN)
    public static boolean isEmpty(@SqlType(GEOMETRY) Geometry geometry)
    {
        return geometry.isEmpty();
    }

    @ScalarFunction("ST_IsValid")
    @Description("Whether the geometry is well formed")
    @SqlType(BOOLEAN)
    public static boolean isValid(@SqlType(GEOMETRY) Geometry geometry)
    {
        return geometry.isValid();
    }

    @ScalarFunction("geometry_invalid_reason")
    @Description("Why the geometry is not well formed, or NULL")
    @SqlNullable
    @SqlType(VARCHAR)
    public static Slice invalidReason(@SqlType(GEOMETRY) Geometry geometry)
    {
        TopologyValidationError error = new IsValidOp(geometry).getValidationError();
        return error == null ? null : utf8Slice(error.toString());
    }

    @ScalarFunction("ST_X")
    @Description("X of a point")
    @SqlNullable
    @SqlType(DOUBLE)
    public static Double x(@SqlType(GEOMETRY) Geometry geometry)
    {
        Point point = require(Point.class, geometry, "ST_X");
        return point.isEmpty() ? null : point.getX();
    }

    @ScalarFunction("ST_Y")
    @Description("Y of a point")
    @SqlNullable
    @SqlType(DOUBLE)
    public static Double y(@SqlType(GEOMETRY) Geometry geometry)
    {
        Point point = require(Point.class, geometry, "ST_Y");
        return point.isEmpty() ? null : point.getY();
    }

    @ScalarFunction("ST_XMin")
    @Description("Least x of the bounding rectangle")
    @SqlNullable
    @SqlType(DOUBLE)
    public static Double minX(@SqlType(GEOMETRY) Geometry geometry)
    {
        return geometry.isEmpty() ? null : geometry.getEnvelopeInternal().getMinX();
    }

    @ScalarFunction("ST_XMax")
    @Description("Greatest x of the bounding rectangle")
    @SqlNullable
    @SqlType(DOUBLE)
    public static Double maxX(@SqlType(GEOMETRY) Geometry geometry)
    {
        return geometry.isEmpty() ? null : geometry.getEnvelopeInternal().getMaxX();
    }

    @ScalarFunction("ST_YMin")
    @Description("Least y of the bounding rectangle")
    @SqlNullable
    @SqlType(DOUBLE)
    public static Double minY(@SqlType(GEOMETRY) Geometry geometry)
    {
        return geometry.isEmpty() ? null : geometry.getEnvelopeInternal().getMinY();
    }

    @ScalarFunction("ST_YMax")
    @Description("Greatest y of the bounding rectangle")
    @SqlNullable
    @SqlType(DOUBLE)
    public static Double maxY(@SqlType(GEOMETRY) Geometry geometry)
    {
        return geometry.isEmpty() ? null : geometry.getEnvelopeInternal().getMaxY();
    }
}
