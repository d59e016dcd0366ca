package io.trinoraster.functions.spatial;

import io.trino.spi.block.VariableWidthBlock;
import io.trino.spi.function.BlockIndex;
import io.trino.spi.function.BlockPosition;
import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlNullable;
import io.trino.spi.function.SqlType;
import io.trinoraster.core.Raster;
import io.trinoraster.core.crs.SpatialPredicates;
import io.trinoraster.functions.RasterType;
import io.trinoraster.functions.needs.ReadsHeader;
import org.locationtech.jts.geom.Geometry;

import static io.trino.spi.type.StandardTypes.BOOLEAN;
import static io.trino.spi.type.StandardTypes.GEOMETRY;

/**
 * Each overload is a class, because only those can keep state between rows.
 */
public final class WithinFunctions
{
    private WithinFunctions() {}

    @ScalarFunction("RS_Within")
    @Description("Whether the raster lies within the geometry")
    public static final class RasterGeometry
            extends Comparison
    {
        public RasterGeometry()
        {
            super(Operand.Kind.RASTER, Operand.Kind.GEOMETRY);
        }

        @SqlNullable
        @SqlType(BOOLEAN)
        public Boolean values(@ReadsHeader @SqlType(RasterType.NAME) Raster left, @SqlType(GEOMETRY) Geometry right)
        {
            return test(SpatialPredicates::within, left, right);
        }

        @SqlNullable
        @SqlType(BOOLEAN)
        public Boolean blocks(
                @ReadsHeader @BlockPosition @SqlType(value = RasterType.NAME, nativeContainerType = Raster.class) VariableWidthBlock left,
                @BlockIndex int leftPosition,
                @BlockPosition @SqlType(value = GEOMETRY, nativeContainerType = Geometry.class) VariableWidthBlock right,
                @BlockIndex int rightPosition)
        {
            return test(SpatialPredicates::within, left, leftPosition, right, rightPosition);
        }
    }

    @ScalarFunction("RS_Within")
    @Description("Whether the geometry lies within the raster")
    public static final class GeometryRaster
            extends Comparison
    {
        public GeometryRaster()
        {
            super(Operand.Kind.GEOMETRY, Operand.Kind.RASTER);
        }

        @SqlNullable
        @SqlType(BOOLEAN)
        public Boolean values(@SqlType(GEOMETRY) Geometry left, @ReadsHeader @SqlType(RasterType.NAME) Raster right)
        {
            return test(SpatialPredicates::within, left, right);
        }

        @SqlNullable
        @SqlType(BOOLEAN)
        public Boolean blocks(
                @BlockPosition @SqlType(value = GEOMETRY, nativeContainerType = Geometry.class) VariableWidthBlock left,
                @BlockIndex int leftPosition,
                @ReadsHeader @BlockPosition @SqlType(value = RasterType.NAME, nativeContainerType = Raster.class) VariableWidthBlock right,
                @BlockIndex int rightPosition)
        {
            return test(SpatialPredicates::within, left, leftPosition, right, rightPosition);
        }
    }

    @ScalarFunction("RS_Within")
    @Description("Whether the first raster lies within the second raster")
    public static final class RasterRaster
            extends Comparison
    {
        public RasterRaster()
        {
            super(Operand.Kind.RASTER, Operand.Kind.RASTER);
        }

        @SqlNullable
        @SqlType(BOOLEAN)
        public Boolean values(@ReadsHeader @SqlType(RasterType.NAME) Raster left, @ReadsHeader @SqlType(RasterType.NAME) Raster right)
        {
            return test(SpatialPredicates::within, left, right);
        }

        @SqlNullable
        @SqlType(BOOLEAN)
        public Boolean blocks(
                @ReadsHeader @BlockPosition @SqlType(value = RasterType.NAME, nativeContainerType = Raster.class) VariableWidthBlock left,
                @BlockIndex int leftPosition,
                @ReadsHeader @BlockPosition @SqlType(value = RasterType.NAME, nativeContainerType = Raster.class) VariableWidthBlock right,
                @BlockIndex int rightPosition)
        {
            return test(SpatialPredicates::within, left, leftPosition, right, rightPosition);
        }
    }
}
