package io.trinoraster.core.memory;

/**
 * What a user can do about a value that is too large.
 */
public enum WayOut
{
    TILES("Work on tiles: use RS_TileExplode, or read_rasters with a tile_size, which read_cube takes too"),
    SMALLER_TILE_SIZE("Choose a smaller tile size"),
    READ_IN_TILES("Read the file with read_rasters and a smaller tile_size, or with out_db => true"),
    TILES_AS_ROWS("Choose a larger tile size, or take the tiles as rows, from read_rasters with a tile_size"),
    WRITE_COG("Write a file of any size with system.write_cog(rast, location), which takes one raster or many tiles"),
    MOSAIC_BY_TILE("Make a mosaic for each tile, with GROUP BY x, y. To get all tiles as one file, pass them to system.write_cog(rast, location)"),
    SMALLER_PICTURE("Shrink the raster first with RS_Resample, or write it at full size with system.write_cog(rast, location)"),
    COARSER_GRID("Choose larger pixels or a smaller area, or warp onto the tiles of a grid with RS_Cells and RS_Warp_Aggr"),
    FEWER_VALUES("Put the values into classes first, with RS_Bucketize or by rounding them in RS_MapAlgebra"),
    SHORTER_ARRAY("Ask for fewer values, or raise that setting"),
    NOT_AS_BYTES("Leave out the content column, or read a raster file with read_rasters and a tile_size"),
    CONVERT_FILE("Convert the file to a tiled GeoTIFF, as with gdal_translate -of COG, or raise that setting"),
    RAISE_LIMIT("This cannot be read in parts, so raise that setting");

    private final String advice;

    WayOut(String advice)
    {
        this.advice = advice;
    }

    String advice()
    {
        return advice;
    }
}
