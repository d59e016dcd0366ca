package io.trinoraster.functions.vectorize;

import io.trino.spi.block.Block;
import io.trino.spi.block.RowBlockBuilder;
import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlType;
import io.trino.spi.function.TypeParameter;
import io.trino.spi.type.RowType;
import io.trino.spi.type.StandardTypes;
import io.trino.spi.type.Type;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.vectorize.Contours;
import io.trinoraster.functions.RasterType;

import java.util.List;

import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trinoraster.functions.CoreCalls.call;

public final class ContourFunctions
{
    private static final String CONTOUR = "row(level double, geom Geometry)";
    private static final String CONTOURS = "array(" + CONTOUR + ")";

    private ContourFunctions() {}

    @ScalarFunction("RS_Contour")
    @Description("Lines of equal value, at the multiples of an interval")
    @SqlType(CONTOURS)
    public static Block contour(
            @TypeParameter(CONTOUR) Type type,
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(StandardTypes.BIGINT) long band,
            @SqlType(StandardTypes.DOUBLE) double interval)
    {
        return contour(type, raster, band, interval, 0);
    }

    @ScalarFunction("RS_Contour")
    @Description("Lines of equal value, at a base plus the multiples of an interval")
    @SqlType(CONTOURS)
    public static Block contour(
            @TypeParameter(CONTOUR) Type type,
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(StandardTypes.BIGINT) long band,
            @SqlType(StandardTypes.DOUBLE) double interval,
            @SqlType(StandardTypes.DOUBLE) double base)
    {
        return call(() -> {
            List<Contours.Contour> contours = Contours.trace(raster, raster.band(band), interval, base);
            RowBlockBuilder array = ((RowType) type).createBlockBuilder(null, contours.size());
            for (Contours.Contour contour : contours) {
                array.buildEntry(fields -> {
                    DOUBLE.writeDouble(fields.get(0), contour.level());
                    ((RowType) type).getFields().get(1).getType().writeObject(fields.get(1), contour.line());
                });
            }
            return array.build();
        });
    }
}
