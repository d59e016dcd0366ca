package io.trinoraster.functions.tiles;

import com.google.common.collect.ImmutableList;
import io.trino.spi.block.Block;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.block.RowBlockBuilder;
import io.trino.spi.type.BigintType;
import io.trino.spi.type.RowType;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.tiles.Tile;
import io.trinoraster.core.tiles.Tiler;

import java.util.List;
import java.util.OptionalDouble;

import static io.trino.spi.type.IntegerType.INTEGER;
import static io.trinoraster.core.model.RasterException.invalid;
import static io.trinoraster.functions.RasterType.RASTER;

/**
 * What RS_Tile and RS_TileExplode share: their arguments, and the arrays of tiles that they return.
 */
public final class TileArguments
{
    public static final String POSITIONED_TILES = "array(row(x integer, y integer, tile raster))";

    private static final RowType POSITIONED_TILE = RowType.rowType(RowType.field("x", INTEGER), RowType.field("y", INTEGER), RowType.field("tile", RASTER));

    private TileArguments() {}

    /**
     * The elements of a {@link #POSITIONED_TILES} array.
     */
    public static Block positionedTiles(List<Tile> tiles)
    {
        RowBlockBuilder rows = POSITIONED_TILE.createBlockBuilder(null, tiles.size());
        for (Tile tile : tiles) {
            Cancellation.poll();
            rows.buildEntry(fields -> {
                INTEGER.writeLong(fields.get(0), tile.x());
                INTEGER.writeLong(fields.get(1), tile.y());
                RASTER.writeObject(fields.get(2), tile.raster());
            });
        }
        return rows.build();
    }

    static Block rasters(List<Tile> tiles)
    {
        BlockBuilder rasters = RASTER.createBlockBuilder(null, tiles.size());
        for (Tile tile : tiles) {
            Cancellation.poll();
            RASTER.writeObject(rasters, tile.raster());
        }
        return rasters.build();
    }

    /**
     * The bands that an array names, or all for NULL.
     */
    static Raster select(Raster raster, Block numbers)
    {
        if (numbers == null) {
            return raster;
        }
        Raster.checkBandCount(numbers.getPositionCount());
        ImmutableList.Builder<Band> bands = ImmutableList.builder();
        for (int position = 0; position < numbers.getPositionCount(); position++) {
            if (numbers.isNull(position)) {
                throw invalid("A band number is NULL: the raster has bands 1 to %s", raster.bands().size());
            }
            bands.add(raster.band(BigintType.BIGINT.getLong(numbers, position)));
        }
        return raster.withBands(raster.pixelType(), bands.build());
    }

    static List<Tile> cut(Raster raster, long width, long height, boolean pad, Double noData)
    {
        if (!pad) {
            return Tiler.cut(raster, width, height);
        }
        return Tiler.cutAndPad(raster, width, height, noData == null || noData.isNaN() ? OptionalDouble.empty() : OptionalDouble.of(noData));
    }
}
