package io.trinoraster.core.grids;

import com.google.common.collect.Iterators;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Geolocation;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;
import io.trinoraster.core.tiles.Tile;
import io.trinoraster.core.warp.Resampling;
import io.trinoraster.core.warp.Warp;
import io.trinoraster.core.warp.WarpTarget;

import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static java.lang.Math.floorDiv;
import static java.lang.Math.max;
import static java.lang.Math.min;

/**
 * A reader's {@code grid} and {@code resampling}: it makes whole tiles of the grid from a raster, invalid outside it.
 * The tiles come row by row, each made when it is asked for. The parts of one raster are disjoint, and together all.
 */
public record Regridding(TileGrid grid, Resampling resampling)
{
    // Neighbouring rows of tiles that are likely to share a file's blocks go to one part
    private static final int RUN_PIXELS = 2048;

    /**
     * No fewer than there are, and 0 if the raster lies outside the span of the keys.
     */
    public long tileCount(Raster raster, KeyRanges keys)
    {
        return Cover.of(grid, raster, keys, 0).span(keys).map(Window::size).orElse(0L);
    }

    /**
     * Tiles of an out-db raster stay references, and no file is opened.
     */
    public Iterator<Tile> tiles(Raster raster, KeyRanges keys, int part, int parts)
    {
        return tiles(raster, keys, part, parts, target -> Warp.describeTile(raster, target));
    }

    /**
     * Tiles that hold their pixels.
     */
    public Iterator<Tile> loadedTiles(Raster raster, KeyRanges keys, int part, int parts)
    {
        return tiles(raster, keys, part, parts, target -> load(Warp.toTile(raster, target)));
    }

    public Tile loadedTile(Raster raster, int x, int y)
    {
        return new Tile(x, y, load(Warp.toTile(raster, grid.target(x, y, resampling))));
    }

    /**
     * Tiles with pixels of a raster that its own grid and CRS do not place. Tiles without a valid pixel are left out.
     */
    public Iterator<Tile> loadedTiles(Raster raster, Geolocation geolocation, KeyRanges keys, int part, int parts)
    {
        Cover cover = new Cover(grid, new GridShapes(grid, KeyRanges.ALL).of(raster.grid(), geolocation), 0, Cover.GEOMETRY_TOLERANCE);
        Iterator<Tile> tiles = Iterators.transform(keys(cover, keys, rowsPerRun(cover, parts), part, parts), key -> tile(key, target -> Warp.toTile(raster, geolocation, target)));
        return Iterators.filter(tiles, tile -> tile.raster().bands().stream().anyMatch(band -> hasValidPixel(band.read(tile.raster().grid().window()))));
    }

    /**
     * What one tile of a raster takes once it is read.
     */
    public long tileBytes(Raster raster)
    {
        return grid.first().size() * raster.bands().size() * (resampling == Resampling.SUM ? Double.BYTES : raster.pixelType().bytes());
    }

    private Iterator<Tile> tiles(Raster raster, KeyRanges keys, int part, int parts, Function<WarpTarget, Raster> warp)
    {
        Cover cover = Cover.of(grid, raster, keys, 0);
        int run = parts == 1 ? 1 : rowsPerRun(keys.equals(KeyRanges.ALL) ? cover : Cover.of(grid, raster, KeyRanges.ALL, 0), parts);
        return Iterators.transform(keys(cover, keys, run, part, parts), key -> tile(key, warp));
    }

    private int rowsPerRun(Cover whole, int parts)
    {
        return max(1, min(RUN_PIXELS / grid.first().height(), whole.span(KeyRanges.ALL).map(Window::height).orElse(0) / parts));
    }

    /**
     * Runs of rows are dealt in turn and by their keys alone, since the parts of one raster may run under different dynamic filters.
     */
    private static Iterator<Cover.Key> keys(Cover cover, KeyRanges keys, int run, int part, int parts)
    {
        Optional<Window> span = cover.span(keys);
        if (span.isEmpty()) {
            return Collections.emptyIterator();
        }
        if (parts == 1) {
            return cover.keys(span.get(), keys);
        }
        long round = (long) run * parts;
        List<KeyRanges.Range> rows = LongStream.iterate(floorDiv(span.get().y(), round) * round + (long) run * part, row -> row < span.get().endY(), row -> row + round)
                .mapToObj(row -> new KeyRanges.Range(row, row + run - 1))
                .collect(toImmutableList());
        return cover.keys(span.get(), keys.intersect(new KeyRanges(KeyRanges.Range.ANY, rows)));
    }

    private Tile tile(Cover.Key key, Function<WarpTarget, Raster> warp)
    {
        return new Tile(key.x(), key.y(), warp.apply(grid.target(key.x(), key.y(), resampling)));
    }

    private static Raster load(Raster tile)
    {
        return tile.withBands(tile.pixelType(), tile.bands().stream().map(band -> new Band(band.info(), Limits.readWhole(tile, band))).collect(toImmutableList()));
    }

    private static boolean hasValidPixel(Pixels pixels)
    {
        return IntStream.range(0, pixels.size()).anyMatch(pixels::isValid);
    }

    @Override
    public String toString()
    {
        return "grid of %s by %s".formatted(grid, resampling.sqlName());
    }
}
