package io.trinoraster.core.warp;

import io.trinoraster.core.crs.CoordinateSystems;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Geolocation;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;

import java.util.Optional;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.model.RasterException.invalid;

/**
 * Resamples a raster onto another grid, in any CRS, with the kernels and rounding of GDAL's warper.
 */
public final class Warp
{
    private Warp() {}

    /**
     * Onto the grid that gdalwarp would choose.
     */
    public static Raster toCrs(Raster raster, Crs crs, Resampling resampling)
    {
        checkBothPlaced(raster.crs(), crs);
        if (CoordinateSystems.same(raster.crs(), crs)) {
            return toGrid(raster, raster.grid(), crs, resampling);
        }
        return toGrid(raster, ProjectedGrid.choose(raster.grid(), raster.crs(), crs), crs, resampling);
    }

    public static Raster toGrid(Raster raster, Grid grid, Crs crs, Resampling resampling)
    {
        WarpTarget target = new WarpTarget(grid, crs, resampling);
        return asWindow(raster, target).orElseGet(() -> Warper.ontoWholeGrid(target).warp(raster, Optional.empty()));
    }

    /**
     * Onto one of a grid's tiles, which fit together without seams.
     */
    public static Raster toTile(Raster raster, WarpTarget target)
    {
        return asWindow(raster, target).orElseGet(() -> Warper.ontoTile(target).warp(raster, Optional.empty()));
    }

    /**
     * The same for a raster that its own grid and CRS do not place.
     */
    public static Raster toTile(Raster raster, Geolocation geolocation, WarpTarget target)
    {
        checkBothPlaced(geolocation.crs(), target.crs());
        return Warper.ontoTile(target).warp(raster, Optional.of(geolocation));
    }

    /**
     * The same as {@link #toTile}, but if all bands are in files, they stay there until they are read.
     */
    public static Raster describeTile(Raster raster, WarpTarget target)
    {
        if (!raster.bands().stream().allMatch(WarpedPixels::canDescribe)) {
            return toTile(raster, target);
        }
        return asWindow(raster, target).orElseGet(() -> new Raster(
                target.grid(),
                target.crs(),
                target.resampling().resultType(raster.pixelType()),
                raster.bands().stream().map(band -> new Band(target.resampling().resultInfo(band.info()), WarpedPixels.of(raster, band, target))).collect(toImmutableList()),
                raster.tags()));
    }

    /**
     * Where the target is just a window of the raster, that window.
     */
    private static Optional<Raster> asWindow(Raster raster, WarpTarget target)
    {
        checkBothPlaced(raster.crs(), target.crs());
        Window whole = target.grid().window();
        if (target.resampling() == Resampling.SUM || !CoordinateSystems.same(raster.crs(), target.crs()) || !target.onEarth(whole).equals(Optional.of(whole))) {
            return Optional.empty();
        }
        return raster.grid().windowOf(target.grid())
                .filter(raster.grid().window()::contains)
                .map(window -> raster.crop(window).relabel(target.grid(), target.crs()));
    }

    public static void checkBothPlaced(Crs from, Crs to)
    {
        if (from.isNone() != to.isNone()) {
            throw invalid("A raster cannot be warped from %s to %s. Give it its CRS with RS_SetSRID", from, to);
        }
    }
}
