package io.trinoraster.functions.editing;

import com.google.common.collect.ImmutableList;
import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlType;
import io.trinoraster.core.editing.BandEdits;
import io.trinoraster.core.model.Raster;
import io.trinoraster.functions.RasterType;

import static io.trinoraster.functions.CoreCalls.call;

public final class StackFunctions
{
    private StackFunctions() {}

    @ScalarFunction(value = "RS_Stack", alias = "RS_Union")
    @Description("All bands of two rasters on the same grid, in one raster")
    @SqlType(RasterType.NAME)
    public static Raster stack(@SqlType(RasterType.NAME) Raster first, @SqlType(RasterType.NAME) Raster second)
    {
        return call(() -> BandEdits.stack(ImmutableList.of(first, second)));
    }

    @ScalarFunction(value = "RS_Stack", alias = "RS_Union")
    @Description("All bands of three rasters on the same grid, in one raster")
    @SqlType(RasterType.NAME)
    public static Raster stack(
            @SqlType(RasterType.NAME) Raster first,
            @SqlType(RasterType.NAME) Raster second,
            @SqlType(RasterType.NAME) Raster third)
    {
        return call(() -> BandEdits.stack(ImmutableList.of(first, second, third)));
    }

    @ScalarFunction(value = "RS_Stack", alias = "RS_Union")
    @Description("All bands of four rasters on the same grid, in one raster")
    @SqlType(RasterType.NAME)
    public static Raster stack(
            @SqlType(RasterType.NAME) Raster first,
            @SqlType(RasterType.NAME) Raster second,
            @SqlType(RasterType.NAME) Raster third,
            @SqlType(RasterType.NAME) Raster fourth)
    {
        return call(() -> BandEdits.stack(ImmutableList.of(first, second, third, fourth)));
    }

    @ScalarFunction(value = "RS_Stack", alias = "RS_Union")
    @Description("All bands of five rasters on the same grid, in one raster")
    @SqlType(RasterType.NAME)
    public static Raster stack(
            @SqlType(RasterType.NAME) Raster first,
            @SqlType(RasterType.NAME) Raster second,
            @SqlType(RasterType.NAME) Raster third,
            @SqlType(RasterType.NAME) Raster fourth,
            @SqlType(RasterType.NAME) Raster fifth)
    {
        return call(() -> BandEdits.stack(ImmutableList.of(first, second, third, fourth, fifth)));
    }

    @ScalarFunction(value = "RS_Stack", alias = "RS_Union")
    @Description("All bands of six rasters on the same grid, in one raster")
    @SqlType(RasterType.NAME)
    public static Raster stack(
            @SqlType(RasterType.NAME) Raster first,
            @SqlType(RasterType.NAME) Raster second,
            @SqlType(RasterType.NAME) Raster third,
            @SqlType(RasterType.NAME) Raster fourth,
            @SqlType(RasterType.NAME) Raster fifth,
            @SqlType(RasterType.NAME) Raster sixth)
    {
        return call(() -> BandEdits.stack(ImmutableList.of(first, second, third, fourth, fifth, sixth)));
    }

    @ScalarFunction(value = "RS_Stack", alias = "RS_Union")
    @Description("All bands of seven rasters on the same grid, in one raster")
    @SqlType(RasterType.NAME)
    public static Raster stack(
            @SqlType(RasterType.NAME) Raster first,
            @SqlType(RasterType.NAME) Raster second,
            @SqlType(RasterType.NAME) Raster third,
            @SqlType(RasterType.NAME) Raster fourth,
            @SqlType(RasterType.NAME) Raster fifth,
            @SqlType(RasterType.NAME) Raster sixth,
            @SqlType(RasterType.NAME) Raster seventh)
    {
        return call(() -> BandEdits.stack(ImmutableList.of(first, second, third, fourth, fifth, sixth, seventh)));
    }
}
