package io.trinoraster.functions.vectorize;

import com.google.common.collect.ImmutableList;
import io.trino.spi.block.Block;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.block.RowBlockBuilder;
import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlType;
import io.trino.spi.function.TypeParameter;
import io.trino.spi.type.RowType;
import io.trino.spi.type.StandardTypes;
import io.trino.spi.type.Type;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.vectorize.PixelGeometry;
import io.trinoraster.core.vectorize.Polygonizer;
import io.trinoraster.core.vectorize.Polygonizer.ValuedPolygon;
import io.trinoraster.functions.RasterType;
import org.locationtech.jts.geom.Geometry;

import java.util.List;

import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trino.spi.type.IntegerType.INTEGER;
import static io.trinoraster.core.model.RasterException.invalid;
import static io.trinoraster.functions.CoreCalls.call;

public final class PixelGeometryFunctions
{
    private static final String PIXEL = "row(geom Geometry, value double, x integer, y integer)";
    private static final String PIXELS = "array(" + PIXEL + ")";
    private static final String REGION = "row(geom Geometry, value double)";
    private static final String REGIONS = "array(" + REGION + ")";
    // Of one element of an array of pixels
    private static final int POINT_BYTES = 50;
    private static final int POLYGON_BYTES = 122;

    private PixelGeometryFunctions() {}

    @ScalarFunction("RS_MinConvexHull")
    @Description("Outline of the smallest window that holds the valid pixels of all bands")
    @SqlType(StandardTypes.GEOMETRY)
    public static Geometry minConvexHull(@SqlType(RasterType.NAME) Raster raster)
    {
        return call(() -> new PixelGeometry(raster).dataOutline(raster.bands()));
    }

    @ScalarFunction("RS_MinConvexHull")
    @Description("Outline of the smallest window that holds the valid pixels of a band")
    @SqlType(StandardTypes.GEOMETRY)
    public static Geometry minConvexHull(@SqlType(RasterType.NAME) Raster raster, @SqlType(StandardTypes.BIGINT) long band)
    {
        return call(() -> new PixelGeometry(raster).dataOutline(ImmutableList.of(raster.band(band))));
    }

    @ScalarFunction("RS_PixelAsPoint")
    @Description("Upper left corner of a pixel")
    @SqlType(StandardTypes.GEOMETRY)
    public static Geometry pixelAsPoint(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(StandardTypes.BIGINT) long column,
            @SqlType(StandardTypes.BIGINT) long row)
    {
        return call(() -> {
            Grid grid = raster.grid();
            if (column < 1 || column > grid.width() || row < 1 || row > grid.height()) {
                throw invalid("Pixel (%s, %s) is outside the raster, which has columns 1 to %s and rows 1 to %s", column, row, grid.width(), grid.height());
            }
            return new PixelGeometry(raster).corner(column - 1, row - 1);
        });
    }

    @ScalarFunction("RS_PixelAsCentroid")
    @Description("Centre of a pixel")
    @SqlType(StandardTypes.GEOMETRY)
    public static Geometry pixelAsCentroid(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(StandardTypes.BIGINT) long column,
            @SqlType(StandardTypes.BIGINT) long row)
    {
        return call(() -> new PixelGeometry(raster).center(column - 1.0, row - 1.0));
    }

    @ScalarFunction("RS_PixelAsPolygon")
    @Description("Outline of a pixel")
    @SqlType(StandardTypes.GEOMETRY)
    public static Geometry pixelAsPolygon(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(StandardTypes.BIGINT) long column,
            @SqlType(StandardTypes.BIGINT) long row)
    {
        return call(() -> new PixelGeometry(raster).square(column - 1.0, row - 1.0));
    }

    @ScalarFunction("RS_PixelAsPoints")
    @Description("Upper left corner, value, column and row of each pixel of a band")
    @SqlType(PIXELS)
    public static Block pixelAsPoints(
            @TypeParameter(PIXEL) Type type,
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(StandardTypes.BIGINT) long band)
    {
        return call(() -> pixelArray((RowType) type, raster, raster.band(band), new PixelGeometry(raster)::corner, POINT_BYTES));
    }

    @ScalarFunction("RS_PixelAsCentroids")
    @Description("Centre, value, column and row of each pixel of a band")
    @SqlType(PIXELS)
    public static Block pixelAsCentroids(
            @TypeParameter(PIXEL) Type type,
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(StandardTypes.BIGINT) long band)
    {
        return call(() -> pixelArray((RowType) type, raster, raster.band(band), new PixelGeometry(raster)::center, POINT_BYTES));
    }

    @ScalarFunction("RS_PixelAsPolygons")
    @Description("Outline, value, column and row of each pixel of a band")
    @SqlType(PIXELS)
    public static Block pixelAsPolygons(
            @TypeParameter(PIXEL) Type type,
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(StandardTypes.BIGINT) long band)
    {
        return call(() -> pixelArray((RowType) type, raster, raster.band(band), new PixelGeometry(raster)::square, POLYGON_BYTES));
    }

    @ScalarFunction("RS_Polygonize")
    @Description("A polygon for each connected area of equal valid values in a band")
    @SqlType(REGIONS)
    public static Block polygonize(
            @TypeParameter(REGION) Type type,
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(StandardTypes.BIGINT) long band)
    {
        return call(() -> {
            List<ValuedPolygon> regions = Polygonizer.polygonize(raster, raster.band(band));
            BlockBuilder array = type.createBlockBuilder(null, regions.size());
            for (ValuedPolygon region : regions) {
                ((RowBlockBuilder) array).buildEntry(fields -> writeValued((RowType) type, fields, region.polygon(), region.value()));
            }
            return array.build();
        });
    }

    private static Block pixelArray(RowType type, Raster raster, Band band, PixelShape shape, int elementBytes)
    {
        Grid grid = raster.grid();
        Limits.reserveResult("An array of %s x %s pixels as geometry".formatted(grid.width(), grid.height()), (double) grid.size() * elementBytes);
        Pixels pixels = Limits.readWhole(raster, band);
        RowBlockBuilder array = type.createBlockBuilder(null, pixels.size());
        long reserved = (long) pixels.size() * elementBytes;
        for (int index = 0; index < pixels.size(); index++) {
            Cancellation.poll();
            int column = index % grid.width();
            int row = index / grid.width();
            double value = pixels.value(index);
            array.buildEntry(fields -> {
                writeValued(type, fields, shape.at(column, row), value);
                INTEGER.writeLong(fields.get(2), column + 1);
                INTEGER.writeLong(fields.get(3), row + 1);
            });
            // Outlines gain vertices on their way to longitude and latitude
            if (column == 0 && array.getSizeInBytes() > 2 * reserved) {
                Limits.checkValueSize("The first part of the array of pixels", array.getSizeInBytes());
                MemoryBudget.reserve(array.getSizeInBytes() - reserved);
                reserved = array.getSizeInBytes();
            }
        }
        return array.build();
    }

    private static void writeValued(RowType type, List<BlockBuilder> fields, Geometry geometry, double value)
    {
        type.getFields().getFirst().getType().writeObject(fields.getFirst(), geometry);
        if (Double.isNaN(value)) {
            fields.get(1).appendNull();
        }
        else {
            DOUBLE.writeDouble(fields.get(1), value);
        }
    }

    private interface PixelShape
    {
        Geometry at(double column, double row);
    }
}
