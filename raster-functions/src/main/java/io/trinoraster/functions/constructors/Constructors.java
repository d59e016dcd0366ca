package io.trinoraster.functions.constructors;

import io.airlift.slice.Slice;
import io.trino.spi.block.Block;
import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlType;
import io.trino.spi.type.StandardTypes;
import io.trinoraster.core.editing.Rasters;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Raster;
import io.trinoraster.functions.RasterType;

import static io.airlift.slice.Slices.utf8Slice;
import static io.trinoraster.functions.CoreCalls.call;
import static io.trinoraster.functions.SqlValues.toDoubles;
import static io.trinoraster.functions.SqlValues.toInt;

/**
 * RS_MakeEmptyRaster is declared non-deterministic, or the planner would compute whatever is made of it and send those pixels in the plan.
 */
public final class Constructors
{
    private static final Slice DEFAULT_TYPE = utf8Slice("D");

    private Constructors() {}

    @ScalarFunction(value = "RS_MakeEmptyRaster", deterministic = false)
    @Description("A float64 raster of zeros with square pixels and no CRS")
    @SqlType(RasterType.NAME)
    public static Raster makeEmptyRaster(
            @SqlType(StandardTypes.BIGINT) long bandCount,
            @SqlType(StandardTypes.BIGINT) long width,
            @SqlType(StandardTypes.BIGINT) long height,
            @SqlType(StandardTypes.DOUBLE) double upperLeftX,
            @SqlType(StandardTypes.DOUBLE) double upperLeftY,
            @SqlType(StandardTypes.DOUBLE) double cellSize)
    {
        return makeEmptyRaster(bandCount, DEFAULT_TYPE, width, height, upperLeftX, upperLeftY, cellSize);
    }

    @ScalarFunction(value = "RS_MakeEmptyRaster", deterministic = false)
    @Description("A raster of zeros with square pixels and no CRS")
    @SqlType(RasterType.NAME)
    public static Raster makeEmptyRaster(
            @SqlType(StandardTypes.BIGINT) long bandCount,
            @SqlType(StandardTypes.VARCHAR) Slice type,
            @SqlType(StandardTypes.BIGINT) long width,
            @SqlType(StandardTypes.BIGINT) long height,
            @SqlType(StandardTypes.DOUBLE) double upperLeftX,
            @SqlType(StandardTypes.DOUBLE) double upperLeftY,
            @SqlType(StandardTypes.DOUBLE) double cellSize)
    {
        return makeEmptyRaster(bandCount, type, width, height, upperLeftX, upperLeftY, cellSize, -cellSize, 0, 0, 0);
    }

    @ScalarFunction(value = "RS_MakeEmptyRaster", deterministic = false)
    @Description("A float64 raster of zeros on the given grid")
    @SqlType(RasterType.NAME)
    public static Raster makeEmptyRaster(
            @SqlType(StandardTypes.BIGINT) long bandCount,
            @SqlType(StandardTypes.BIGINT) long width,
            @SqlType(StandardTypes.BIGINT) long height,
            @SqlType(StandardTypes.DOUBLE) double upperLeftX,
            @SqlType(StandardTypes.DOUBLE) double upperLeftY,
            @SqlType(StandardTypes.DOUBLE) double scaleX,
            @SqlType(StandardTypes.DOUBLE) double scaleY,
            @SqlType(StandardTypes.DOUBLE) double skewX,
            @SqlType(StandardTypes.DOUBLE) double skewY,
            @SqlType(StandardTypes.BIGINT) long srid)
    {
        return makeEmptyRaster(bandCount, DEFAULT_TYPE, width, height, upperLeftX, upperLeftY, scaleX, scaleY, skewX, skewY, srid);
    }

    @ScalarFunction(value = "RS_MakeEmptyRaster", deterministic = false)
    @Description("A raster of zeros on the given grid")
    @SqlType(RasterType.NAME)
    public static Raster makeEmptyRaster(
            @SqlType(StandardTypes.BIGINT) long bandCount,
            @SqlType(StandardTypes.VARCHAR) Slice type,
            @SqlType(StandardTypes.BIGINT) long width,
            @SqlType(StandardTypes.BIGINT) long height,
            @SqlType(StandardTypes.DOUBLE) double upperLeftX,
            @SqlType(StandardTypes.DOUBLE) double upperLeftY,
            @SqlType(StandardTypes.DOUBLE) double scaleX,
            @SqlType(StandardTypes.DOUBLE) double scaleY,
            @SqlType(StandardTypes.DOUBLE) double skewX,
            @SqlType(StandardTypes.DOUBLE) double skewY,
            @SqlType(StandardTypes.BIGINT) long srid)
    {
        return call(() -> Rasters.empty(
                new Grid(toInt(width, "width"), toInt(height, "height"), upperLeftX, upperLeftY, scaleX, scaleY, skewX, skewY),
                Crs.ofSrid(toInt(srid, "srid")),
                PixelType.parse(type.toStringUtf8()),
                bandCount));
    }

    @ScalarFunction("RS_MakeRaster")
    @Description("A raster on the reference's grid, with bands taken from a row-major array")
    @SqlType(RasterType.NAME)
    public static Raster makeRaster(
            @SqlType(RasterType.NAME) Raster reference,
            @SqlType(StandardTypes.VARCHAR) Slice type,
            @SqlType("array(double)") Block values)
    {
        return call(() -> Rasters.fromValues(reference.grid(), reference.crs(), PixelType.parse(type.toStringUtf8()), toDoubles(values)));
    }
}
