package io.trinoraster.connector.readers.cubes;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.trinoraster.connector.readers.Destination;
import io.trinoraster.core.crs.Footprints;
import io.trinoraster.core.cubes.Layer;
import io.trinoraster.core.cubes.Slab;
import io.trinoraster.core.io.RasterFile;
import io.trinoraster.core.io.Scaling;
import io.trinoraster.core.memory.Limits;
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
import io.trinoraster.core.outdb.OutDbReader;

import java.util.Optional;

/**
 * Makes the rasters of windows of a layer's steps, without reading any pixel.
 */
final class StepRasters
{
    private static final long SMALL_ROW_BYTES = 64 << 10;
    // Two variables, each on two threads
    private static final int CACHE_SHARES = 4;

    private final Layer layer;
    private final Scaling scaling;
    private final PixelType type;
    private final BandInfo info;
    private final Destination destination;
    private final boolean referencesAreCheap;

    StepRasters(Layer layer, Scaling scaling, Destination destination)
    {
        this.layer = layer;
        this.scaling = scaling;
        this.destination = destination;
        this.type = layer.step(0).pixelType(scaling);
        this.info = layer.step(0).bands(scaling).getFirst();
        // References are read one by one, so those of steps that share their chunks depend on the cache to decode them once
        long steps = layer.stepsInChunk();
        boolean fitsCache = (double) steps * layer.grid().size() * layer.step(0).storedType().bytes() <= OutDbReader.current().access().cache().maxBytes() / CACHE_SHARES;
        this.referencesAreCheap = steps == 1 || fitsCache || destination == Destination.FEW_ROWS;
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
        PixelSource inSlab = part -> file.read(0, 0, part.shift(window.x(), window.y()), scaling);
        long bytes = window.size() * type.bytes();
        boolean tooLarge = bytes > Limits.maxValueBytes();
        Optional<PixelSource> reference = tooLarge || (referencesAreCheap && bytes > SMALL_ROW_BYTES) ? Optional.of(reference(step, place)) : Optional.empty();
        OnDemandPixels pixels = new OnDemandPixels(inSlab, reference, destination == Destination.TABLE && !tooLarge, type, window.width(), window.height());
        return raster(place, destination == Destination.FEW_ROWS ? pixels.detached() : pixels);
    }

    Raster outDb(long step, Place place)
    {
        return raster(place, reference(step, place));
    }

    private OutDbPixels reference(long step, Place place)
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
        return new OutDbPixels(reference, type);
    }

    private Raster raster(Place place, PixelSource source)
    {
        return new Raster(place.grid(), layer.crs(), type, ImmutableList.of(new Band(info, source)), ImmutableMap.of(), place.bounds());
    }
}
