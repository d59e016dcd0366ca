package io.trinoraster.functions.spatial;

import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlNullable;
import io.trino.spi.function.SqlType;
import io.trinoraster.core.crs.GeometryPlacement;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.vectorize.PixelGeometry;
import io.trinoraster.functions.CoreCalls;
import io.trinoraster.functions.RasterType;
import org.locationtech.jts.geom.CoordinateXY;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.Point;

import static io.trino.spi.type.StandardTypes.BIGINT;
import static io.trino.spi.type.StandardTypes.DOUBLE;
import static io.trino.spi.type.StandardTypes.GEOMETRY;
import static io.trino.spi.type.StandardTypes.INTEGER;
import static io.trinoraster.core.model.RasterException.invalid;
import static io.trinoraster.functions.CoreCalls.call;
import static java.lang.Double.isNaN;
import static java.lang.Math.floor;

/**
 * Between pixels, counted from 1, and coordinates.
 */
public final class CoordinateFunctions
{
    private static final GeometryFactory GEOMETRY_FACTORY = new GeometryFactory();

    private CoordinateFunctions() {}

    @ScalarFunction("RS_RasterToWorldCoord")
    @Description("Upper left corner of a pixel, in the raster's CRS")
    @SqlType(GEOMETRY)
    public static Geometry world(@SqlType(RasterType.NAME) Raster raster, @SqlType(BIGINT) long column, @SqlType(BIGINT) long row)
    {
        return call(() -> new PixelGeometry(raster).corner(column - 1.0, row - 1.0));
    }

    @ScalarFunction("RS_RasterToWorldCoordX")
    @Description("X of the upper left corner of a pixel")
    @SqlType(DOUBLE)
    public static double worldX(@SqlType(RasterType.NAME) Raster raster, @SqlType(BIGINT) long column, @SqlType(BIGINT) long row)
    {
        return raster.grid().worldX(column - 1.0, row - 1.0);
    }

    @ScalarFunction("RS_RasterToWorldCoordY")
    @Description("Y of the upper left corner of a pixel")
    @SqlType(DOUBLE)
    public static double worldY(@SqlType(RasterType.NAME) Raster raster, @SqlType(BIGINT) long column, @SqlType(BIGINT) long row)
    {
        return raster.grid().worldY(column - 1.0, row - 1.0);
    }

    @ScalarFunction("RS_WorldToRasterCoord")
    @Description("Column and row at coordinates in the raster's CRS")
    @SqlType(GEOMETRY)
    public static Geometry pixel(@SqlType(RasterType.NAME) Raster raster, @SqlType(DOUBLE) double x, @SqlType(DOUBLE) double y)
    {
        return point(column(raster, x, y), row(raster, x, y));
    }

    @ScalarFunction("RS_WorldToRasterCoord")
    @Description("Column and row at a point")
    @SqlNullable
    @SqlType(GEOMETRY)
    public static Geometry pixel(@SqlType(RasterType.NAME) Raster raster, @SqlType(GEOMETRY) Geometry point)
    {
        double[] position = position(raster, point);
        return isNaN(position[0]) ? null : point(number(position[0]), number(position[1]));
    }

    @ScalarFunction("RS_WorldToRasterCoordX")
    @Description("Column at coordinates in the raster's CRS")
    @SqlType(INTEGER)
    public static long column(@SqlType(RasterType.NAME) Raster raster, @SqlType(DOUBLE) double x, @SqlType(DOUBLE) double y)
    {
        return number(raster.grid().column(x, y));
    }

    @ScalarFunction("RS_WorldToRasterCoordX")
    @Description("Column at a point")
    @SqlNullable
    @SqlType(INTEGER)
    public static Long column(@SqlType(RasterType.NAME) Raster raster, @SqlType(GEOMETRY) Geometry point)
    {
        double column = position(raster, point)[0];
        return isNaN(column) ? null : number(column);
    }

    @ScalarFunction("RS_WorldToRasterCoordY")
    @Description("Row at coordinates in the raster's CRS")
    @SqlType(INTEGER)
    public static long row(@SqlType(RasterType.NAME) Raster raster, @SqlType(DOUBLE) double x, @SqlType(DOUBLE) double y)
    {
        return number(raster.grid().row(x, y));
    }

    @ScalarFunction("RS_WorldToRasterCoordY")
    @Description("Row at a point")
    @SqlNullable
    @SqlType(INTEGER)
    public static Long row(@SqlType(RasterType.NAME) Raster raster, @SqlType(GEOMETRY) Geometry point)
    {
        double row = position(raster, point)[1];
        return isNaN(row) ? null : number(row);
    }

    private static double[] position(Raster raster, Geometry geometry)
    {
        return call(() -> {
            if (!(geometry instanceof Point point)) {
                throw invalid("A pixel is looked up by a Point, not by a %s", geometry.getGeometryType());
            }
            return GeometryPlacement.gridPosition(point, raster.grid(), raster.crs());
        });
    }

    private static long number(double position)
    {
        double number = floor(position) + 1;
        if (number != (int) number) {
            throw CoreCalls.toTrinoException(invalid("The column or row is %s, outside the range %s to %s", number, Integer.MIN_VALUE, Integer.MAX_VALUE));
        }
        return (long) number;
    }

    private static Point point(double x, double y)
    {
        return GEOMETRY_FACTORY.createPoint(new CoordinateXY(x, y));
    }
}
