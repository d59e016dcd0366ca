package io.trinoraster.core.model;

import static java.lang.Math.ceil;
import static java.lang.Math.max;

/**
 * A coarser copy of a band.
 *
 * @param grid where its pixels lie, in columns and rows of the band. It covers the band, and may pass its edges by less than a pixel
 */
public record Overview(PixelSource source, Grid grid)
{
    // In pixels: an edge that both share must not add a row or column
    private static final double TOLERANCE = 1e-6;

    /**
     * The part of a whole image's overview that covers a window of that image.
     */
    public static Overview covering(Window window, Grid image, PixelSource overview, Grid overviewGrid)
    {
        double across = (double) image.width() / overviewGrid.width();
        double down = (double) image.height() / overviewGrid.height();
        int left = (int) (window.x() / across + TOLERANCE);
        int top = (int) (window.y() / down + TOLERANCE);
        Window part = new Window(left, top, max(1, (int) ceil(window.endX() / across - TOLERANCE) - left), max(1, (int) ceil(window.endY() / down - TOLERANCE) - top));
        return new Overview(overview.crop(part), new Grid(part.width(), part.height(), left * across - window.x(), top * down - window.y(), across, down, 0, 0));
    }

    /**
     * Its grid in the CRS, given the band's.
     */
    public Grid placeOn(Grid band)
    {
        return new Grid(
                grid.width(),
                grid.height(),
                band.worldX(grid.upperLeftX(), grid.upperLeftY()),
                band.worldY(grid.upperLeftX(), grid.upperLeftY()),
                band.scaleX() * grid.scaleX(),
                band.scaleY() * grid.scaleY(),
                band.skewX() * grid.scaleY(),
                band.skewY() * grid.scaleX());
    }
}
