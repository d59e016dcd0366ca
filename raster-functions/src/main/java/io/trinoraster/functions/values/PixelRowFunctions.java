package io.trinoraster.functions.values;

import io.airlift.slice.Slice;
import io.trino.spi.block.ArrayBlockBuilder;
import io.trino.spi.block.Block;
import io.trino.spi.block.RowBlockBuilder;
import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlNullable;
import io.trino.spi.function.SqlType;
import io.trino.spi.function.TypeParameter;
import io.trino.spi.type.RowType;
import io.trino.spi.type.StandardTypes;
import io.trino.spi.type.Type;
import io.trinoraster.core.lookup.PixelRows;
import io.trinoraster.core.lookup.PointSamples;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.vectorize.PixelGeometry;
import io.trinoraster.core.warp.Resampling;
import io.trinoraster.functions.RasterType;
import io.trinoraster.functions.SqlValues;
import org.locationtech.jts.geom.Geometry;

import static io.trino.spi.type.IntegerType.INTEGER;
import static io.trinoraster.functions.CoreCalls.call;
import static io.trinoraster.functions.SqlValues.appendWithNulls;

public final class PixelRowFunctions
{
    private static final String PIXEL = "row(x integer, y integer, center Geometry, bands array(double))";
    private static final String PIXELS = "array(" + PIXEL + ")";

    private PixelRowFunctions() {}

    @ScalarFunction("RS_Pixels")
    @Description("Column, row, centre and all values of each pixel that has a valid band")
    @SqlType(PIXELS)
    public static Block pixels(@TypeParameter(PIXEL) Type type, @SqlType(RasterType.NAME) Raster raster)
    {
        return call(() -> {
            PixelGeometry geometry = new PixelGeometry(raster);
            Type geometryType = ((RowType) type).getFields().get(2).getType();
            RowBlockBuilder array = ((RowType) type).createBlockBuilder(null, 0);
            PixelRows.collect(raster, (column, row, values) -> array.buildEntry(fields -> {
                INTEGER.writeLong(fields.get(0), column + 1);
                INTEGER.writeLong(fields.get(1), row + 1);
                geometryType.writeObject(fields.get(2), geometry.center(column, row));
                ((ArrayBlockBuilder) fields.get(3)).buildEntry(bands -> appendWithNulls(bands, values));
            }));
            return array.build();
        });
    }

    @ScalarFunction("RS_Sample")
    @Description("Values of all bands at a point; NULL outside")
    @SqlNullable
    @SqlType("array(double)")
    public static Block sample(@SqlType(RasterType.NAME) Raster raster, @SqlType(StandardTypes.GEOMETRY) Geometry point)
    {
        return call(() -> sampleAt(raster, point, Resampling.NEAREST));
    }

    @ScalarFunction("RS_Sample")
    @Description("Values of all bands at a point, by NearestNeighbor, Bilinear or Bicubic; NULL outside")
    @SqlNullable
    @SqlType("array(double)")
    public static Block sample(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(StandardTypes.GEOMETRY) Geometry point,
            @SqlType(StandardTypes.VARCHAR) Slice algorithm)
    {
        return call(() -> sampleAt(raster, point, Resampling.parse(algorithm.toStringUtf8())));
    }

    private static Block sampleAt(Raster raster, Geometry point, Resampling resampling)
    {
        double[] position = ValueFunctions.position(raster, point);
        return PointSamples.at(raster, position[0], position[1], resampling).map(SqlValues::toArrayWithNulls).orElse(null);
    }
}
