package io.trinoraster.core.model;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;

import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.util.Objects.requireNonNull;

/**
 * An immutable grid of bands. Every band's source gives pixels of the raster's type and covers its grid.
 */
public final class Raster
{
    public static final int MAX_BANDS = 4096;

    private final Grid grid;
    private final Crs crs;
    private final PixelType pixelType;
    private final List<Band> bands;
    private final Map<String, String> tags;
    // Computed on first use; a race only computes it twice
    private GeoBounds bounds;

    public Raster(Grid grid, Crs crs, PixelType pixelType, List<Band> bands, Map<String, String> tags)
    {
        checkBandCount(bands.size());
        this.grid = requireNonNull(grid, "grid is null");
        this.crs = requireNonNull(crs, "crs is null");
        this.pixelType = requireNonNull(pixelType, "pixelType is null");
        this.bands = ImmutableList.copyOf(bands);
        this.tags = ImmutableMap.copyOf(tags);
    }

    /**
     * For readers of a form that holds the bounds already.
     */
    public Raster(Grid grid, Crs crs, PixelType pixelType, List<Band> bands, Map<String, String> tags, GeoBounds bounds)
    {
        this(grid, crs, pixelType, bands, tags);
        this.bounds = bounds;
    }

    public static void checkBandCount(long bands)
    {
        if (bands < 1 || bands > MAX_BANDS) {
            throw invalid("A raster has 1 to %s bands, not %s", MAX_BANDS, bands);
        }
    }

    public Grid grid()
    {
        return grid;
    }

    public Crs crs()
    {
        return crs;
    }

    public PixelType pixelType()
    {
        return pixelType;
    }

    public List<Band> bands()
    {
        return bands;
    }

    public Map<String, String> tags()
    {
        return tags;
    }

    /**
     * The bounds that were stored or computed before, or else what the function gives. Use {@code Footprints.bounds}.
     */
    public GeoBounds bounds(BiFunction<Grid, Crs, GeoBounds> computation)
    {
        GeoBounds result = bounds;
        if (result == null) {
            result = computation.apply(grid, crs);
            bounds = result;
        }
        return result;
    }

    /**
     * The band with a number as users give it, from 1.
     */
    public Band band(long number)
    {
        if (number < 1 || number > bands.size()) {
            throw invalid("Band %s does not exist: the raster has bands 1 to %s", number, bands.size());
        }
        return bands.get((int) number - 1);
    }

    /**
     * Other bands on the same grid, with the same CRS and tags.
     */
    public Raster withBands(PixelType newType, List<Band> newBands)
    {
        return new Raster(grid, crs, newType, newBands, tags, bounds);
    }

    /**
     * The same pixels under another georeference.
     */
    public Raster relabel(Grid newGrid, Crs newCrs)
    {
        checkArgument(newGrid.width() == grid.width() && newGrid.height() == grid.height(), "size differs");
        return new Raster(newGrid, newCrs, pixelType, bands, tags);
    }

    /**
     * A window inside the grid. Out-db bands stay references.
     */
    public Raster crop(Window window)
    {
        checkArgument(grid.window().contains(window), "window is outside the grid");
        if (window.equals(grid.window())) {
            return this;
        }
        return new Raster(grid.crop(window), crs, pixelType, bands.stream().map(band -> band.crop(window)).collect(toImmutableList()), tags);
    }

    @Override
    public String toString()
    {
        return "raster %sx%sx%s".formatted(grid.width(), grid.height(), bands.size());
    }
}
