package io.trinoraster.functions.values;

import io.trino.spi.block.Block;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlNullable;
import io.trino.spi.function.SqlType;
import io.trino.spi.function.TypeParameter;
import io.trino.spi.type.StandardTypes;
import io.trino.spi.type.Type;
import io.trinoraster.core.crs.GeometryPlacement;
import io.trinoraster.core.lookup.PixelLookup;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.functions.RasterType;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Point;

import java.util.Arrays;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trinoraster.core.model.RasterException.invalid;
import static io.trinoraster.functions.CoreCalls.call;
import static io.trinoraster.functions.SqlValues.toArrayWithNulls;

public final class ValueFunctions
{
    private ValueFunctions() {}

    @ScalarFunction("RS_Value")
    @Description("Value of band 1 at a point; NULL if invalid or outside")
    @SqlNullable
    @SqlType(StandardTypes.DOUBLE)
    public static Double value(@SqlType(RasterType.NAME) Raster raster, @SqlType(StandardTypes.GEOMETRY) Geometry point)
    {
        return value(raster, point, 1);
    }

    @ScalarFunction("RS_Value")
    @Description("Value of a band at a point; NULL if invalid or outside")
    @SqlNullable
    @SqlType(StandardTypes.DOUBLE)
    public static Double value(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(StandardTypes.GEOMETRY) Geometry point,
            @SqlType(StandardTypes.BIGINT) long band)
    {
        return call(() -> {
            double[] position = position(raster, point);
            return nullForNaN(PixelLookup.value(raster.grid(), raster.band(band), position[0], position[1]));
        });
    }

    @ScalarFunction("RS_Value")
    @Description("Value of a band at a column and row, from 1; NULL if invalid or outside")
    @SqlNullable
    @SqlType(StandardTypes.DOUBLE)
    public static Double value(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(StandardTypes.BIGINT) long column,
            @SqlType(StandardTypes.BIGINT) long row,
            @SqlType(StandardTypes.BIGINT) long band)
    {
        return call(() -> nullForNaN(PixelLookup.value(raster.grid(), raster.band(band), column - 1.0, row - 1.0)));
    }

    @ScalarFunction("RS_Values")
    @Description("Values of band 1 at points; NULL where invalid or outside")
    @SqlType("array(double)")
    public static Block values(@TypeParameter(StandardTypes.GEOMETRY) Type geometryType, @SqlType(RasterType.NAME) Raster raster, @SqlType("array(Geometry)") Block points)
    {
        return values(geometryType, raster, points, 1);
    }

    @ScalarFunction("RS_Values")
    @Description("Values of a band at points; NULL where invalid or outside")
    @SqlType("array(double)")
    public static Block values(
            @TypeParameter(StandardTypes.GEOMETRY) Type geometryType,
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType("array(Geometry)") Block points,
            @SqlType(StandardTypes.BIGINT) long band)
    {
        return call(() -> {
            double[] columns = new double[points.getPositionCount()];
            double[] rows = new double[columns.length];
            Arrays.fill(columns, Double.NaN);
            for (int i = 0; i < columns.length; i++) {
                if (!points.isNull(i)) {
                    double[] position = position(raster, (Geometry) geometryType.getObject(points, i));
                    columns[i] = position[0];
                    rows[i] = position[1];
                }
            }
            return toArrayWithNulls(PixelLookup.values(raster.grid(), raster.band(band), columns, rows));
        });
    }

    @ScalarFunction("RS_Values")
    @Description("Values of a band at columns and rows, from 1; NULL where invalid or outside")
    @SqlType("array(double)")
    public static Block values(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType("array(bigint)") Block columns,
            @SqlType("array(bigint)") Block rows,
            @SqlType(StandardTypes.BIGINT) long band)
    {
        return call(() -> {
            if (columns.getPositionCount() != rows.getPositionCount()) {
                throw invalid("RS_Values has %s columns but %s rows", columns.getPositionCount(), rows.getPositionCount());
            }
            return toArrayWithNulls(PixelLookup.values(raster.grid(), raster.band(band), fromZero(columns), fromZero(rows)));
        });
    }

    @ScalarFunction("RS_BandAsArray")
    @Description("The samples of a band, row by row; NULL if there is no such band")
    @SqlNullable
    @SqlType("array(double)")
    public static Block bandAsArray(@SqlType(RasterType.NAME) Raster raster, @SqlType(StandardTypes.BIGINT) long band)
    {
        if (band < 1 || band > raster.bands().size()) {
            return null;
        }
        return call(() -> {
            Limits.reserveResult("An array of " + raster.grid().size() + " pixels", (double) raster.grid().size() * Double.BYTES);
            Pixels pixels = Limits.readWhole(raster, raster.band(band));
            BlockBuilder array = DOUBLE.createFixedSizeBlockBuilder(pixels.size());
            for (int i = 0; i < pixels.size(); i++) {
                if (pixels.mask() == null || pixels.mask()[i]) {
                    DOUBLE.writeDouble(array, pixels.sample(i));
                }
                else {
                    array.appendNull();
                }
            }
            return array.build();
        });
    }

    static double[] position(Raster raster, Geometry geometry)
    {
        if (!(geometry instanceof Point point)) {
            throw invalid("A pixel's value needs a point, not a %s", geometry.getGeometryType());
        }
        return GeometryPlacement.gridPosition(point, raster.grid(), raster.crs());
    }

    private static double[] fromZero(Block positions)
    {
        double[] result = new double[positions.getPositionCount()];
        Arrays.setAll(result, i -> positions.isNull(i) ? Double.NaN : BIGINT.getLong(positions, i) - 1.0);
        return result;
    }

    private static Double nullForNaN(double value)
    {
        return Double.isNaN(value) ? null : value;
    }
}
