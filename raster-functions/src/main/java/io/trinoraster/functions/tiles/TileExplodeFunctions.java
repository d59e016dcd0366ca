package io.trinoraster.functions.tiles;

import com.google.common.collect.ImmutableList;
import io.trino.spi.block.Block;
import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlNullable;
import io.trino.spi.function.SqlType;
import io.trinoraster.core.model.Raster;
import io.trinoraster.functions.RasterType;

import static io.trino.spi.type.StandardTypes.BIGINT;
import static io.trino.spi.type.StandardTypes.BOOLEAN;
import static io.trino.spi.type.StandardTypes.DOUBLE;
import static io.trinoraster.functions.CoreCalls.call;
import static io.trinoraster.functions.tiles.TileArguments.POSITIONED_TILES;
import static io.trinoraster.functions.tiles.TileArguments.cut;
import static io.trinoraster.functions.tiles.TileArguments.positionedTiles;
import static io.trinoraster.functions.tiles.TileArguments.select;

public final class TileExplodeFunctions
{
    private TileExplodeFunctions() {}

    @ScalarFunction("RS_TileExplode")
    @Description("Positions and tiles")
    @SqlType(POSITIONED_TILES)
    public static Block explode(@SqlType(RasterType.NAME) Raster raster, @SqlType(BIGINT) long width, @SqlType(BIGINT) long height)
    {
        return explode(raster, width, height, false, null);
    }

    @ScalarFunction("RS_TileExplode")
    @Description("Positions and tiles, padded if asked")
    @SqlType(POSITIONED_TILES)
    public static Block explode(@SqlType(RasterType.NAME) Raster raster, @SqlType(BIGINT) long width, @SqlType(BIGINT) long height, @SqlType(BOOLEAN) boolean pad)
    {
        return explode(raster, width, height, pad, null);
    }

    @ScalarFunction("RS_TileExplode")
    @Description("Positions and tiles, padded with a nodata value if asked")
    @SqlType(POSITIONED_TILES)
    public static Block explode(@SqlType(RasterType.NAME) Raster raster, @SqlType(BIGINT) long width, @SqlType(BIGINT) long height, @SqlType(BOOLEAN) boolean pad, @SqlNullable @SqlType(DOUBLE) Double noData)
    {
        return call(() -> positionedTiles(cut(raster, width, height, pad, noData)));
    }

    @ScalarFunction("RS_TileExplode")
    @Description("Positions and tiles of some bands")
    @SqlType(POSITIONED_TILES)
    public static Block explodeBands(@SqlType(RasterType.NAME) Raster raster, @SqlNullable @SqlType("array(bigint)") Block bands, @SqlType(BIGINT) long width, @SqlType(BIGINT) long height)
    {
        return explodeBands(raster, bands, width, height, false, null);
    }

    @ScalarFunction("RS_TileExplode")
    @Description("Positions and tiles of some bands, padded if asked")
    @SqlType(POSITIONED_TILES)
    public static Block explodeBands(@SqlType(RasterType.NAME) Raster raster, @SqlNullable @SqlType("array(bigint)") Block bands, @SqlType(BIGINT) long width, @SqlType(BIGINT) long height, @SqlType(BOOLEAN) boolean pad)
    {
        return explodeBands(raster, bands, width, height, pad, null);
    }

    @ScalarFunction("RS_TileExplode")
    @Description("Positions and tiles of some bands, padded with a nodata value if asked")
    @SqlType(POSITIONED_TILES)
    public static Block explodeBands(@SqlType(RasterType.NAME) Raster raster, @SqlNullable @SqlType("array(bigint)") Block bands, @SqlType(BIGINT) long width, @SqlType(BIGINT) long height, @SqlType(BOOLEAN) boolean pad, @SqlNullable @SqlType(DOUBLE) Double noData)
    {
        return call(() -> positionedTiles(cut(select(raster, bands), width, height, pad, noData)));
    }

    @ScalarFunction("RS_TileExplode")
    @Description("Positions and tiles of one band")
    @SqlType(POSITIONED_TILES)
    public static Block explodeBand(@SqlType(RasterType.NAME) Raster raster, @SqlType(BIGINT) long band, @SqlType(BIGINT) long width, @SqlType(BIGINT) long height)
    {
        return explodeBand(raster, band, width, height, false, null);
    }

    @ScalarFunction("RS_TileExplode")
    @Description("Positions and tiles of one band, padded if asked")
    @SqlType(POSITIONED_TILES)
    public static Block explodeBand(@SqlType(RasterType.NAME) Raster raster, @SqlType(BIGINT) long band, @SqlType(BIGINT) long width, @SqlType(BIGINT) long height, @SqlType(BOOLEAN) boolean pad)
    {
        return explodeBand(raster, band, width, height, pad, null);
    }

    @ScalarFunction("RS_TileExplode")
    @Description("Positions and tiles of one band, padded with a nodata value if asked")
    @SqlType(POSITIONED_TILES)
    public static Block explodeBand(@SqlType(RasterType.NAME) Raster raster, @SqlType(BIGINT) long band, @SqlType(BIGINT) long width, @SqlType(BIGINT) long height, @SqlType(BOOLEAN) boolean pad, @SqlNullable @SqlType(DOUBLE) Double noData)
    {
        return call(() -> positionedTiles(cut(raster.withBands(raster.pixelType(), ImmutableList.of(raster.band(band))), width, height, pad, noData)));
    }

    // A bare NULL would fit both a band and an array of bands
    @ScalarFunction(value = "RS_TileExplode", hidden = true)
    @Description("Positions and tiles of all bands")
    @SqlType(POSITIONED_TILES)
    public static Block explodeAllBands(@SqlType(RasterType.NAME) Raster raster, @SqlNullable @SqlType("unknown") Boolean bands, @SqlType(BIGINT) long width, @SqlType(BIGINT) long height)
    {
        return explodeAllBands(raster, bands, width, height, false, null);
    }

    @ScalarFunction(value = "RS_TileExplode", hidden = true)
    @Description("Positions and tiles of all bands, padded if asked")
    @SqlType(POSITIONED_TILES)
    public static Block explodeAllBands(@SqlType(RasterType.NAME) Raster raster, @SqlNullable @SqlType("unknown") Boolean bands, @SqlType(BIGINT) long width, @SqlType(BIGINT) long height, @SqlType(BOOLEAN) boolean pad)
    {
        return explodeAllBands(raster, bands, width, height, pad, null);
    }

    @ScalarFunction(value = "RS_TileExplode", hidden = true)
    @Description("Positions and tiles of all bands, padded with a nodata value if asked")
    @SqlType(POSITIONED_TILES)
    public static Block explodeAllBands(@SqlType(RasterType.NAME) Raster raster, @SqlNullable @SqlType("unknown") Boolean bands, @SqlType(BIGINT) long width, @SqlType(BIGINT) long height, @SqlType(BOOLEAN) boolean pad, @SqlNullable @SqlType(DOUBLE) Double noData)
    {
        return call(() -> positionedTiles(cut(raster, width, height, pad, noData)));
    }
}
