package io.trinoraster.functions.editing;

import io.trino.spi.block.Block;
import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlType;
import io.trinoraster.core.editing.PixelEdits;
import io.trinoraster.core.model.Raster;
import io.trinoraster.functions.RasterType;

import static io.trino.spi.type.StandardTypes.BIGINT;
import static io.trino.spi.type.StandardTypes.BOOLEAN;
import static io.trino.spi.type.StandardTypes.DOUBLE;
import static io.trinoraster.core.editing.PixelEdits.InvalidPixels.KEEP;
import static io.trinoraster.core.editing.PixelEdits.InvalidPixels.OVERWRITE;
import static io.trinoraster.functions.CoreCalls.call;
import static io.trinoraster.functions.SqlValues.toDoubles;

public final class PixelEditFunctions
{
    private PixelEditFunctions() {}

    @ScalarFunction("RS_SetValue")
    @Description("Sets the pixel of band 1 at a column and row")
    @SqlType(RasterType.NAME)
    public static Raster setValue(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(BIGINT) long column,
            @SqlType(BIGINT) long row,
            @SqlType(DOUBLE) double value)
    {
        return setValue(raster, 1, column, row, value);
    }

    @ScalarFunction("RS_SetValue")
    @Description("Sets the pixel of a band at a column and row")
    @SqlType(RasterType.NAME)
    public static Raster setValue(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(BIGINT) long band,
            @SqlType(BIGINT) long column,
            @SqlType(BIGINT) long row,
            @SqlType(DOUBLE) double value)
    {
        return call(() -> PixelEdits.set(raster, band, PixelEdits.window(raster.grid(), column, row, 1, 1), new double[] {value}, OVERWRITE));
    }

    @ScalarFunction("RS_SetValues")
    @Description("Sets a rectangle of pixels from a row-major array")
    @SqlType(RasterType.NAME)
    public static Raster setValues(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(BIGINT) long band,
            @SqlType(BIGINT) long column,
            @SqlType(BIGINT) long row,
            @SqlType(BIGINT) long width,
            @SqlType(BIGINT) long height,
            @SqlType("array(double)") Block values)
    {
        return setValues(raster, band, column, row, width, height, values, false);
    }

    @ScalarFunction("RS_SetValues")
    @Description("Sets a rectangle of pixels from a row-major array, sparing invalid pixels if keepNoData is true")
    @SqlType(RasterType.NAME)
    public static Raster setValues(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(BIGINT) long band,
            @SqlType(BIGINT) long column,
            @SqlType(BIGINT) long row,
            @SqlType(BIGINT) long width,
            @SqlType(BIGINT) long height,
            @SqlType("array(double)") Block values,
            @SqlType(BOOLEAN) boolean keepNoData)
    {
        return call(() -> PixelEdits.set(raster, band, PixelEdits.window(raster.grid(), column, row, width, height), toDoubles(values), keepNoData ? KEEP : OVERWRITE));
    }
}
