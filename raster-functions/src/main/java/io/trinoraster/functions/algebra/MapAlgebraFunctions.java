package io.trinoraster.functions.algebra;

import com.google.common.collect.ImmutableList;
import io.airlift.slice.Slice;
import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlNullable;
import io.trino.spi.function.SqlType;
import io.trinoraster.core.algebra.MapAlgebra;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Raster;
import io.trinoraster.functions.RasterType;

import java.util.List;

import static io.trino.spi.type.StandardTypes.BIGINT;
import static io.trino.spi.type.StandardTypes.DOUBLE;
import static io.trino.spi.type.StandardTypes.VARCHAR;
import static io.trinoraster.functions.CoreCalls.call;
import static io.trinoraster.functions.SqlValues.toOptional;

public final class MapAlgebraFunctions
{
    private MapAlgebraFunctions() {}

    @ScalarFunction("RS_MapAlgebra")
    @Description("Computes a raster with a Jiffle script that reads rast and assigns out")
    @SqlType(RasterType.NAME)
    public static Raster mapAlgebra(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlNullable @SqlType(VARCHAR) Slice type,
            @SqlType(VARCHAR) Slice script)
    {
        return mapAlgebra(raster, type, script, null);
    }

    @ScalarFunction("RS_MapAlgebra")
    @Description("Computes a raster with a Jiffle script, and stores null results as the nodata value")
    @SqlType(RasterType.NAME)
    public static Raster mapAlgebra(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlNullable @SqlType(VARCHAR) Slice type,
            @SqlType(VARCHAR) Slice script,
            @SqlNullable @SqlType(DOUBLE) Double noData)
    {
        return mapAlgebra(raster, type, script, noData, 1);
    }

    @ScalarFunction("RS_MapAlgebra")
    @Description("Computes a raster of several bands with a Jiffle script that assigns out[0], out[1] and so on")
    @SqlType(RasterType.NAME)
    public static Raster mapAlgebra(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlNullable @SqlType(VARCHAR) Slice type,
            @SqlType(VARCHAR) Slice script,
            @SqlNullable @SqlType(DOUBLE) Double noData,
            @SqlType(BIGINT) long bandCount)
    {
        return runScript(ImmutableList.of(raster), type, script, noData, bandCount);
    }

    // With two bare NULLs the call above would fit the next overload too, and Trino would refuse it as ambiguous
    @ScalarFunction(value = "RS_MapAlgebra", hidden = true)
    @Description("Computes a raster of several bands, in the input's type and without a nodata value")
    @SqlType(RasterType.NAME)
    public static Raster mapAlgebraWithNulls(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlNullable @SqlType("unknown") Boolean type,
            @SqlType(VARCHAR) Slice script,
            @SqlNullable @SqlType("unknown") Boolean noData,
            @SqlType(BIGINT) long bandCount)
    {
        return runScript(ImmutableList.of(raster), null, script, null, bandCount);
    }

    // The same for a call without numBands
    @ScalarFunction(value = "RS_MapAlgebra", hidden = true)
    @Description("Computes a raster in the input's type and without a nodata value")
    @SqlType(RasterType.NAME)
    public static Raster mapAlgebraWithNulls(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlNullable @SqlType("unknown") Boolean type,
            @SqlType(VARCHAR) Slice script,
            @SqlNullable @SqlType("unknown") Boolean noData)
    {
        return mapAlgebraWithNulls(raster, type, script, noData, 1);
    }

    @ScalarFunction("RS_MapAlgebra")
    @Description("Computes a raster from two on the same grid, with a Jiffle script that reads rast0 and rast1")
    @SqlType(RasterType.NAME)
    public static Raster mapAlgebra(
            @SqlType(RasterType.NAME) Raster first,
            @SqlType(RasterType.NAME) Raster second,
            @SqlNullable @SqlType(VARCHAR) Slice type,
            @SqlType(VARCHAR) Slice script)
    {
        return mapAlgebra(first, second, type, script, null, 1);
    }

    @ScalarFunction("RS_MapAlgebra")
    @Description("Computes a raster from two on the same grid, and stores null results as the nodata value")
    @SqlType(RasterType.NAME)
    public static Raster mapAlgebra(
            @SqlType(RasterType.NAME) Raster first,
            @SqlType(RasterType.NAME) Raster second,
            @SqlNullable @SqlType(VARCHAR) Slice type,
            @SqlType(VARCHAR) Slice script,
            @SqlNullable @SqlType(DOUBLE) Double noData)
    {
        return mapAlgebra(first, second, type, script, noData, 1);
    }

    @ScalarFunction("RS_MapAlgebra")
    @Description("Computes a raster of several bands from two on the same grid, with a Jiffle script")
    @SqlType(RasterType.NAME)
    public static Raster mapAlgebra(
            @SqlType(RasterType.NAME) Raster first,
            @SqlType(RasterType.NAME) Raster second,
            @SqlNullable @SqlType(VARCHAR) Slice type,
            @SqlType(VARCHAR) Slice script,
            @SqlNullable @SqlType(DOUBLE) Double noData,
            @SqlType(BIGINT) long bandCount)
    {
        return runScript(ImmutableList.of(first, second), type, script, noData, bandCount);
    }

    private static Raster runScript(List<Raster> rasters, Slice type, Slice script, Double noData, long bandCount)
    {
        return call(() -> MapAlgebra.run(
                rasters,
                type == null ? rasters.getFirst().pixelType() : PixelType.parse(type.toStringUtf8()),
                script.toStringUtf8(),
                toOptional(noData),
                bandCount));
    }
}
