package io.trinoraster.core.grids;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.primitives.Doubles;
import io.trinoraster.core.crs.CoordinateSystems;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.ConstantPixels;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.warp.Margins;
import io.trinoraster.core.warp.Resampling;
import io.trinoraster.core.warp.WarpTarget;

import java.util.Map;
import java.util.OptionalDouble;

import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Double.isFinite;
import static java.lang.Math.abs;
import static java.lang.Math.max;
import static java.lang.Math.min;

/**
 * An endless tiling, given by its tile (0, 0). Tile (x, y) lies x tiles east and y tiles south of it.
 */
public record TileGrid(Grid first, Crs crs)
{
    // Marks a cell that is to show one turn of the Earth only
    private static final String WEST_EDGE_TAG = "GRID_WEST_EDGE";
    private static final Crs WEB_MERCATOR = Crs.ofSrid(3857);
    private static final double HALF_EQUATOR = Math.PI * 6_378_137;
    private static final int MAX_ZOOM = 30;
    private static final int MAX_SIDE = 1 << 20;

    public TileGrid
    {
        if (first.isSkewed() || first.scaleX() < 0 || first.scaleY() > 0) {
            throw invalid("A grid must be north up and unrotated, unlike this raster of scale (%s, %s) and skew (%s, %s). Make one with RS_Grid", first.scaleX(), first.scaleY(), first.skewX(), first.skewY());
        }
        checkSide(max(first.width(), first.height()));
    }

    public static TileGrid of(Raster firstTile)
    {
        return new TileGrid(firstTile.grid(), firstTile.crs());
    }

    public static TileGrid square(Crs crs, double pixelSize, long tileSize, double originX, double originY)
    {
        if (!isFinite(pixelSize) || pixelSize <= 0) {
            throw invalid("A grid's pixel size must be a finite number above 0, not %s", pixelSize);
        }
        int side = checkSide(tileSize);
        return new TileGrid(new Grid(side, side, originX, originY, pixelSize, -pixelSize, 0, 0), crs);
    }

    public static Raster webMapCell(long zoom, long x, long y, long size)
    {
        if (zoom < 0 || zoom > MAX_ZOOM) {
            throw invalid("A web map's zoom level is 0 to %s, not %s", MAX_ZOOM, zoom);
        }
        long tiles = 1L << zoom;
        if (x < 0 || x >= tiles || y < 0 || y >= tiles) {
            throw invalid("At zoom level %s, x and y are 0 to %s, not %s and %s", zoom, tiles - 1, x, y);
        }
        return square(WEB_MERCATOR, 2 * HALF_EQUATOR / tiles / checkSide(size), size, -HALF_EQUATOR, HALF_EQUATOR).cell((int) x, (int) y, 0);
    }

    private static int checkSide(long pixels)
    {
        if (pixels < 1 || pixels > MAX_SIDE) {
            throw invalid("A grid's tile size must be 1 to %s, not %s", MAX_SIDE, pixels);
        }
        return (int) pixels;
    }

    static int checkMargin(long margin)
    {
        if (margin < 0 || margin > MAX_SIDE) {
            throw invalid("A margin must be 0 to %s pixels, not %s", MAX_SIDE, margin);
        }
        return (int) margin;
    }

    public static Raster trim(Raster raster, long margin)
    {
        Grid grid = raster.grid();
        int pixels = checkMargin(margin);
        if (2 * pixels >= min(grid.width(), grid.height())) {
            throw invalid("A margin of %s pixels leaves nothing of a raster of %s x %s", margin, grid.width(), grid.height());
        }
        return raster.crop(Margins.around(grid.window(), -pixels));
    }

    /**
     * The grid of a cell, or of any other raster.
     */
    public static WarpTarget targetOf(Raster reference, Resampling resampling)
    {
        Double westEdge = reference.grid().isSkewed() || CoordinateSystems.period(reference.crs()) == 0 ? null : Doubles.tryParse(reference.tags().getOrDefault(WEST_EDGE_TAG, ""));
        return new WarpTarget(reference.grid(), reference.crs(), resampling, westEdge == null ? OptionalDouble.empty() : OptionalDouble.of(westEdge));
    }

    /**
     * A raster without pixels of which {@link #targetOf} makes the target again.
     */
    public static Raster referenceOf(WarpTarget target)
    {
        Map<String, String> tags = target.westEdge().isPresent() ? ImmutableMap.of(WEST_EDGE_TAG, String.valueOf(target.westEdge().getAsDouble())) : ImmutableMap.of();
        return new Raster(target.grid(), target.crs(), PixelType.UINT8, ImmutableList.of(new Band(BandInfo.PLAIN, new ConstantPixels(PixelType.UINT8, 0))), tags);
    }

    /**
     * The raster that stands for the grid in SQL.
     */
    public Raster toRaster()
    {
        return referenceOf(new WarpTarget(first, crs, Resampling.NEAREST));
    }

    /**
     * A tile as a raster without pixels, grown by a margin.
     */
    Raster cell(int x, int y, int margin)
    {
        Grid grid = tile(x, y, margin);
        return referenceOf(new WarpTarget(grid, crs, Resampling.NEAREST, westEdgeFor(grid)));
    }

    WarpTarget target(int x, int y, Resampling resampling)
    {
        Grid grid = tile(x, y, 0);
        return new WarpTarget(grid, crs, resampling, westEdgeFor(grid));
    }

    private Grid tile(int x, int y, int margin)
    {
        double column = (double) x * first.width() - margin;
        double row = (double) y * first.height() - margin;
        return new Grid(first.width() + 2 * margin, first.height() + 2 * margin, first.worldX(column, row), first.worldY(column, row), first.scaleX(), first.scaleY(), 0, 0);
    }

    /**
     * Where longitudes repeat, one turn of the Earth has keys, so that each place has one tile. It is the turn around 0,
     * unless tile (0, 0) is itself one turn wide or starts outside it.
     */
    OptionalDouble westEdge()
    {
        double period = CoordinateSystems.period(crs);
        if (period == 0) {
            return OptionalDouble.empty();
        }
        boolean ownTurn = abs(first.width() - period / first.scaleX()) < 1 || abs(first.upperLeftX()) >= period / 2;
        return OptionalDouble.of(ownTurn ? first.upperLeftX() : -period / 2);
    }

    private OptionalDouble westEdgeFor(Grid tile)
    {
        return westEdge().stream()
                .filter(west -> tile.worldX(0.25, 0) < west || tile.worldX(tile.width() - 0.25, 0) > west + CoordinateSystems.period(crs))
                .findAny();
    }

    @Override
    public String toString()
    {
        return "%s x %s pixels of %s from (%s, %s) in %s".formatted(first.width(), first.height(), first.scaleX(), first.upperLeftX(), first.upperLeftY(), crs);
    }
}
