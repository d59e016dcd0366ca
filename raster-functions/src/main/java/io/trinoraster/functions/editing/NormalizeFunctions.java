package io.trinoraster.functions.editing;

import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlNullable;
import io.trino.spi.function.SqlType;
import io.trinoraster.core.editing.Normalization;
import io.trinoraster.core.model.Raster;
import io.trinoraster.functions.RasterType;

import static io.trino.spi.type.StandardTypes.BOOLEAN;
import static io.trino.spi.type.StandardTypes.DOUBLE;
import static io.trinoraster.core.model.RasterException.invalid;
import static io.trinoraster.functions.CoreCalls.call;
import static io.trinoraster.functions.SqlValues.toOptional;

public final class NormalizeFunctions
{
    private NormalizeFunctions() {}

    @ScalarFunction("RS_NormalizeAll")
    @Description("Stretches all bands together onto 0 to 255")
    @SqlType(RasterType.NAME)
    public static Raster normalizeAll(@SqlType(RasterType.NAME) Raster raster)
    {
        return normalizeAll(raster, 0, 255);
    }

    @ScalarFunction("RS_NormalizeAll")
    @Description("Stretches all bands together onto a range")
    @SqlType(RasterType.NAME)
    public static Raster normalizeAll(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(DOUBLE) double low,
            @SqlType(DOUBLE) double high)
    {
        return normalizeAll(raster, low, high, true);
    }

    @ScalarFunction("RS_NormalizeAll")
    @Description("Stretches the bands onto a range, together or each by itself")
    @SqlType(RasterType.NAME)
    public static Raster normalizeAll(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(DOUBLE) double low,
            @SqlType(DOUBLE) double high,
            @SqlType(BOOLEAN) boolean acrossBands)
    {
        return normalizeAll(raster, low, high, acrossBands, null);
    }

    @ScalarFunction("RS_NormalizeAll")
    @Description("Stretches the bands onto a range, together or each by itself, with a nodata value")
    @SqlType(RasterType.NAME)
    public static Raster normalizeAll(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(DOUBLE) double low,
            @SqlType(DOUBLE) double high,
            @SqlType(BOOLEAN) boolean acrossBands,
            @SqlNullable @SqlType(DOUBLE) Double noData)
    {
        return normalizeAll(raster, low, high, acrossBands, noData, null, null);
    }

    @ScalarFunction("RS_NormalizeAll")
    @Description("Stretches the values from min to max onto a range")
    @SqlType(RasterType.NAME)
    public static Raster normalizeAll(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(DOUBLE) double low,
            @SqlType(DOUBLE) double high,
            @SqlNullable @SqlType(DOUBLE) Double noData,
            @SqlNullable @SqlType(DOUBLE) Double minimum,
            @SqlNullable @SqlType(DOUBLE) Double maximum)
    {
        return normalizeAll(raster, low, high, true, noData, minimum, maximum);
    }

    @ScalarFunction("RS_NormalizeAll")
    @Description("Stretches the values from min to max onto a range, or the bands' own values if both are NULL")
    @SqlType(RasterType.NAME)
    public static Raster normalizeAll(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(DOUBLE) double low,
            @SqlType(DOUBLE) double high,
            @SqlType(BOOLEAN) boolean acrossBands,
            @SqlNullable @SqlType(DOUBLE) Double noData,
            @SqlNullable @SqlType(DOUBLE) Double minimum,
            @SqlNullable @SqlType(DOUBLE) Double maximum)
    {
        return call(() -> {
            if ((minimum == null) != (maximum == null)) {
                throw invalid("Give both min and max, or neither");
            }
            Normalization normalization = new Normalization(raster, new Normalization.Range(low, high), toOptional(noData));
            if (minimum != null) {
                return normalization.from(new Normalization.Range(minimum, maximum));
            }
            return acrossBands ? normalization.acrossBands() : normalization.bandByBand();
        });
    }
}
