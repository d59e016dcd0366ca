package io.trinoraster.geometry;

import io.trino.spi.block.Block;
import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlNullable;
import io.trino.spi.function.SqlType;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.operation.overlayng.OverlayNG;
import org.locationtech.jts.operation.overlayng.OverlayNGRobust;
import org.locationtech.jts.simplify.TopologyPreservingSimplifier;

import static io.trino.geospatial.serde.JtsGeometrySerde.validateAndGetSrid;
import static io.trino.spi.type.StandardTypes.DOUBLE;
import static io.trino.spi.type.StandardTypes.GEOMETRY;
import static io.trinoraster.geometry.Arguments.GEOMETRY_FACTORY;
import static io.trinoraster.geometry.Arguments.badArgument;
import static io.trinoraster.geometry.Arguments.compute;
import static io.trinoraster.geometry.Arguments.derive;
import static io.trinoraster.geometry.Arguments.require;
import static io.trinoraster.geometry.Arguments.withSrid;
import static java.lang.Double.isFinite;

/**
 * Geometries computed from geometries.
 */
public final class Operations
{
    private Operations() {}

    @ScalarFunction("ST_Boundary")
    @Description("Boundary of the geometry")
    @SqlType(GEOMETRY)
    public static Geometry boundary(@SqlType(GEOMETRY) Geometry geometry)
    {
        return derive(geometry, Geometry::getBoundary);
    }

    @ScalarFunction("ST_Buffer")
    @Description("All points within a distance, in the units of the coordinates")
    @SqlNullable
    @SqlType(GEOMETRY)
    public static Geometry buffer(@SqlType(GEOMETRY) Geometry geometry, @SqlType(DOUBLE) double distance)
    {
        checkDistance(distance);
        if (distance == 0) {
            return geometry;
        }
        return geometry.isEmpty() ? null : derive(geometry, source -> source.buffer(distance));
    }

    @ScalarFunction("ST_Centroid")
    @Description("Centre of mass")
    @SqlType(GEOMETRY)
    public static Geometry centroid(@SqlType(GEOMETRY) Geometry geometry)
    {
        return derive(geometry, Geometry::getCentroid);
    }

    @ScalarFunction("ST_ConvexHull")
    @Description("Smallest convex geometry that holds the geometry")
    @SqlType(GEOMETRY)
    public static Geometry convexHull(@SqlType(GEOMETRY) Geometry geometry)
    {
        return derive(geometry, Geometry::convexHull);
    }

    @ScalarFunction("ST_Envelope")
    @Description("Bounding rectangle")
    @SqlType(GEOMETRY)
    public static Geometry envelope(@SqlType(GEOMETRY) Geometry geometry)
    {
        return derive(geometry, Geometry::getEnvelope);
    }

    @ScalarFunction("ST_ExteriorRing")
    @Description("Outer ring of a polygon")
    @SqlNullable
    @SqlType(GEOMETRY)
    public static Geometry exteriorRing(@SqlType(GEOMETRY) Geometry geometry)
    {
        Polygon polygon = require(Polygon.class, geometry, "ST_ExteriorRing");
        return polygon.isEmpty() ? null : derive(polygon, _ -> GEOMETRY_FACTORY.createLineString(polygon.getExteriorRing().getCoordinateSequence()));
    }

    @ScalarFunction("ST_PointOnSurface")
    @Description("A point that lies in the geometry")
    @SqlNullable
    @SqlType(GEOMETRY)
    public static Geometry pointOnSurface(@SqlType(GEOMETRY) Geometry geometry)
    {
        return geometry.isEmpty() ? null : derive(geometry, Geometry::getInteriorPoint);
    }

    @ScalarFunction("ST_Normalize")
    @Description("The geometry with its rings and parts in a canonical order")
    @SqlType(GEOMETRY)
    public static Geometry normalize(@SqlType(GEOMETRY) Geometry geometry)
    {
        return derive(geometry, Geometry::norm);
    }

    @ScalarFunction("simplify_geometry")
    @Description("The geometry with fewer vertices, within a distance of it")
    @SqlType(GEOMETRY)
    public static Geometry simplify(@SqlType(GEOMETRY) Geometry geometry, @SqlType(DOUBLE) double distance)
    {
        checkDistance(distance);
        return derive(geometry, source -> TopologyPreservingSimplifier.simplify(source, distance));
    }

    @ScalarFunction("ST_Difference")
    @Description("The points of the left geometry that are not in the right one")
    @SqlType(GEOMETRY)
    public static Geometry difference(@SqlType(GEOMETRY) Geometry left, @SqlType(GEOMETRY) Geometry right)
    {
        return overlay(left, right, OverlayNG.DIFFERENCE);
    }

    @ScalarFunction("ST_Intersection")
    @Description("The points that are in both geometries")
    @SqlType(GEOMETRY)
    public static Geometry intersection(@SqlType(GEOMETRY) Geometry left, @SqlType(GEOMETRY) Geometry right)
    {
        return overlay(left, right, OverlayNG.INTERSECTION);
    }

    @ScalarFunction("ST_SymDifference")
    @Description("The points that are in exactly one of the geometries")
    @SqlType(GEOMETRY)
    public static Geometry symDifference(@SqlType(GEOMETRY) Geometry left, @SqlType(GEOMETRY) Geometry right)
    {
        return overlay(left, right, OverlayNG.SYMDIFFERENCE);
    }

    @ScalarFunction("ST_Union")
    @Description("The points that are in either geometry")
    @SqlType(GEOMETRY)
    public static Geometry union(@SqlType(GEOMETRY) Geometry left, @SqlType(GEOMETRY) Geometry right)
    {
        return withSrid(merge(GEOMETRY_FACTORY.createGeometryCollection(new Geometry[] {left, right})), validateAndGetSrid(left, right));
    }

    @ScalarFunction("geometry_union")
    @Description("The points that are in any of the geometries")
    @SqlNullable
    @SqlType(GEOMETRY)
    public static Geometry union(@SqlType("array(" + GEOMETRY + ")") Block geometries)
    {
        Geometry all = Constructors.collect(geometries);
        return all.getNumGeometries() == 0 ? null : withSrid(merge(all), all.getSRID());
    }

    private static Geometry merge(Geometry collection)
    {
        return compute(() -> OverlayNGRobust.union(collection.copy()));
    }

    private static Geometry overlay(Geometry left, Geometry right, int operation)
    {
        int srid = validateAndGetSrid(left, right);
        return withSrid(compute(() -> OverlayNGRobust.overlay(left, right, operation)), srid);
    }

    private static void checkDistance(double distance)
    {
        if (!(distance >= 0 && isFinite(distance))) {
            throw badArgument("A distance must be finite and not negative, not %s", distance);
        }
    }
}
