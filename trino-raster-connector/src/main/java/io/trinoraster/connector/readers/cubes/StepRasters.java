package io.trinoraster.connector.readers.cubes;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.trinoraster.core.crs.Footprints;
import io.trinoraster.core.cubes.Layer;
import io.trinoraster.core.cubes.Slab;
import io.trinoraster.core.io.RasterFile;
import io.trinoraster.core.io.Scaling;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.GeoBounds;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.OnDemandPixels;
import io.trinoraster.core.model.PixelSource;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;
import io.trinoraster.core.outdb.FileReference;
import io.trinoraster.core.outdb.FileReference.CatalogValues;
import io.trinoraster.core.outdb.FileReference.CubeStep;
import io.trinoraster.core.outdb.OutDbPixels;

import java.util.Optional;

/**
 * Makes the rasters of windows of a layer's steps, without reading any pixel.
 */
final class StepRasters
{
    private final Layer layer;
    private final Scaling scaling;
    private final PixelType type;
    private final BandInfo info;

    StepRasters(Layer layer, Scaling scaling)
    {
        this.layer = layer;
        this.scaling = scaling;
        this.type = layer.step(0).pixelType(scaling);
        this.info = layer.step(0).bands(scaling).getFirst();
    }

    /**
     * A window with its place, which all steps share.
     */
    record Place(Window window, Grid grid, GeoBounds bounds) {}

    Place place(Window window)
    {
        Grid grid = window.equals(layer.grid().window()) ? layer.grid() : layer.grid().crop(window);
        return new Place(window, grid, Footprints.bounds(grid, layer.crs()));
    }

    Raster inDb(Slab slab, long step, Place place)
    {
        RasterFile file = slab.step(step);
        Window window = place.window();
        return raster(place, new OnDemandPixels(part -> file.read(0, 0, part.shift(window.x(), window.y()), scaling), type, window.width(), window.height()));
    }

    Raster outDb(long step, Place place)
    {
        FileReference reference = new FileReference(
                layer.file(),
                0,
                place.window(),
                1,
                scaling == Scaling.APPLY,
                layer.grid(),
                layer.crs(),
                true,
                Optional.of(new CubeStep(layer.name(), step)),
                CatalogValues.NONE);
        return raster(place, new OutDbPixels(reference, type));
    }

    private Raster raster(Place place, PixelSource source)
    {
        return new Raster(place.grid(), layer.crs(), type, ImmutableList.of(new Band(info, source)), ImmutableMap.of(), place.bounds());
    }
}
