package io.trinoraster.functions.accessors;

import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlNullable;
import io.trino.spi.function.SqlType;
import io.trinoraster.core.model.Raster;
import io.trinoraster.functions.RasterType;

import static io.airlift.slice.Slices.utf8Slice;
import static io.trino.spi.type.StandardTypes.BIGINT;
import static io.trino.spi.type.StandardTypes.DOUBLE;
import static io.trino.spi.type.StandardTypes.INTEGER;
import static io.trino.spi.type.StandardTypes.VARCHAR;
import static io.trinoraster.functions.CoreCalls.call;
import static io.trinoraster.functions.CoreCalls.run;

public final class BandAccessors
{
    private BandAccessors() {}

    @ScalarFunction("RS_NumBands")
    @Description("Number of bands")
    @SqlType(INTEGER)
    public static long numBands(@SqlType(RasterType.NAME) Raster raster)
    {
        return raster.bands().size();
    }

    @ScalarFunction("RS_BandPixelType")
    @Description("Pixel type of the raster")
    @SqlType(VARCHAR)
    public static Slice bandPixelType(@SqlType(RasterType.NAME) Raster raster)
    {
        return utf8Slice(raster.pixelType().longName());
    }

    @ScalarFunction("RS_BandPixelType")
    @Description("Pixel type of a band")
    @SqlType(VARCHAR)
    public static Slice bandPixelType(@SqlType(RasterType.NAME) Raster raster, @SqlType(BIGINT) long band)
    {
        run(() -> raster.band(band));
        return bandPixelType(raster);
    }

    @ScalarFunction("RS_BandNoDataValue")
    @Description("Nodata value of band 1, or NULL")
    @SqlNullable
    @SqlType(DOUBLE)
    public static Double bandNoDataValue(@SqlType(RasterType.NAME) Raster raster)
    {
        return bandNoDataValue(raster, 1);
    }

    @ScalarFunction("RS_BandNoDataValue")
    @Description("Nodata value of a band, or NULL")
    @SqlNullable
    @SqlType(DOUBLE)
    public static Double bandNoDataValue(@SqlType(RasterType.NAME) Raster raster, @SqlType(BIGINT) long band)
    {
        return call(() -> raster.band(band).noData().stream().boxed().findAny().orElse(null));
    }

    @ScalarFunction("RS_BandName")
    @Description("Name of band 1, or NULL")
    @SqlNullable
    @SqlType(VARCHAR)
    public static Slice bandName(@SqlType(RasterType.NAME) Raster raster)
    {
        return bandName(raster, 1);
    }

    @ScalarFunction("RS_BandName")
    @Description("Name of a band, or NULL")
    @SqlNullable
    @SqlType(VARCHAR)
    public static Slice bandName(@SqlType(RasterType.NAME) Raster raster, @SqlType(BIGINT) long band)
    {
        return call(() -> raster.band(band).info().name().map(Slices::utf8Slice).orElse(null));
    }

    @ScalarFunction("RS_BandUnit")
    @Description("Unit of band 1, or NULL")
    @SqlNullable
    @SqlType(VARCHAR)
    public static Slice bandUnit(@SqlType(RasterType.NAME) Raster raster)
    {
        return bandUnit(raster, 1);
    }

    @ScalarFunction("RS_BandUnit")
    @Description("Unit of a band, or NULL")
    @SqlNullable
    @SqlType(VARCHAR)
    public static Slice bandUnit(@SqlType(RasterType.NAME) Raster raster, @SqlType(BIGINT) long band)
    {
        return call(() -> raster.band(band).info().unit().map(Slices::utf8Slice).orElse(null));
    }

    @ScalarFunction("RS_BandScale")
    @Description("Scale that has not been applied to band 1")
    @SqlType(DOUBLE)
    public static double bandScale(@SqlType(RasterType.NAME) Raster raster)
    {
        return bandScale(raster, 1);
    }

    @ScalarFunction("RS_BandScale")
    @Description("Scale that has not been applied to a band")
    @SqlType(DOUBLE)
    public static double bandScale(@SqlType(RasterType.NAME) Raster raster, @SqlType(BIGINT) long band)
    {
        return call(() -> raster.band(band).info().scale());
    }

    @ScalarFunction("RS_BandOffset")
    @Description("Offset that has not been applied to band 1")
    @SqlType(DOUBLE)
    public static double bandOffset(@SqlType(RasterType.NAME) Raster raster)
    {
        return bandOffset(raster, 1);
    }

    @ScalarFunction("RS_BandOffset")
    @Description("Offset that has not been applied to a band")
    @SqlType(DOUBLE)
    public static double bandOffset(@SqlType(RasterType.NAME) Raster raster, @SqlType(BIGINT) long band)
    {
        return call(() -> raster.band(band).info().offset());
    }
}
