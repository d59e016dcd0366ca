package io.trinoraster.functions.editing;

import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlNullable;
import io.trino.spi.function.SqlType;
import io.trinoraster.core.editing.Interpolation;
import io.trinoraster.core.model.Raster;
import io.trinoraster.functions.RasterType;

import static io.trino.spi.type.StandardTypes.BIGINT;
import static io.trino.spi.type.StandardTypes.DOUBLE;
import static io.trino.spi.type.StandardTypes.VARCHAR;
import static io.trinoraster.functions.CoreCalls.call;
import static io.trinoraster.functions.SqlValues.toOptional;

public final class InterpolateFunctions
{
    private static final double DEFAULT_POWER = 2;
    private static final Slice DEFAULT_MODE = Slices.utf8Slice("Fixed");

    private InterpolateFunctions() {}

    @ScalarFunction("RS_Interpolate")
    @Description("Fills invalid pixels from all valid ones, weighted by inverse squared distance")
    @SqlType(RasterType.NAME)
    public static Raster interpolate(@SqlType(RasterType.NAME) Raster raster)
    {
        return interpolate(raster, DEFAULT_POWER);
    }

    @ScalarFunction("RS_Interpolate")
    @Description("Fills invalid pixels from all valid ones, weighted by an inverse power of distance")
    @SqlType(RasterType.NAME)
    public static Raster interpolate(@SqlType(RasterType.NAME) Raster raster, @SqlType(DOUBLE) double power)
    {
        return interpolate(raster, power, DEFAULT_MODE);
    }

    @ScalarFunction("RS_Interpolate")
    @Description("Fills invalid pixels from all valid ones (Fixed) or the 12 nearest (Variable)")
    @SqlType(RasterType.NAME)
    public static Raster interpolate(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(DOUBLE) double power,
            @SqlType(VARCHAR) Slice mode)
    {
        return interpolate(raster, power, mode, null);
    }

    @ScalarFunction("RS_Interpolate")
    @Description("Fills invalid pixels from those within a radius (Fixed) or a number of nearest ones (Variable)")
    @SqlType(RasterType.NAME)
    public static Raster interpolate(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(DOUBLE) double power,
            @SqlType(VARCHAR) Slice mode,
            @SqlNullable @SqlType(DOUBLE) Double pointsOrRadius)
    {
        return interpolate(raster, power, mode, pointsOrRadius, null);
    }

    @ScalarFunction("RS_Interpolate")
    @Description("Fills invalid pixels, given a radius and the fewest points (Fixed) or the points and the largest radius (Variable)")
    @SqlType(RasterType.NAME)
    public static Raster interpolate(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(DOUBLE) double power,
            @SqlType(VARCHAR) Slice mode,
            @SqlNullable @SqlType(DOUBLE) Double pointsOrRadius,
            @SqlNullable @SqlType(DOUBLE) Double radiusOrPoints)
    {
        return call(() -> Interpolation.of(power, mode.toStringUtf8(), toOptional(pointsOrRadius), toOptional(radiusOrPoints)).fillAllBands(raster));
    }

    @ScalarFunction("RS_Interpolate")
    @Description("Fills the invalid pixels of one band by inverse distance weighting")
    @SqlType(RasterType.NAME)
    public static Raster interpolate(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(DOUBLE) double power,
            @SqlType(VARCHAR) Slice mode,
            @SqlNullable @SqlType(DOUBLE) Double pointsOrRadius,
            @SqlNullable @SqlType(DOUBLE) Double radiusOrPoints,
            @SqlType(BIGINT) long band)
    {
        return call(() -> Interpolation.of(power, mode.toStringUtf8(), toOptional(pointsOrRadius), toOptional(radiusOrPoints)).fillBand(raster, band));
    }
}
