package io.trinoraster.functions.terrain;

import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlType;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.terrain.Terrain;
import io.trinoraster.functions.RasterType;

import java.util.OptionalDouble;

import static io.trino.spi.type.StandardTypes.BIGINT;
import static io.trino.spi.type.StandardTypes.DOUBLE;
import static io.trino.spi.type.StandardTypes.VARCHAR;
import static io.trinoraster.functions.CoreCalls.call;

public final class TerrainFunctions
{
    private static final Slice DEFAULT_UNIT = Slices.utf8Slice("degrees");
    private static final double DEFAULT_AZIMUTH = 315;
    private static final double DEFAULT_ALTITUDE = 45;

    private TerrainFunctions() {}

    @ScalarFunction("RS_Slope")
    @Description("Slope of band 1 in degrees")
    @SqlType(RasterType.NAME)
    public static Raster slope(@SqlType(RasterType.NAME) Raster raster)
    {
        return slope(raster, 1);
    }

    @ScalarFunction("RS_Slope")
    @Description("Slope of a band in degrees")
    @SqlType(RasterType.NAME)
    public static Raster slope(@SqlType(RasterType.NAME) Raster raster, @SqlType(BIGINT) long band)
    {
        return slope(raster, band, DEFAULT_UNIT);
    }

    @ScalarFunction("RS_Slope")
    @Description("Slope of a band in degrees or percent")
    @SqlType(RasterType.NAME)
    public static Raster slope(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(BIGINT) long band,
            @SqlType(VARCHAR) Slice unit)
    {
        return call(() -> Terrain.slope(raster, band, Terrain.SlopeUnit.parse(unit.toStringUtf8()), OptionalDouble.empty()));
    }

    @ScalarFunction("RS_Slope")
    @Description("Slope of a band in degrees or percent, with heights multiplied by a factor")
    @SqlType(RasterType.NAME)
    public static Raster slope(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(BIGINT) long band,
            @SqlType(VARCHAR) Slice unit,
            @SqlType(DOUBLE) double heightFactor)
    {
        return call(() -> Terrain.slope(raster, band, Terrain.SlopeUnit.parse(unit.toStringUtf8()), OptionalDouble.of(heightFactor)));
    }

    @ScalarFunction("RS_Aspect")
    @Description("Compass direction in which band 1 falls, in degrees")
    @SqlType(RasterType.NAME)
    public static Raster aspect(@SqlType(RasterType.NAME) Raster raster)
    {
        return aspect(raster, 1);
    }

    @ScalarFunction("RS_Aspect")
    @Description("Compass direction in which a band falls, in degrees")
    @SqlType(RasterType.NAME)
    public static Raster aspect(@SqlType(RasterType.NAME) Raster raster, @SqlType(BIGINT) long band)
    {
        return call(() -> Terrain.aspect(raster, band));
    }

    @ScalarFunction("RS_Hillshade")
    @Description("Shaded relief of band 1, lit from the north-west at 45 degrees")
    @SqlType(RasterType.NAME)
    public static Raster hillshade(@SqlType(RasterType.NAME) Raster raster)
    {
        return hillshade(raster, 1);
    }

    @ScalarFunction("RS_Hillshade")
    @Description("Shaded relief of a band, lit from the north-west at 45 degrees")
    @SqlType(RasterType.NAME)
    public static Raster hillshade(@SqlType(RasterType.NAME) Raster raster, @SqlType(BIGINT) long band)
    {
        return hillshade(raster, band, DEFAULT_AZIMUTH, DEFAULT_ALTITUDE);
    }

    @ScalarFunction("RS_Hillshade")
    @Description("Shaded relief of a band, lit from an azimuth and altitude in degrees")
    @SqlType(RasterType.NAME)
    public static Raster hillshade(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(BIGINT) long band,
            @SqlType(DOUBLE) double azimuth,
            @SqlType(DOUBLE) double altitude)
    {
        return call(() -> Terrain.hillshade(raster, band, azimuth, altitude, OptionalDouble.empty()));
    }

    @ScalarFunction("RS_Hillshade")
    @Description("Shaded relief of a band, lit from an azimuth and altitude, with heights multiplied by a factor")
    @SqlType(RasterType.NAME)
    public static Raster hillshade(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(BIGINT) long band,
            @SqlType(DOUBLE) double azimuth,
            @SqlType(DOUBLE) double altitude,
            @SqlType(DOUBLE) double heightFactor)
    {
        return call(() -> Terrain.hillshade(raster, band, azimuth, altitude, OptionalDouble.of(heightFactor)));
    }
}
