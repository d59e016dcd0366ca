package io.trinoraster.core.model;

import java.util.Optional;

/**
 * An in-db band that a scan has not read yet. Its node reads the windows that functions ask for.
 *
 * @param reference reads the same pixels on any node. Without one, the band leaves its node as pixels
 * @param boundForTable whether it leaves as pixels all the same, since Trino gives a table as many writers as the bytes call for
 */
public record OnDemandPixels(PixelSource source, Optional<PixelSource> reference, boolean boundForTable, PixelType type, int width, int height)
        implements PixelSource
{
    public static OnDemandPixels of(PixelSource reference, PixelType type, int width, int height)
    {
        return new OnDemandPixels(reference, Optional.of(reference), false, type, width, height);
    }

    @Override
    public Pixels read(Window window)
    {
        return source.read(window);
    }

    /**
     * What leaves the node in place of the pixels.
     */
    public Optional<PixelSource> leavesAs()
    {
        return reference.filter(_ -> !boundForTable);
    }

    /**
     * With its reference alone, if it has one.
     */
    public OnDemandPixels detached()
    {
        return reference.map(present -> of(present, type, width, height)).orElse(this);
    }

    public long sizeInBytes()
    {
        return (long) width * height * type.bytes();
    }
}
