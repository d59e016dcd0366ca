package io.trinoraster.core.outdb;

import io.trinoraster.core.PixelSource;
import io.trinoraster.core.PixelType;
import io.trinoraster.core.Pixels;
import io.trinoraster.core.RasterException;
import io.trinoraster.core.Window;

import static io.trinoraster.core.RasterException.Kind.DENIED;

/**
 * Pixels that stay in their file, read as the given type.
 */
public record OutDbPixels(FileReference reference, PixelType type)
        implements PixelSource
{
    @Override
    public Pixels read(Window window)
    {
        throw new RasterException(DENIED, "Location is not in raster.external-locations: " + reference.uri());
    }

    @Override
    public PixelSource crop(Window window)
    {
        return new OutDbPixels(reference.crop(window), type);
    }
}
