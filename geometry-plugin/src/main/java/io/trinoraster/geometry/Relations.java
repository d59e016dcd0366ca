package io.trinoraster.geometry;

import io.airlift.slice.Slice;
import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlNullable;
import io.trino.spi.function.SqlType;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.operation.relateng.RelateNG;
import org.locationtech.jts.operation.relateng.RelatePredicate;
import org.locationtech.jts.operation.relateng.TopologyPredicate;

import static io.trino.geospatial.serde.JtsGeometrySerde.validateAndGetSrid;
import static io.trino.spi.type.StandardTypes.BOOLEAN;
import static io.trino.spi.type.StandardTypes.DOUBLE;
import static io.trino.spi.type.StandardTypes.GEOMETRY;
import static io.trino.spi.type.StandardTypes.VARCHAR;
import static io.trinoraster.geometry.Arguments.compute;

public final class Relations
{
    private Relations() {}

    @ScalarFunction("ST_Contains")
    @Description("Whether the right geometry lies in the left one, and their interiors meet")
    @SqlType(BOOLEAN)
    public static boolean contains(@SqlType(GEOMETRY) Geometry left, @SqlType(GEOMETRY) Geometry right)
    {
        return holds(left, right, RelatePredicate.contains());
    }

    @ScalarFunction("ST_Crosses")
    @Description("Whether the geometries share some interior points but not all")
    @SqlType(BOOLEAN)
    public static boolean crosses(@SqlType(GEOMETRY) Geometry left, @SqlType(GEOMETRY) Geometry right)
    {
        return holds(left, right, RelatePredicate.crosses());
    }

    @ScalarFunction("ST_Disjoint")
    @Description("Whether the geometries share no point")
    @SqlType(BOOLEAN)
    public static boolean disjoint(@SqlType(GEOMETRY) Geometry left, @SqlType(GEOMETRY) Geometry right)
    {
        return holds(left, right, RelatePredicate.disjoint());
    }

    @ScalarFunction("ST_Equals")
    @Description("Whether the geometries cover the same points")
    @SqlType(BOOLEAN)
    public static boolean equalsTopologically(@SqlType(GEOMETRY) Geometry left, @SqlType(GEOMETRY) Geometry right)
    {
        return holds(left, right, RelatePredicate.equalsTopo());
    }

    @ScalarFunction("ST_Intersects")
    @Description("Whether the geometries share a point")
    @SqlType(BOOLEAN)
    public static boolean intersects(@SqlType(GEOMETRY) Geometry left, @SqlType(GEOMETRY) Geometry right)
    {
        return holds(left, right, RelatePredicate.intersects());
    }

    @ScalarFunction("ST_Overlaps")
    @Description("Whether geometries of one dimension share some of their interiors, and neither holds the other")
    @SqlType(BOOLEAN)
    public static boolean overlaps(@SqlType(GEOMETRY) Geometry left, @SqlType(GEOMETRY) Geometry right)
    {
        return holds(left, right, RelatePredicate.overlaps());
    }

    @ScalarFunction("ST_Touches")
    @Description("Whether the geometries meet only at their boundaries")
    @SqlType(BOOLEAN)
    public static boolean touches(@SqlType(GEOMETRY) Geometry left, @SqlType(GEOMETRY) Geometry right)
    {
        return holds(left, right, RelatePredicate.touches());
    }

    @ScalarFunction("ST_Within")
    @Description("Whether the left geometry lies in the right one, and their interiors meet")
    @SqlType(BOOLEAN)
    public static boolean within(@SqlType(GEOMETRY) Geometry left, @SqlType(GEOMETRY) Geometry right)
    {
        return holds(left, right, RelatePredicate.within());
    }

    @ScalarFunction("ST_Relate")
    @Description("Whether the geometries match a DE-9IM pattern")
    @SqlType(BOOLEAN)
    public static boolean relate(@SqlType(GEOMETRY) Geometry left, @SqlType(GEOMETRY) Geometry right, @SqlType(VARCHAR) Slice pattern)
    {
        return holds(left, right, compute(() -> RelatePredicate.matches(pattern.toStringUtf8())));
    }

    @ScalarFunction("ST_Distance")
    @Description("Shortest distance in the plane, in the units of the coordinates")
    @SqlNullable
    @SqlType(DOUBLE)
    public static Double distance(@SqlType(GEOMETRY) Geometry left, @SqlType(GEOMETRY) Geometry right)
    {
        validateAndGetSrid(left, right);
        return left.isEmpty() || right.isEmpty() ? null : left.distance(right);
    }

    private static boolean holds(Geometry left, Geometry right, TopologyPredicate predicate)
    {
        validateAndGetSrid(left, right);
        return compute(() -> RelateNG.relate(left, right, predicate));
    }
}
