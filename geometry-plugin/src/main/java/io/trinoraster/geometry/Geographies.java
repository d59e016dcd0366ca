package io.trinoraster.geometry;

import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlNullable;
import io.trino.spi.function.SqlType;
import net.sf.geographiclib.Geodesic;
import org.locationtech.jts.geom.CoordinateFilter;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Point;

import static io.trino.spi.type.StandardTypes.DOUBLE;
import static io.trino.spi.type.StandardTypes.GEOMETRY;
import static io.trino.spi.type.StandardTypes.SPHERICAL_GEOGRAPHY;
import static io.trinoraster.geometry.Arguments.badArgument;
import static io.trinoraster.geometry.Arguments.require;
import static io.trinoraster.geometry.Arguments.withSrid;
import static java.lang.Double.NaN;

/**
 * Longitude and latitude on a sphere.
 */
public final class Geographies
{
    private static final double EARTH_RADIUS_METRES = 6_371_010;

    private Geographies() {}

    @ScalarFunction("to_spherical_geography")
    @Description("The geometry as longitudes and latitudes on a sphere")
    @SqlType(SPHERICAL_GEOGRAPHY)
    public static Geometry toGeography(@SqlType(GEOMETRY) Geometry geometry)
    {
        if (!geometry.isEmpty() && !new Envelope(-180, 180, -90, 90).covers(geometry.getEnvelopeInternal())) {
            throw badArgument("Longitudes must be between -180 and 180 and latitudes between -90 and 90, not within %s", geometry.getEnvelopeInternal());
        }
        Geometry geography = geometry.copy();
        geography.apply((CoordinateFilter) vertex -> vertex.z = NaN);
        return withSrid(geography, 0);
    }

    @ScalarFunction("to_geometry")
    @Description("The geography as a geometry in the plane")
    @SqlType(GEOMETRY)
    public static Geometry toGeometry(@SqlType(SPHERICAL_GEOGRAPHY) Geometry geography)
    {
        return geography;
    }

    @ScalarFunction("ST_Distance")
    @Description("Great-circle distance between two points, in metres")
    @SqlNullable
    @SqlType(DOUBLE)
    public static Double distance(@SqlType(SPHERICAL_GEOGRAPHY) Geometry left, @SqlType(SPHERICAL_GEOGRAPHY) Geometry right)
    {
        if (left.isEmpty() || right.isEmpty()) {
            return null;
        }
        Point from = require(Point.class, left, "ST_Distance");
        Point to = require(Point.class, right, "ST_Distance");
        return new Geodesic(EARTH_RADIUS_METRES, 0).Inverse(from.getY(), from.getX(), to.getY(), to.getX()).s12;
    }
}
