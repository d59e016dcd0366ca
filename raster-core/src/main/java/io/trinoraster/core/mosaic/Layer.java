package io.trinoraster.core.mosaic;

import io.trinoraster.core.codec.DeferredPixels;
import io.trinoraster.core.codec.EncodedPixels;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.PixelSource;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;

import java.util.List;

import static com.google.common.collect.ImmutableList.toImmutableList;

/**
 * One input of a mosaic, or several folded into one. References stay references and compressed bands stay compressed,
 * but the bytes are its own, so it keeps no page of the engine alive.
 *
 * @param planes the values, and in a folded layer the counts and whatever else its {@link Reducer} needs
 * @param time of an input to a trend
 */
public record Layer(List<Raster> planes, double time)
{
    private static final int OVERHEAD_BYTES = 256;

    public Layer
    {
        planes = planes.stream().map(Layer::detach).collect(toImmutableList());
    }

    private static Raster detach(Raster raster)
    {
        return raster.withBands(raster.pixelType(), raster.bands().stream().map(band -> new Band(band.info(), detach(raster, band))).collect(toImmutableList()));
    }

    private static PixelSource detach(Raster raster, Band band)
    {
        if (!band.source().holdsPixels()) {
            return band.source();
        }
        return switch (band.source()) {
            case EncodedPixels encoded -> encoded.compact();
            case DeferredPixels deferred -> deferred.fetch();
            default -> Limits.readWhole(raster, band);
        };
    }

    Raster values()
    {
        return planes.getFirst();
    }

    boolean hasCounts()
    {
        return planes.size() > 1;
    }

    long retainedBytes()
    {
        return planes.stream().mapToLong(Layer::retainedBytes).sum();
    }

    private static long retainedBytes(Raster raster)
    {
        long bytes = OVERHEAD_BYTES + raster.crs().text().map(String::length).orElse(0);
        for (Band band : raster.bands()) {
            bytes += OVERHEAD_BYTES + (long) Integer.BYTES * band.info().colorTable().size() + switch (band.source()) {
                case Pixels pixels -> pixels.sizeInBytes();
                case EncodedPixels encoded -> encoded.length();
                default -> band.source().descriptionBytes();
            };
        }
        return bytes + raster.tags().entrySet().stream().mapToLong(tag -> tag.getKey().length() + tag.getValue().length()).sum();
    }
}
