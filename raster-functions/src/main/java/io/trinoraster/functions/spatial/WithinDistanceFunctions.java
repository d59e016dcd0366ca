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
import static io.trino.spi.type.StandardTypes.DOUBLE;
import static io.trino.spi.type.StandardTypes.GEOMETRY;

/**
 * Each overload is a class, because only those can keep state between rows.
 */
public final class WithinDistanceFunctions
{
    private WithinDistanceFunctions() {}

    @ScalarFunction("RS_DWithin")
    @Description("Whether the raster and the geometry are within a distance in metres")
    public static final class RasterGeometry
            extends DistanceComparison
    {
        public RasterGeometry()
        {
            super(Operand.Kind.RASTER, Operand.Kind.GEOMETRY);
        }

        @SqlNullable
        @SqlType(BOOLEAN)
        public Boolean values(@SqlNullable @SqlType(RasterType.NAME) Raster left, @SqlNullable @SqlType(GEOMETRY) Geometry right, @SqlType(DOUBLE) double metres)
        {
            return isNear(left, right, metres);
        }

        @SqlNullable
        @SqlType(BOOLEAN)
        public Boolean blocks(
                @SqlNullable @BlockPosition @SqlType(value = RasterType.NAME, nativeContainerType = Raster.class) Block left,
                @BlockIndex int leftPosition,
                @SqlNullable @BlockPosition @SqlType(value = GEOMETRY, nativeContainerType = Geometry.class) Block right,
                @BlockIndex int rightPosition,
                @SqlType(DOUBLE) double metres)
        {
            return isNear(left, leftPosition, right, rightPosition, metres);
        }
    }

    @ScalarFunction("RS_DWithin")
    @Description("Whether the geometry and the raster are within a distance in metres")
    public static final class GeometryRaster
            extends DistanceComparison
    {
        public GeometryRaster()
        {
            super(Operand.Kind.GEOMETRY, Operand.Kind.RASTER);
        }

        @SqlNullable
        @SqlType(BOOLEAN)
        public Boolean values(@SqlNullable @SqlType(GEOMETRY) Geometry left, @SqlNullable @SqlType(RasterType.NAME) Raster right, @SqlType(DOUBLE) double metres)
        {
            return isNear(left, right, metres);
        }

        @SqlNullable
        @SqlType(BOOLEAN)
        public Boolean blocks(
                @SqlNullable @BlockPosition @SqlType(value = GEOMETRY, nativeContainerType = Geometry.class) Block left,
                @BlockIndex int leftPosition,
                @SqlNullable @BlockPosition @SqlType(value = RasterType.NAME, nativeContainerType = Raster.class) Block right,
                @BlockIndex int rightPosition,
                @SqlType(DOUBLE) double metres)
        {
            return isNear(left, leftPosition, right, rightPosition, metres);
        }
    }

    @ScalarFunction("RS_DWithin")
    @Description("Whether the first raster and the second raster are within a distance in metres")
    public static final class RasterRaster
            extends DistanceComparison
    {
        public RasterRaster()
        {
            super(Operand.Kind.RASTER, Operand.Kind.RASTER);
        }

        @SqlNullable
        @SqlType(BOOLEAN)
        public Boolean values(@SqlNullable @SqlType(RasterType.NAME) Raster left, @SqlNullable @SqlType(RasterType.NAME) Raster right, @SqlType(DOUBLE) double metres)
        {
            return isNear(left, right, metres);
        }

        @SqlNullable
        @SqlType(BOOLEAN)
        public Boolean blocks(
                @SqlNullable @BlockPosition @SqlType(value = RasterType.NAME, nativeContainerType = Raster.class) Block left,
                @BlockIndex int leftPosition,
                @SqlNullable @BlockPosition @SqlType(value = RasterType.NAME, nativeContainerType = Raster.class) Block right,
                @BlockIndex int rightPosition,
                @SqlType(DOUBLE) double metres)
        {
            return isNear(left, leftPosition, right, rightPosition, metres);
        }
    }
}
