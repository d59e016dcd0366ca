package io.trinoraster.functions.editing;

import io.airlift.slice.Slice;
import io.trino.spi.block.Block;
import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlNullable;
import io.trino.spi.function.SqlType;
import io.trinoraster.core.editing.BandEdits;
import io.trinoraster.core.editing.NoDataValues;
import io.trinoraster.core.editing.TypeConversion;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Raster;
import io.trinoraster.functions.RasterType;

import static io.trino.spi.type.StandardTypes.BIGINT;
import static io.trino.spi.type.StandardTypes.BOOLEAN;
import static io.trino.spi.type.StandardTypes.DOUBLE;
import static io.trino.spi.type.StandardTypes.VARCHAR;
import static io.trinoraster.functions.CoreCalls.call;
import static io.trinoraster.functions.SqlValues.toBandNumbers;
import static io.trinoraster.functions.SqlValues.toDoubles;
import static io.trinoraster.functions.SqlValues.toOptional;

public final class BandFunctions
{
    private BandFunctions() {}

    @ScalarFunction("RS_Band")
    @Description("Picks, reorders or repeats bands")
    @SqlType(RasterType.NAME)
    public static Raster band(@SqlType(RasterType.NAME) Raster raster, @SqlType("array(bigint)") Block bands)
    {
        return call(() -> BandEdits.select(raster, toBandNumbers(bands)));
    }

    @ScalarFunction("RS_AddBand")
    @Description("Appends another raster's band 1")
    @SqlType(RasterType.NAME)
    public static Raster addBand(@SqlType(RasterType.NAME) Raster to, @SqlType(RasterType.NAME) Raster from)
    {
        return addBand(to, from, 1);
    }

    @ScalarFunction("RS_AddBand")
    @Description("Appends another raster's band")
    @SqlType(RasterType.NAME)
    public static Raster addBand(
            @SqlType(RasterType.NAME) Raster to,
            @SqlType(RasterType.NAME) Raster from,
            @SqlType(BIGINT) long fromBand)
    {
        return addBand(to, from, fromBand, to.bands().size() + 1);
    }

    @ScalarFunction("RS_AddBand")
    @Description("Replaces a band by another raster's band, or appends it")
    @SqlType(RasterType.NAME)
    public static Raster addBand(
            @SqlType(RasterType.NAME) Raster to,
            @SqlType(RasterType.NAME) Raster from,
            @SqlType(BIGINT) long fromBand,
            @SqlType(BIGINT) long toBand)
    {
        return call(() -> BandEdits.copyBand(from, fromBand, to, toBand));
    }

    @ScalarFunction("RS_AddBandFromArray")
    @Description("Appends a band from a row-major array")
    @SqlType(RasterType.NAME)
    public static Raster addBandFromArray(@SqlType(RasterType.NAME) Raster raster, @SqlType("array(double)") Block values)
    {
        return addBandFromArray(raster, values, raster.bands().size() + 1);
    }

    @ScalarFunction("RS_AddBandFromArray")
    @Description("Replaces or appends a band from a row-major array")
    @SqlType(RasterType.NAME)
    public static Raster addBandFromArray(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType("array(double)") Block values,
            @SqlType(BIGINT) long band)
    {
        return call(() -> BandEdits.putValues(raster, band, toDoubles(values)));
    }

    @ScalarFunction("RS_AddBandFromArray")
    @Description("Replaces or appends a band from a row-major array, with a nodata value or none")
    @SqlType(RasterType.NAME)
    public static Raster addBandFromArray(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType("array(double)") Block values,
            @SqlType(BIGINT) long band,
            @SqlNullable @SqlType(DOUBLE) Double noData)
    {
        return call(() -> BandEdits.putValues(raster, band, toDoubles(values), toOptional(noData)));
    }

    @ScalarFunction("RS_SetPixelType")
    @Description("Converts to another pixel type, truncating and clamping")
    @SqlType(RasterType.NAME)
    public static Raster setPixelType(@SqlType(RasterType.NAME) Raster raster, @SqlType(VARCHAR) Slice type)
    {
        return call(() -> TypeConversion.convert(raster, PixelType.parse(type.toStringUtf8())));
    }

    @ScalarFunction("RS_SetBandNoDataValue")
    @Description("Declares band 1's nodata value, or clears it for NULL")
    @SqlType(RasterType.NAME)
    public static Raster setBandNoDataValue(@SqlType(RasterType.NAME) Raster raster, @SqlNullable @SqlType(DOUBLE) Double noData)
    {
        return setBandNoDataValue(raster, 1, noData);
    }

    @ScalarFunction("RS_SetBandNoDataValue")
    @Description("Declares a band's nodata value, or clears it for NULL")
    @SqlType(RasterType.NAME)
    public static Raster setBandNoDataValue(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(BIGINT) long band,
            @SqlNullable @SqlType(DOUBLE) Double noData)
    {
        return call(() -> NoDataValues.declare(raster, band, toOptional(noData)));
    }

    @ScalarFunction("RS_SetBandNoDataValue")
    @Description("Declares a band's nodata value, and rewrites its invalid pixels if replace is true")
    @SqlType(RasterType.NAME)
    public static Raster setBandNoDataValue(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(BIGINT) long band,
            @SqlNullable @SqlType(DOUBLE) Double noData,
            @SqlType(BOOLEAN) boolean replace)
    {
        return replace ? replaceBandNoDataValue(raster, band, noData) : setBandNoDataValue(raster, band, noData);
    }

    @ScalarFunction("RS_ReplaceBandNoDataValue")
    @Description("Rewrites a band's invalid pixels to a new nodata value")
    @SqlType(RasterType.NAME)
    public static Raster replaceBandNoDataValue(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(BIGINT) long band,
            @SqlNullable @SqlType(DOUBLE) Double noData)
    {
        return call(() -> NoDataValues.replace(raster, band, toOptional(noData)));
    }
}
