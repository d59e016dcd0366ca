package io.trinoraster.functions.tiles;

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
import static io.trinoraster.functions.tiles.TileArguments.cut;
import static io.trinoraster.functions.tiles.TileArguments.rasters;
import static io.trinoraster.functions.tiles.TileArguments.select;

public final class TileFunctions
{
    private static final String TILES = "array(raster)";

    private TileFunctions() {}

    @ScalarFunction("RS_Tile")
    @Description("Tiles")
    @SqlType(TILES)
    public static Block tile(@SqlType(RasterType.NAME) Raster raster, @SqlType(BIGINT) long width, @SqlType(BIGINT) long height)
    {
        return tile(raster, width, height, false, null);
    }

    @ScalarFunction("RS_Tile")
    @Description("Tiles, padded if asked")
    @SqlType(TILES)
    public static Block tile(@SqlType(RasterType.NAME) Raster raster, @SqlType(BIGINT) long width, @SqlType(BIGINT) long height, @SqlType(BOOLEAN) boolean pad)
    {
        return tile(raster, width, height, pad, null);
    }

    @ScalarFunction("RS_Tile")
    @Description("Tiles, padded with a nodata value if asked")
    @SqlType(TILES)
    public static Block tile(@SqlType(RasterType.NAME) Raster raster, @SqlType(BIGINT) long width, @SqlType(BIGINT) long height, @SqlType(BOOLEAN) boolean pad, @SqlNullable @SqlType(DOUBLE) Double noData)
    {
        return call(() -> rasters(cut(raster, width, height, pad, noData)));
    }

    @ScalarFunction("RS_Tile")
    @Description("Tiles of some bands")
    @SqlType(TILES)
    public static Block tileBands(@SqlType(RasterType.NAME) Raster raster, @SqlNullable @SqlType("array(bigint)") Block bands, @SqlType(BIGINT) long width, @SqlType(BIGINT) long height)
    {
        return tileBands(raster, bands, width, height, false, null);
    }

    @ScalarFunction("RS_Tile")
    @Description("Tiles of some bands, padded if asked")
    @SqlType(TILES)
    public static Block tileBands(@SqlType(RasterType.NAME) Raster raster, @SqlNullable @SqlType("array(bigint)") Block bands, @SqlType(BIGINT) long width, @SqlType(BIGINT) long height, @SqlType(BOOLEAN) boolean pad)
    {
        return tileBands(raster, bands, width, height, pad, null);
    }

    @ScalarFunction("RS_Tile")
    @Description("Tiles of some bands, padded with a nodata value if asked")
    @SqlType(TILES)
    public static Block tileBands(@SqlType(RasterType.NAME) Raster raster, @SqlNullable @SqlType("array(bigint)") Block bands, @SqlType(BIGINT) long width, @SqlType(BIGINT) long height, @SqlType(BOOLEAN) boolean pad, @SqlNullable @SqlType(DOUBLE) Double noData)
    {
        return call(() -> rasters(cut(select(raster, bands), width, height, pad, noData)));
    }
}
