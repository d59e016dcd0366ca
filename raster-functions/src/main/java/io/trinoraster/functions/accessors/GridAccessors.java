package io.trinoraster.functions.accessors;

import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlType;
import io.trinoraster.core.model.Raster;
import io.trinoraster.functions.RasterType;

import static io.trino.spi.type.StandardTypes.DOUBLE;
import static io.trino.spi.type.StandardTypes.INTEGER;

public final class GridAccessors
{
    private GridAccessors() {}

    @ScalarFunction("RS_Width")
    @Description("Number of columns")
    @SqlType(INTEGER)
    public static long width(@SqlType(RasterType.NAME) Raster raster)
    {
        return raster.grid().width();
    }

    @ScalarFunction("RS_Height")
    @Description("Number of rows")
    @SqlType(INTEGER)
    public static long height(@SqlType(RasterType.NAME) Raster raster)
    {
        return raster.grid().height();
    }

    @ScalarFunction("RS_SRID")
    @Description("EPSG code of the raster's CRS, or 0")
    @SqlType(INTEGER)
    public static long srid(@SqlType(RasterType.NAME) Raster raster)
    {
        return raster.crs().srid();
    }

    @ScalarFunction("RS_UpperLeftX")
    @Description("X of the outer corner of the first pixel")
    @SqlType(DOUBLE)
    public static double upperLeftX(@SqlType(RasterType.NAME) Raster raster)
    {
        return raster.grid().upperLeftX();
    }

    @ScalarFunction("RS_UpperLeftY")
    @Description("Y of the outer corner of the first pixel")
    @SqlType(DOUBLE)
    public static double upperLeftY(@SqlType(RasterType.NAME) Raster raster)
    {
        return raster.grid().upperLeftY();
    }

    @ScalarFunction("RS_ScaleX")
    @Description("Change in X from one column to the next")
    @SqlType(DOUBLE)
    public static double scaleX(@SqlType(RasterType.NAME) Raster raster)
    {
        return raster.grid().scaleX();
    }

    @ScalarFunction("RS_ScaleY")
    @Description("Change in Y from one row to the next, negative when north is up")
    @SqlType(DOUBLE)
    public static double scaleY(@SqlType(RasterType.NAME) Raster raster)
    {
        return raster.grid().scaleY();
    }

    @ScalarFunction("RS_SkewX")
    @Description("Change in X from one row to the next")
    @SqlType(DOUBLE)
    public static double skewX(@SqlType(RasterType.NAME) Raster raster)
    {
        return raster.grid().skewX();
    }

    @ScalarFunction("RS_SkewY")
    @Description("Change in Y from one column to the next")
    @SqlType(DOUBLE)
    public static double skewY(@SqlType(RasterType.NAME) Raster raster)
    {
        return raster.grid().skewY();
    }
}
