package io.trinoraster.core.model;

import java.util.Optional;

/**
 * One value everywhere, so that a raster which only serves as a grid takes no memory.
 */
public record ConstantPixels(PixelType type, double value)
        implements PixelSource
{
    @Override
    public Pixels read(Window window)
    {
        Pixels pixels = Pixels.allocate(type, window.width(), window.height());
        pixels.fill(0, pixels.size(), value);
        return pixels;
    }

    @Override
    public PixelSource crop(Window window)
    {
        return this;
    }

    @Override
    public boolean holdsPixels()
    {
        return false;
    }

    @Override
    public Optional<PixelSource> describeAs(PixelType wider)
    {
        return Optional.of(new ConstantPixels(wider, read(new Window(0, 0, 1, 1)).sample(0)));
    }
}
