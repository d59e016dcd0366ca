package io.trinoraster.core.outdb;

import io.trinoraster.core.Band;
import io.trinoraster.core.Limits;
import io.trinoraster.core.PixelSource;
import io.trinoraster.core.PixelType;
import io.trinoraster.core.Pixels;
import io.trinoraster.core.Raster;
import io.trinoraster.core.Window;

import static com.google.common.collect.ImmutableList.toImmutableList;

/**
 * Pixels that stay in their file, read as the given type.
 */
public record OutDbPixels(FileReference reference, PixelType type)
        implements PixelSource
{
    /**
     * The window may reach beyond the reference's, as long as it stays inside the file.
     */
    @Override
    public Pixels read(Window window)
    {
        return OutDbReader.current().read(reference.crop(window), type);
    }

    @Override
    public PixelSource crop(Window window)
    {
        return new OutDbPixels(reference.crop(window), type);
    }

    /**
     * The raster with the pixels of its out-db bands in place of the references.
     */
    public static Raster load(Raster raster)
    {
        long references = raster.bands().stream().filter(band -> band.source() instanceof OutDbPixels).count();
        if (references == 0) {
            return raster;
        }
        Limits.reserveResult(raster.grid().width(), raster.grid().height(), references, raster.pixelType());
        return raster.withBands(raster.pixelType(), raster.bands().stream()
                .map(band -> band.source() instanceof OutDbPixels ? new Band(band.info(), band.read(raster.grid().window())) : band)
                .collect(toImmutableList()));
    }
}
