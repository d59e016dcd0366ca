package io.trinoraster.core.geotiff;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import io.trinoraster.core.crs.CoordinateSystems;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;

import java.util.List;
import java.util.Map;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.model.RasterException.invalid;

/**
 * What the tiles of one file span and share.
 *
 * @param anchor the first tile's grid, from which all windows count
 * @param grid that of the extent
 */
record TileCover(Grid anchor, Window extent, Grid grid, Crs crs, PixelType type, List<BandInfo> bands, Map<String, String> tags)
{
    private static final String ONTO_ONE_GRID = "Read the files with grid => RS_Grid(...), or bring stored rasters onto one grid with RS_Cells and RS_Warp_Aggr";

    static TileCover of(Raster tile)
    {
        return new TileCover(tile.grid(), tile.grid().window(), tile.grid(), tile.crs(), tile.pixelType(), tile.bands().stream().map(Band::info).collect(toImmutableList()), tile.tags());
    }

    TileCover including(Raster tile)
    {
        if (!CoordinateSystems.same(crs, tile.crs())) {
            throw invalid("The tiles of one file need one CRS, not %s and %s. %s", crs, tile.crs(), ONTO_ONE_GRID);
        }
        if (tile.bands().size() != bands.size()) {
            throw invalid("The tiles of one file need the same number of bands, not %s and %s. Pick them with RS_Band", bands.size(), tile.bands().size());
        }
        Window place = place(tile.grid());
        Window span = extent.span(place);
        return new TileCover(
                anchor,
                span,
                gridOf(span, place, tile.grid()),
                crs.srid() == 0 ? tile.crs() : crs,
                type.widen(tile.pixelType()),
                Streams.zip(bands.stream(), tile.bands().stream().map(Band::info), BandInfo::sharedWith).collect(toImmutableList()),
                ImmutableMap.copyOf(Maps.filterEntries(tags, tag -> tag.getValue().equals(tile.tags().get(tag.getKey())))));
    }

    Window place(Grid tile)
    {
        return anchor.windowOf(tile).orElseThrow(() -> invalid("The tiles of one file need pixels that line up, not %s and %s. %s", describe(anchor), describe(tile), ONTO_ONE_GRID));
    }

    private Grid gridOf(Window span, Window place, Grid tile)
    {
        if (anchor.isSkewed()) {
            return anchor.crop(span);
        }
        // The outermost tile's own terms, so that tiles give back their scene's origin to the last digit in any order
        double left = place.x() < extent.x() ? tile.upperLeftX() : grid.upperLeftX();
        double top = place.y() < extent.y() ? tile.upperLeftY() : grid.upperLeftY();
        return new Grid(span.width(), span.height(), left, top, anchor.scaleX(), anchor.scaleY(), 0, 0);
    }

    private static String describe(Grid grid)
    {
        return "origin (%s, %s), scale (%s, %s), skew (%s, %s)".formatted(grid.upperLeftX(), grid.upperLeftY(), grid.scaleX(), grid.scaleY(), grid.skewX(), grid.skewY());
    }
}
