package io.trinoraster.core.mosaic;

import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;

import java.util.List;
import java.util.Optional;

import static com.google.common.collect.ImmutableList.toImmutableList;

/**
 * One input of a mosaic, or several folded into one. It owns its pixels, so it keeps no page of the engine alive.
 *
 * @param counts how many inputs each value is the sum of, where the method needs that; otherwise one
 */
public record Layer(Raster values, Optional<Raster> counts)
{
    private static final int OVERHEAD_BYTES = 256;

    public Layer
    {
        values = decode(values);
        counts = counts.map(Layer::decode);
    }

    private static Raster decode(Raster raster)
    {
        List<Band> bands = raster.bands().stream().map(band -> new Band(band.info(), Limits.readWhole(raster, band))).collect(toImmutableList());
        return raster.withBands(raster.pixelType(), bands);
    }

    static Pixels pixels(Raster raster, int band)
    {
        return (Pixels) raster.bands().get(band).source();
    }

    long retainedBytes()
    {
        return retainedBytes(values) + counts.map(Layer::retainedBytes).orElse(0L);
    }

    private static long retainedBytes(Raster raster)
    {
        long bytes = OVERHEAD_BYTES;
        for (int band = 0; band < raster.bands().size(); band++) {
            bytes += OVERHEAD_BYTES + pixels(raster, band).sizeInBytes() + (long) Integer.BYTES * raster.bands().get(band).info().colorTable().size();
        }
        return bytes + raster.tags().entrySet().stream().mapToLong(tag -> tag.getKey().length() + tag.getValue().length()).sum();
    }
}
