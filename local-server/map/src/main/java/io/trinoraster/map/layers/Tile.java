package io.trinoraster.map.layers;

import static io.trinoraster.map.trino.SqlText.literal;

/**
 * A web map's tile, {@code size} pixels a side.
 */
public record Tile(int z, int x, int y, int size)
{
    public static final int DEEPEST_ZOOM = 24;

    private static final double EQUATOR_METRES = 2 * Math.PI * 6_378_137;
    private static final double LAST_LATITUDE = 89.9;

    public Tile
    {
        if (z < 0 || z > DEEPEST_ZOOM || x < 0 || y < 0 || x >= 1 << z || y >= 1 << z) {
            throw new IllegalArgumentException("There is no tile %s/%s/%s".formatted(z, x, y));
        }
        if (size != 256 && size != 512) {
            throw new IllegalArgumentException("The size of a tile is 256 or 512, not " + size);
        }
    }

    String cell()
    {
        return "RS_XYZCell(%s, %s, %s, %s)".formatted(z, x, y, size);
    }

    /**
     * SQL for a raster that covers the tile and so many pixels around it.
     */
    String grownCell(int margin)
    {
        return rectangle(-margin, -margin, size + 2 * margin, size + 2 * margin);
    }

    /**
     * SQL for a raster that covers so many of this tile's pixels to each side of a place.
     */
    String cellAround(double longitude, double latitude, int margin)
    {
        return rectangle(column(longitude) - margin, row(latitude) - margin, 2 * margin, 2 * margin);
    }

    /**
     * SQL for a raster that covers so many tiles, from this one to the east and south.
     */
    String cellOfTiles(int across, int down)
    {
        return rectangle(0, 0, across * size, down * size);
    }

    Tile ancestor(int zoom)
    {
        return new Tile(zoom, x >> z - zoom, y >> z - zoom, size);
    }

    double column(double longitude)
    {
        return ((longitude / 360 + 0.5) * (1 << z) - x) * size;
    }

    double row(double latitude)
    {
        double angle = Math.toRadians(Math.clamp(latitude, -LAST_LATITUDE, LAST_LATITUDE));
        return ((0.5 - Math.log(Math.tan(Math.PI / 4 + angle / 2)) / (2 * Math.PI)) * (1 << z) - y) * size;
    }

    double pixelDegrees()
    {
        return 360.0 / size / (1 << z);
    }

    private String rectangle(double column, double row, int width, int height)
    {
        double metres = EQUATOR_METRES / size / (1 << z);
        double west = ((double) x * size + column) * metres - EQUATOR_METRES / 2;
        double north = EQUATOR_METRES / 2 - ((double) y * size + row) * metres;
        return "RS_MakeEmptyRaster(1, 'B', %1$s, %2$s, %3$s, %4$s, %5$s, -%5$s, 0, 0, 3857)".formatted(width, height, literal(west), literal(north), literal(metres));
    }
}
