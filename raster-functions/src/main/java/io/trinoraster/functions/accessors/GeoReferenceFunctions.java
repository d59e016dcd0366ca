package io.trinoraster.functions.accessors;

import io.airlift.slice.Slice;
import io.trino.spi.block.SqlRow;
import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlType;
import io.trino.spi.type.RowType;
import io.trino.spi.type.StandardTypes;
import io.trinoraster.core.model.GeoReferenceFormat;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Raster;
import io.trinoraster.functions.RasterType;

import static io.airlift.slice.Slices.utf8Slice;
import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trino.spi.type.IntegerType.INTEGER;
import static io.trinoraster.functions.CoreCalls.call;
import static io.trinoraster.functions.SqlValues.toRow;

public final class GeoReferenceFunctions
{
    private static final String METADATA = "row(upperLeftX double, upperLeftY double, gridWidth integer, gridHeight integer, scaleX double, scaleY double, skewX double, skewY double, srid integer, numSampleDimensions integer, tileWidth integer, tileHeight integer)";
    private static final RowType METADATA_TYPE = RowType.anonymousRow(DOUBLE, DOUBLE, INTEGER, INTEGER, DOUBLE, DOUBLE, DOUBLE, DOUBLE, INTEGER, INTEGER, INTEGER, INTEGER);
    private static final String GEO_TRANSFORM = "row(magnitudeI double, magnitudeJ double, thetaI double, thetaIJ double, offsetX double, offsetY double)";
    private static final RowType GEO_TRANSFORM_TYPE = RowType.anonymousRow(DOUBLE, DOUBLE, DOUBLE, DOUBLE, DOUBLE, DOUBLE);

    private GeoReferenceFunctions() {}

    @ScalarFunction("RS_MetaData")
    @Description("The grid, SRID and band count as one row")
    @SqlType(METADATA)
    public static SqlRow metaData(@SqlType(RasterType.NAME) Raster raster)
    {
        Grid grid = raster.grid();
        long width = grid.width();
        long height = grid.height();
        return toRow(METADATA_TYPE, grid.upperLeftX(), grid.upperLeftY(), width, height, grid.scaleX(), grid.scaleY(), grid.skewX(), grid.skewY(), (long) raster.crs().srid(), (long) raster.bands().size(), width, height);
    }

    @ScalarFunction("RS_GeoTransform")
    @Description("Pixel sizes, the rotation, the angle between the pixel axes, and the origin")
    @SqlType(GEO_TRANSFORM)
    public static SqlRow geoTransform(@SqlType(RasterType.NAME) Raster raster)
    {
        Grid grid = raster.grid();
        double betweenAxes = Math.atan2(grid.determinant(), grid.scaleX() * grid.skewX() + grid.skewY() * grid.scaleY());
        return toRow(GEO_TRANSFORM_TYPE, Math.hypot(grid.scaleX(), grid.skewY()), Math.hypot(grid.scaleY(), grid.skewX()), rotation(raster), betweenAxes, grid.upperLeftX(), grid.upperLeftY());
    }

    @ScalarFunction("RS_Rotation")
    @Description("Clockwise angle from the X axis to the rows, in radians")
    @SqlType(StandardTypes.DOUBLE)
    public static double rotation(@SqlType(RasterType.NAME) Raster raster)
    {
        return Math.atan2(0 - raster.grid().skewY(), raster.grid().scaleX());
    }

    @ScalarFunction("RS_GeoReference")
    @Description("The six terms of the georeference in world file order, from the corner of the first pixel")
    @SqlType(StandardTypes.VARCHAR)
    public static Slice geoReference(@SqlType(RasterType.NAME) Raster raster)
    {
        return utf8Slice(GeoReferenceFormat.GDAL.format(raster.grid()));
    }

    @ScalarFunction("RS_GeoReference")
    @Description("The six terms of the georeference in world file order, in format GDAL or ESRI")
    @SqlType(StandardTypes.VARCHAR)
    public static Slice geoReference(@SqlType(RasterType.NAME) Raster raster, @SqlType(StandardTypes.VARCHAR) Slice format)
    {
        return call(() -> utf8Slice(GeoReferenceFormat.named(format.toStringUtf8()).format(raster.grid())));
    }

    @ScalarFunction("RS_SetGeoReference")
    @Description("Sets the georeference from six terms in world file order")
    @SqlType(RasterType.NAME)
    public static Raster setGeoReference(@SqlType(RasterType.NAME) Raster raster, @SqlType(StandardTypes.VARCHAR) Slice terms)
    {
        return setGeoReference(raster, terms, utf8Slice(GeoReferenceFormat.GDAL.name()));
    }

    @ScalarFunction("RS_SetGeoReference")
    @Description("Sets the georeference from six terms in world file order, in format GDAL or ESRI")
    @SqlType(RasterType.NAME)
    public static Raster setGeoReference(@SqlType(RasterType.NAME) Raster raster, @SqlType(StandardTypes.VARCHAR) Slice terms, @SqlType(StandardTypes.VARCHAR) Slice format)
    {
        return call(() -> raster.relabel(GeoReferenceFormat.named(format.toStringUtf8()).parse(terms.toStringUtf8(), raster.grid().width(), raster.grid().height()), raster.crs()));
    }

    @ScalarFunction("RS_SetGeoReference")
    @Description("Sets the georeference from its origin, scales and skews")
    @SqlType(RasterType.NAME)
    public static Raster setGeoReference(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(StandardTypes.DOUBLE) double upperLeftX,
            @SqlType(StandardTypes.DOUBLE) double upperLeftY,
            @SqlType(StandardTypes.DOUBLE) double scaleX,
            @SqlType(StandardTypes.DOUBLE) double scaleY,
            @SqlType(StandardTypes.DOUBLE) double skewX,
            @SqlType(StandardTypes.DOUBLE) double skewY)
    {
        return call(() -> raster.relabel(new Grid(raster.grid().width(), raster.grid().height(), upperLeftX, upperLeftY, scaleX, scaleY, skewX, skewY), raster.crs()));
    }
}
