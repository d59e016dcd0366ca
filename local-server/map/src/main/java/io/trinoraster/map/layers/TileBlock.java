package io.trinoraster.map.layers;

import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/**
 * Tiles of one zoom and size that fill at least half of a rectangle.
 */
record TileBlock(List<Tile> tiles)
{
    private static final int LONGEST_SIDE_PIXELS = 1024;

    boolean hasRoomFor(Tile tile)
    {
        Tile first = tiles.getFirst();
        TileBlock grown = with(tile);
        int across = grown.span(Tile::x);
        int down = grown.span(Tile::y);
        return tile.z() == first.z() && tile.size() == first.size() && Math.max(across, down) <= LONGEST_SIDE_PIXELS / tile.size() && across * down <= 2 * grown.tiles.size();
    }

    boolean isFull()
    {
        int side = LONGEST_SIDE_PIXELS / tiles.getFirst().size();
        return tiles.size() == side * side;
    }

    boolean hasGaps()
    {
        return tiles.size() < span(Tile::x) * span(Tile::y);
    }

    /**
     * @param bounds west, south, east and north, or empty
     */
    boolean contains(List<Double> bounds)
    {
        Tile corner = corner();
        return !bounds.isEmpty() && !hasGaps()
                && corner.column(bounds.get(0)) >= 0 && corner.column(bounds.get(2)) <= span(Tile::x) * corner.size()
                && corner.row(bounds.get(3)) >= 0 && corner.row(bounds.get(1)) <= span(Tile::y) * corner.size();
    }

    TileBlock with(Tile tile)
    {
        return new TileBlock(Stream.concat(tiles.stream(), Stream.of(tile)).distinct().toList());
    }

    /**
     * SQL for a raster that covers the rectangle.
     */
    String cell()
    {
        return tiles.size() == 1 ? corner().cell() : corner().cellOfTiles(span(Tile::x), span(Tile::y));
    }

    private Tile corner()
    {
        Tile first = tiles.getFirst();
        return new Tile(first.z(), range(Tile::x).getMin(), range(Tile::y).getMin(), first.size());
    }

    private int span(ToIntFunction<Tile> axis)
    {
        return range(axis).getMax() - range(axis).getMin() + 1;
    }

    private IntSummaryStatistics range(ToIntFunction<Tile> axis)
    {
        return tiles.stream().mapToInt(axis).summaryStatistics();
    }
}
