package io.trinoraster.functions.spatial;

import io.trino.spi.block.Block;
import io.trino.spi.function.BlockIndex;
import io.trino.spi.function.BlockPosition;
import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlNullable;
import io.trino.spi.function.SqlType;
import io.trinoraster.core.model.Raster;
import io.trinoraster.functions.RasterType;
import org.locationtech.jts.geom.Geometry;

import static io.trino.spi.type.StandardTypes.BOOLEAN;
import static io.trino.spi.type.StandardTypes.GEOMETRY;

/**
 * Each overload is a class, because only those can keep state between rows.
 */
public final class IntersectsFunctions
{
    private IntersectsFunctions() {}

    @ScalarFunction("RS_Intersects")
    @Description("Whether the raster and the geometry share a point")
    public static final class RasterGeometry
            extends ContactComparison
    {
        public RasterGeometry()
        {
            super(Operand.Kind.RASTER, Operand.Kind.GEOMETRY);
        }

        @SqlNullable
        @SqlType(BOOLEAN)
        public Boolean values(@SqlNullable @SqlType(RasterType.NAME) Raster left, @SqlNullable @SqlType(GEOMETRY) Geometry right)
        {
            return test(INTERSECTS, left, right);
        }

        @SqlNullable
        @SqlType(BOOLEAN)
        public Boolean blocks(
                @SqlNullable @BlockPosition @SqlType(value = RasterType.NAME, nativeContainerType = Raster.class) Block left,
                @BlockIndex int leftPosition,
                @SqlNullable @BlockPosition @SqlType(value = GEOMETRY, nativeContainerType = Geometry.class) Block right,
                @BlockIndex int rightPosition)
        {
            return test(INTERSECTS, left, leftPosition, right, rightPosition);
        }
    }

    @ScalarFunction("RS_Intersects")
    @Description("Whether the geometry and the raster share a point")
    public static final class GeometryRaster
            extends ContactComparison
    {
        public GeometryRaster()
        {
            super(Operand.Kind.GEOMETRY, Operand.Kind.RASTER);
        }

        @SqlNullable
        @SqlType(BOOLEAN)
        public Boolean values(@SqlNullable @SqlType(GEOMETRY) Geometry left, @SqlNullable @SqlType(RasterType.NAME) Raster right)
        {
            return test(INTERSECTS, left, right);
        }

        @SqlNullable
        @SqlType(BOOLEAN)
        public Boolean blocks(
                @SqlNullable @BlockPosition @SqlType(value = GEOMETRY, nativeContainerType = Geometry.class) Block left,
                @BlockIndex int leftPosition,
                @SqlNullable @BlockPosition @SqlType(value = RasterType.NAME, nativeContainerType = Raster.class) Block right,
                @BlockIndex int rightPosition)
        {
            return test(INTERSECTS, left, leftPosition, right, rightPosition);
        }
    }

    @ScalarFunction("RS_Intersects")
    @Description("Whether the first raster and the second raster share a point")
    public static final class RasterRaster
            extends ContactComparison
    {
        public RasterRaster()
        {
            super(Operand.Kind.RASTER, Operand.Kind.RASTER);
        }

        @SqlNullable
        @SqlType(BOOLEAN)
        public Boolean values(@SqlNullable @SqlType(RasterType.NAME) Raster left, @SqlNullable @SqlType(RasterType.NAME) Raster right)
        {
            return test(INTERSECTS, left, right);
        }

        @SqlNullable
        @SqlType(BOOLEAN)
        public Boolean blocks(
                @SqlNullable @BlockPosition @SqlType(value = RasterType.NAME, nativeContainerType = Raster.class) Block left,
                @BlockIndex int leftPosition,
                @SqlNullable @BlockPosition @SqlType(value = RasterType.NAME, nativeContainerType = Raster.class) Block right,
                @BlockIndex int rightPosition)
        {
            return test(INTERSECTS, left, leftPosition, right, rightPosition);
        }
    }
}
