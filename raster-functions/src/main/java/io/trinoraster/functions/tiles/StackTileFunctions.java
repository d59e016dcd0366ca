package io.trinoraster.functions.tiles;

import com.google.common.collect.ImmutableList;
import io.trino.spi.block.Block;
import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlNullable;
import io.trino.spi.function.SqlType;
import io.trinoraster.core.editing.BandEdits;
import io.trinoraster.core.model.Raster;

import java.util.List;

import static io.trino.spi.type.StandardTypes.BIGINT;
import static io.trino.spi.type.StandardTypes.BOOLEAN;
import static io.trino.spi.type.StandardTypes.DOUBLE;
import static io.trinoraster.core.model.RasterException.invalid;
import static io.trinoraster.functions.CoreCalls.call;
import static io.trinoraster.functions.RasterType.RASTER;

public final class StackTileFunctions
{
    private StackTileFunctions() {}

    @ScalarFunction("RS_StackTileExplode")
    @Description("Stacks rasters on the grid of one of them, and gives positions and tiles")
    @SqlType(TileArguments.POSITIONED_TILES)
    public static Block stackTileExplode(
            @SqlType("array(raster)") Block rasters,
            @SqlType(BIGINT) long reference,
            @SqlType(BIGINT) long width,
            @SqlType(BIGINT) long height)
    {
        return stackTileExplode(rasters, reference, width, height, false);
    }

    @ScalarFunction("RS_StackTileExplode")
    @Description("Stacks rasters on the grid of one of them, and gives positions and tiles, padded if asked")
    @SqlType(TileArguments.POSITIONED_TILES)
    public static Block stackTileExplode(
            @SqlType("array(raster)") Block rasters,
            @SqlType(BIGINT) long reference,
            @SqlType(BIGINT) long width,
            @SqlType(BIGINT) long height,
            @SqlType(BOOLEAN) boolean pad)
    {
        return stackTileExplode(rasters, reference, width, height, pad, null);
    }

    @ScalarFunction("RS_StackTileExplode")
    @Description("Stacks rasters on the grid of one of them, and gives positions and tiles, padded with a nodata value if asked")
    @SqlType(TileArguments.POSITIONED_TILES)
    public static Block stackTileExplode(
            @SqlType("array(raster)") Block rasters,
            @SqlType(BIGINT) long reference,
            @SqlType(BIGINT) long width,
            @SqlType(BIGINT) long height,
            @SqlType(BOOLEAN) boolean pad,
            @SqlNullable @SqlType(DOUBLE) Double noData)
    {
        return call(() -> TileArguments.positionedTiles(TileArguments.cut(BandEdits.stackOnGridOf(toRasters(rasters), reference), width, height, pad, noData)));
    }

    private static List<Raster> toRasters(Block array)
    {
        ImmutableList.Builder<Raster> rasters = ImmutableList.builder();
        for (int position = 0; position < array.getPositionCount(); position++) {
            if (array.isNull(position)) {
                throw invalid("Element %s of the array of rasters is NULL", position + 1);
            }
            rasters.add(RASTER.getObject(array, position));
        }
        return rasters.build();
    }
}
