package io.trinoraster.core.model;

/**
 * An in-db band that a scan has not read yet. Its node reads the windows that functions ask for, and it leaves the node as pixels.
 */
public record OnDemandPixels(PixelSource source, PixelType type, int width, int height)
        implements PixelSource
{
    @Override
    public Pixels read(Window window)
    {
        return source.read(window);
    }

    public long sizeInBytes()
    {
        return (long) width * height * type.bytes();
    }
}
