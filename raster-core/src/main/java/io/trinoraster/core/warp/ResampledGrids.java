package io.trinoraster.core.warp;

import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.memory.WayOut;
import io.trinoraster.core.model.Grid;
import org.locationtech.jts.geom.Envelope;

import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Double.isNaN;
import static java.lang.Math.ceil;
import static java.lang.Math.floor;
import static java.lang.Math.max;

/**
 * Grids that cover a raster with other pixels in its own CRS. A lattice is a grid of which only the georeference counts.
 */
public final class ResampledGrids
{
    // In pixels: rounding in a georeference must not add a row or column
    private static final double TOLERANCE = 1e-6;

    private ResampledGrids() {}

    /**
     * The same extent, and any rotation, in so many pixels; fractions are dropped.
     */
    public static Grid ofSize(Grid grid, double width, double height)
    {
        if (isNaN(width + height) || width < 1 || height < 1) {
            throw invalid("The width and height must be at least 1, not %s and %s", width, height);
        }
        return stretch(grid, new Envelope(0, grid.width(), 0, grid.height()), side(width), side(height));
    }

    /**
     * So many pixels from the origin, moved outward onto the lattice through a corner, to the far edges.
     */
    public static Grid ofSize(Grid grid, double width, double height, double cornerX, double cornerY)
    {
        Grid sized = ofSize(grid, width, height);
        Grid lattice = new Grid(1, 1, cornerX, cornerY, sized.scaleX(), sized.scaleY(), sized.skewX(), sized.skewY());
        return stretch(lattice, snapped(extentIn(lattice, grid)), sized.width(), sized.height());
    }

    /**
     * Unrotated pixels of a size, from the corner of the raster's box that their signs point away from.
     */
    public static Grid ofScale(Grid grid, double scaleX, double scaleY)
    {
        Grid lattice = new Grid(1, 1, grid.upperLeftX(), grid.upperLeftY(), scaleX, scaleY, 0, 0);
        return cover(lattice, extentIn(lattice, grid));
    }

    /**
     * The pixels of a lattice that the raster reaches into.
     */
    public static Grid onLattice(Grid grid, Grid lattice)
    {
        return cover(lattice, snapped(extentIn(lattice, grid)));
    }

    /**
     * A count of pixels as the side of a grid.
     */
    static int side(double pixels)
    {
        // One byte a pixel is the least that it can take, and no value's limit is above the range of an int
        if (pixels > Integer.MAX_VALUE) {
            Limits.checkValueSize("A raster with a side of %.0f pixels".formatted(pixels), pixels, WayOut.COARSER_GRID);
        }
        return max(1, (int) pixels);
    }

    private static Envelope extentIn(Grid lattice, Grid grid)
    {
        double[] corners = SamplePoints.outline(grid, 1);
        GridMapping.toWorld(grid, corners);
        Envelope extent = new Envelope();
        for (int i = 0; i < corners.length; i += 2) {
            extent.expandToInclude(lattice.column(corners[i], corners[i + 1]), lattice.row(corners[i], corners[i + 1]));
        }
        return extent;
    }

    private static Envelope snapped(Envelope extent)
    {
        return new Envelope(floor(extent.getMinX() + TOLERANCE), extent.getMaxX(), floor(extent.getMinY() + TOLERANCE), extent.getMaxY());
    }

    private static Grid cover(Grid lattice, Envelope extent)
    {
        return new Grid(
                side(ceil(extent.getWidth() - TOLERANCE)),
                side(ceil(extent.getHeight() - TOLERANCE)),
                lattice.worldX(extent.getMinX(), extent.getMinY()),
                lattice.worldY(extent.getMinX(), extent.getMinY()),
                lattice.scaleX(),
                lattice.scaleY(),
                lattice.skewX(),
                lattice.skewY());
    }

    private static Grid stretch(Grid lattice, Envelope extent, int width, int height)
    {
        return new Grid(
                width,
                height,
                lattice.worldX(extent.getMinX(), extent.getMinY()),
                lattice.worldY(extent.getMinX(), extent.getMinY()),
                lattice.scaleX() * extent.getWidth() / width,
                lattice.scaleY() * extent.getHeight() / height,
                lattice.skewX() * extent.getHeight() / height,
                lattice.skewY() * extent.getWidth() / width);
    }
}
