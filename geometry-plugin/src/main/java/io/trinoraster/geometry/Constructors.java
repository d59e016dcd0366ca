package io.trinoraster.geometry;

import io.airlift.slice.Slice;
import io.trino.geospatial.serde.JtsGeometrySerde;
import io.trino.spi.block.Block;
import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlType;
import io.trino.spi.type.VarbinaryType;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.CoordinateXY;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.Point;
import org.locationtech.jts.geom.Polygon;

import java.util.ArrayList;
import java.util.List;

import static io.trino.geospatial.serde.JtsGeometrySerde.validateAndGetSrid;
import static io.trino.spi.type.StandardTypes.DOUBLE;
import static io.trino.spi.type.StandardTypes.GEOMETRY;
import static io.trino.spi.type.StandardTypes.INTEGER;
import static io.trino.spi.type.StandardTypes.VARCHAR;
import static io.trinoraster.geometry.Arguments.GEOMETRY_FACTORY;
import static io.trinoraster.geometry.Arguments.badArgument;
import static io.trinoraster.geometry.Arguments.require;
import static io.trinoraster.geometry.Arguments.withSrid;
import static java.lang.Double.isFinite;

public final class Constructors
{
    private Constructors() {}

    @ScalarFunction("ST_Point")
    @Description("Point at x and y")
    @SqlType(GEOMETRY)
    public static Geometry point(@SqlType(DOUBLE) double x, @SqlType(DOUBLE) double y)
    {
        return GEOMETRY_FACTORY.createPoint(new CoordinateXY(x, y));
    }

    @ScalarFunction("ST_Point")
    @Description("Point at x and y, with an SRID")
    @SqlType(GEOMETRY)
    public static Geometry point(@SqlType(DOUBLE) double x, @SqlType(DOUBLE) double y, @SqlType(INTEGER) long srid)
    {
        return withSrid(point(x, y), srid);
    }

    @ScalarFunction("ST_Point")
    @Description("Point at x, y and z")
    @SqlType(GEOMETRY)
    public static Geometry point(@SqlType(DOUBLE) double x, @SqlType(DOUBLE) double y, @SqlType(DOUBLE) double z)
    {
        if (!isFinite(z)) {
            throw badArgument("z must be finite, not %s", z);
        }
        return GEOMETRY_FACTORY.createPoint(new Coordinate(x, y, z));
    }

    @ScalarFunction("ST_Point")
    @Description("Point at x, y and z, with an SRID")
    @SqlType(GEOMETRY)
    public static Geometry point(@SqlType(DOUBLE) double x, @SqlType(DOUBLE) double y, @SqlType(DOUBLE) double z, @SqlType(INTEGER) long srid)
    {
        return withSrid(point(x, y, z), srid);
    }

    @ScalarFunction("ST_LineFromText")
    @Description("Line from WKT")
    @SqlType(GEOMETRY)
    public static Geometry lineFromText(@SqlType(VARCHAR) Slice text)
    {
        return require(LineString.class, Formats.fromText(text), "ST_LineFromText");
    }

    @ScalarFunction("ST_Polygon")
    @Description("Polygon from WKT")
    @SqlType(GEOMETRY)
    public static Geometry polygon(@SqlType(VARCHAR) Slice text)
    {
        return require(Polygon.class, Formats.fromText(text), "ST_Polygon");
    }

    @ScalarFunction("ST_Collect")
    @Description("Multi-geometry or collection of the geometries that are not NULL")
    @SqlType(GEOMETRY)
    public static Geometry collect(@SqlType("array(" + GEOMETRY + ")") Block geometries)
    {
        List<Geometry> parts = new ArrayList<>();
        Geometry labelled = GEOMETRY_FACTORY.createPoint();
        for (int position = 0; position < geometries.getPositionCount(); position++) {
            if (!geometries.isNull(position)) {
                parts.add(JtsGeometrySerde.deserialize(VarbinaryType.VARBINARY.getSlice(geometries, position)));
                labelled.setSRID(validateAndGetSrid(labelled, parts.getLast()));
            }
        }
        return withSrid(multi(GEOMETRY_FACTORY.buildGeometry(parts)), labelled.getSRID());
    }

    @ScalarFunction("ST_Multi")
    @Description("The geometry as a multi-geometry")
    @SqlType(GEOMETRY)
    public static Geometry multi(@SqlType(GEOMETRY) Geometry geometry)
    {
        return withSrid(switch (geometry.copy()) {
            case Point point -> GEOMETRY_FACTORY.createMultiPoint(point.isEmpty() ? new Point[0] : new Point[] {point});
            case LineString line -> GEOMETRY_FACTORY.createMultiLineString(line.isEmpty() ? new LineString[0] : new LineString[] {line});
            case Polygon polygon -> GEOMETRY_FACTORY.createMultiPolygon(polygon.isEmpty() ? new Polygon[0] : new Polygon[] {polygon});
            case Geometry collection -> collection;
        }, geometry.getSRID());
    }
}
