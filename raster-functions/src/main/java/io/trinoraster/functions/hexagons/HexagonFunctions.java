package io.trinoraster.functions.hexagons;

import io.trino.spi.block.Block;
import io.trino.spi.block.RowBlockBuilder;
import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlType;
import io.trino.spi.function.TypeParameter;
import io.trino.spi.type.RowType;
import io.trino.spi.type.StandardTypes;
import io.trino.spi.type.Type;
import io.trinoraster.core.hexagons.CellOutline;
import io.trinoraster.core.hexagons.CellTotals;
import io.trinoraster.core.hexagons.HexagonStatistics;
import io.trinoraster.core.model.Raster;
import io.trinoraster.functions.RasterType;
import org.locationtech.jts.geom.Geometry;

import java.util.List;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trinoraster.functions.CoreCalls.call;

public final class HexagonFunctions
{
    private static final String CELL = "row(cell bigint, count bigint, sum double, min double, max double)";
    private static final String CELLS = "array(" + CELL + ")";

    private HexagonFunctions() {}

    @ScalarFunction("RS_H3Stats")
    @Description("Count, sum, minimum and maximum of band 1 in each H3 cell")
    @SqlType(CELLS)
    public static Block statistics(
            @TypeParameter(CELL) Type type,
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(StandardTypes.BIGINT) long resolution)
    {
        return statistics(type, raster, resolution, 1);
    }

    @ScalarFunction("RS_H3Stats")
    @Description("Count, sum, minimum and maximum of a band in each H3 cell")
    @SqlType(CELLS)
    public static Block statistics(
            @TypeParameter(CELL) Type type,
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(StandardTypes.BIGINT) long resolution,
            @SqlType(StandardTypes.BIGINT) long band)
    {
        return call(() -> {
            List<CellTotals> cells = HexagonStatistics.compute(raster, raster.band(band), resolution);
            RowBlockBuilder array = ((RowType) type).createBlockBuilder(null, cells.size());
            for (CellTotals cell : cells) {
                array.buildEntry(fields -> {
                    BIGINT.writeLong(fields.get(0), cell.cell());
                    BIGINT.writeLong(fields.get(1), cell.count());
                    DOUBLE.writeDouble(fields.get(2), cell.sum());
                    DOUBLE.writeDouble(fields.get(3), cell.minimum());
                    DOUBLE.writeDouble(fields.get(4), cell.maximum());
                });
            }
            return array.build();
        });
    }

    @ScalarFunction("RS_H3Boundary")
    @Description("Outline of an H3 cell in longitude and latitude")
    @SqlType(StandardTypes.GEOMETRY)
    public static Geometry boundary(@SqlType(StandardTypes.BIGINT) long cell)
    {
        return call(() -> CellOutline.polygon(cell));
    }
}
