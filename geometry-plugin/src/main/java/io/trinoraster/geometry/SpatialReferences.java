package io.trinoraster.geometry;

import io.trino.geospatial.serde.JtsGeometrySerde;
import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlType;
import io.trinoraster.core.crs.CrsTransform;
import io.trinoraster.core.model.Crs;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.util.GeometryEditor;

import java.util.Arrays;

import static io.trino.spi.type.StandardTypes.GEOMETRY;
import static io.trino.spi.type.StandardTypes.INTEGER;
import static io.trinoraster.geometry.Arguments.badArgument;
import static io.trinoraster.geometry.Arguments.callCore;
import static io.trinoraster.geometry.Arguments.withSrid;
import static java.lang.Double.isNaN;

public final class SpatialReferences
{
    private SpatialReferences() {}

    @ScalarFunction("ST_SRID")
    @Description("EPSG code of the geometry, or 0")
    @SqlType(INTEGER)
    public static long srid(@SqlType(GEOMETRY) Geometry geometry)
    {
        return geometry.getSRID();
    }

    @ScalarFunction("ST_SetSRID")
    @Description("The same coordinates under another EPSG code")
    @SqlType(GEOMETRY)
    public static Geometry setSrid(@SqlType(GEOMETRY) Geometry geometry, @SqlType(INTEGER) long srid)
    {
        return withSrid(geometry.copy(), srid);
    }

    @ScalarFunction("ST_Transform")
    @Description("The geometry with its vertices moved to another CRS")
    @SqlType(GEOMETRY)
    public static Geometry transform(@SqlType(GEOMETRY) Geometry geometry, @SqlType(INTEGER) long srid)
    {
        if (geometry.getSRID() != srid && JtsGeometrySerde.hasZ(geometry)) {
            throw badArgument("ST_Transform cannot move z coordinates: ST_TransformXY keeps them as they are");
        }
        return transformHorizontally(geometry, srid);
    }

    @ScalarFunction("ST_TransformXY")
    @Description("The geometry with the x and y of its vertices moved to another CRS")
    @SqlType(GEOMETRY)
    public static Geometry transformHorizontally(@SqlType(GEOMETRY) Geometry geometry, @SqlType(INTEGER) long srid)
    {
        if (geometry.getSRID() == 0 || srid == 0) {
            throw badArgument("A transformation needs two EPSG codes, not %s and %s. Give the geometry its own with ST_SetSRID", geometry.getSRID(), srid);
        }
        Geometry moved = setSrid(geometry, srid);
        CrsTransform transform = callCore(() -> CrsTransform.between(Crs.ofSrid(geometry.getSRID()), Crs.ofSrid(moved.getSRID())));
        return withSrid(new GeometryEditor().edit(moved, new GeometryEditor.CoordinateOperation()
        {
            @Override
            public Coordinate[] edit(Coordinate[] vertices, Geometry part)
            {
                return Arrays.stream(vertices).map(vertex -> move(vertex, transform, srid)).toArray(Coordinate[]::new);
            }
        }), srid);
    }

    private static Coordinate move(Coordinate vertex, CrsTransform transform, long srid)
    {
        double[] xy = {vertex.x, vertex.y};
        transform.transform(xy, 1);
        if (isNaN(xy[0])) {
            throw badArgument("The point (%s, %s) has no place in EPSG:%s", vertex.x, vertex.y, srid);
        }
        return new Coordinate(xy[0], xy[1], vertex.getZ());
    }
}
