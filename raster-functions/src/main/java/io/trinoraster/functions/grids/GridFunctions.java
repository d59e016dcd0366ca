package io.trinoraster.functions.grids;

import io.trino.spi.block.Block;
import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlType;
import io.trinoraster.core.grids.Cells;
import io.trinoraster.core.grids.TileGrid;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Raster;
import io.trinoraster.functions.RasterType;
import org.locationtech.jts.geom.Geometry;

import static io.trino.spi.type.StandardTypes.BIGINT;
import static io.trino.spi.type.StandardTypes.DOUBLE;
import static io.trino.spi.type.StandardTypes.GEOMETRY;
import static io.trinoraster.functions.CoreCalls.call;
import static io.trinoraster.functions.SqlValues.toInt;
import static io.trinoraster.functions.tiles.TileArguments.positionedTiles;

public final class GridFunctions
{
    private static final String CELLS = "array(row(x integer, y integer, cell raster))";
    private static final int WEB_MAP_TILE_SIZE = 256;

    private GridFunctions() {}

    @ScalarFunction("RS_Grid")
    @Description("An endless grid of square tiles with a corner at (0, 0)")
    @SqlType(RasterType.NAME)
    public static Raster grid(@SqlType(BIGINT) long srid, @SqlType(DOUBLE) double pixelSize, @SqlType(BIGINT) long tileSize)
    {
        return grid(srid, pixelSize, tileSize, 0, 0);
    }

    @ScalarFunction("RS_Grid")
    @Description("An endless grid of square tiles, whose tile (0, 0) has its upper left corner at an origin")
    @SqlType(RasterType.NAME)
    public static Raster grid(@SqlType(BIGINT) long srid, @SqlType(DOUBLE) double pixelSize, @SqlType(BIGINT) long tileSize, @SqlType(DOUBLE) double originX, @SqlType(DOUBLE) double originY)
    {
        return call(() -> TileGrid.square(Crs.ofSrid(toInt(srid, "srid")), pixelSize, tileSize, originX, originY).toRaster());
    }

    @ScalarFunction("RS_Cells")
    @Description("Keys and cells of a grid's tiles that a raster reaches")
    @SqlType(CELLS)
    public static Block cells(@SqlType(RasterType.NAME) Raster raster, @SqlType(RasterType.NAME) Raster grid)
    {
        return cells(raster, grid, 0);
    }

    @ScalarFunction("RS_Cells")
    @Description("Keys and cells of a grid's tiles that a raster reaches once they are grown by a margin")
    @SqlType(CELLS)
    public static Block cells(@SqlType(RasterType.NAME) Raster raster, @SqlType(RasterType.NAME) Raster grid, @SqlType(BIGINT) long margin)
    {
        return call(() -> positionedTiles(Cells.of(raster, TileGrid.of(grid), margin)));
    }

    @ScalarFunction("RS_Cells")
    @Description("Keys and cells of a grid's tiles that a geometry reaches")
    @SqlType(CELLS)
    public static Block cells(@SqlType(GEOMETRY) Geometry geometry, @SqlType(RasterType.NAME) Raster grid)
    {
        return cells(geometry, grid, 0);
    }

    @ScalarFunction("RS_Cells")
    @Description("Keys and cells of a grid's tiles that a geometry reaches once they are grown by a margin")
    @SqlType(CELLS)
    public static Block cells(@SqlType(GEOMETRY) Geometry geometry, @SqlType(RasterType.NAME) Raster grid, @SqlType(BIGINT) long margin)
    {
        return call(() -> positionedTiles(Cells.of(geometry, TileGrid.of(grid), margin)));
    }

    @ScalarFunction("RS_XYZCell")
    @Description("A web map's tile of 256 pixels a side, as a raster without pixels")
    @SqlType(RasterType.NAME)
    public static Raster webMapCell(@SqlType(BIGINT) long zoom, @SqlType(BIGINT) long x, @SqlType(BIGINT) long y)
    {
        return webMapCell(zoom, x, y, WEB_MAP_TILE_SIZE);
    }

    @ScalarFunction("RS_XYZCell")
    @Description("A web map's tile of a size, as a raster without pixels")
    @SqlType(RasterType.NAME)
    public static Raster webMapCell(@SqlType(BIGINT) long zoom, @SqlType(BIGINT) long x, @SqlType(BIGINT) long y, @SqlType(BIGINT) long size)
    {
        return call(() -> TileGrid.webMapCell(zoom, x, y, size));
    }

    @ScalarFunction("RS_Trim")
    @Description("The raster without a margin of so many pixels")
    @SqlType(RasterType.NAME)
    public static Raster trim(@SqlType(RasterType.NAME) Raster raster, @SqlType(BIGINT) long margin)
    {
        return call(() -> TileGrid.trim(raster, margin));
    }
}
