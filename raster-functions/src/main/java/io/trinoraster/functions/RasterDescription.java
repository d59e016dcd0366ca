package io.trinoraster.functions;

import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Raster;

/**
 * A raster in one line, for people.
 */
public final class RasterDescription
{
    private RasterDescription() {}

    public static String of(Raster raster)
    {
        Grid grid = raster.grid();
        int bands = raster.bands().size();
        return "%s x %s, %s %s %s, %s, origin (%s, %s), pixel (%s, %s)%s%s".formatted(
                grid.width(),
                grid.height(),
                bands,
                raster.pixelType().plainName(),
                bands == 1 ? "band" : "bands",
                raster.crs().text().isPresent() ? "custom CRS" : raster.crs(),
                grid.upperLeftX(),
                grid.upperLeftY(),
                grid.scaleX(),
                grid.scaleY(),
                grid.isSkewed() ? ", skew (%s, %s)".formatted(grid.skewX(), grid.skewY()) : "",
                raster.bands().getFirst().source().file().map(path -> ", in " + path).orElse(""));
    }
}
