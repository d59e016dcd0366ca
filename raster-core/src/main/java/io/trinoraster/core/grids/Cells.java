package io.trinoraster.core.grids;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterators;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.RasterException;
import io.trinoraster.core.tiles.Tile;
import org.locationtech.jts.geom.Geometry;

import java.util.List;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static java.lang.Math.toIntExact;

/**
 * The tiles of a grid that a raster or a geometry reaches, as rasters without pixels, row by row.
 */
public final class Cells
{
    // As objects, and again as bytes
    private static final int CELL_BYTES = 400;

    private Cells() {}

    public static List<Tile> of(Raster raster, TileGrid grid, long margin)
    {
        int pixels = TileGrid.checkMargin(margin);
        return list(Cover.of(grid, raster, KeyRanges.ALL, pixels), grid, pixels);
    }

    public static List<Tile> of(Geometry geometry, TileGrid grid, long margin)
    {
        int pixels = TileGrid.checkMargin(margin);
        return list(new Cover(grid, new GridShapes(grid, KeyRanges.ALL).of(geometry), pixels, Cover.GEOMETRY_TOLERANCE), grid, pixels);
    }

    private static List<Tile> list(Cover cover, TileGrid grid, int margin)
    {
        long cellBytes = CELL_BYTES + grid.crs().text().map(String::length).orElse(0);
        long most = Limits.maxValueBytes() / cellBytes;
        List<Cover.Key> keys = cover.span(KeyRanges.ALL)
                .map(span -> ImmutableList.copyOf(Iterators.limit(cover.keys(span, KeyRanges.ALL), toIntExact(most + 1))))
                .orElse(ImmutableList.of());
        if (keys.size() > most) {
            throw new RasterException(RasterException.Kind.TOO_LARGE, "More than %s cells do not fit in one value (raster.max-value-size). Use a grid with larger tiles, or cut the input into smaller pieces".formatted(most));
        }
        MemoryBudget.reserve(keys.size() * cellBytes);
        return keys.stream().map(key -> new Tile(key.x(), key.y(), grid.cell(key.x(), key.y(), margin))).collect(toImmutableList());
    }
}
