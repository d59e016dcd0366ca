package io.trinoraster.core.model;

import com.google.common.collect.ImmutableList;

import java.util.List;
import java.util.Optional;

/**
 * Where a band's samples and validity mask come from. Nothing is decoded or fetched before {@link #read}.
 */
public interface PixelSource
{
    /**
     * Reads a window that lies inside the band. The result may be shared, so callers must not change it.
     */
    Pixels read(Window window);

    /**
     * The source of a window of this one. References override this to stay references.
     */
    default PixelSource crop(Window window)
    {
        return read(window);
    }

    /**
     * False for a source that only describes its pixels, such as a reference to a file. Its crops and copies take no memory to speak of.
     */
    default boolean holdsPixels()
    {
        return true;
    }

    /**
     * For a source that holds no pixels, about the bytes that describe them.
     */
    default int descriptionBytes()
    {
        return 0;
    }

    /**
     * The same values in a type that holds them all, if that takes no reading.
     */
    default Optional<PixelSource> describeAs(PixelType wider)
    {
        return Optional.empty();
    }

    /**
     * The coarsest ready-made copy of the band whose pixels are at most so many times as wide as its own, if it has any.
     */
    default Optional<Overview> overview(double reduction)
    {
        return Optional.empty();
    }

    /**
     * The file that the pixels come from, while they are still in it.
     */
    default Optional<String> file()
    {
        return Optional.empty();
    }

    /**
     * The references to files, each cut to its window, that a read of this window will read.
     */
    default List<PixelSource> fileReads(Window window)
    {
        return ImmutableList.of();
    }

    /**
     * All that can be read, where the band is a window of something larger. It counts from the band's first pixel.
     */
    default Optional<Window> surroundings()
    {
        return Optional.empty();
    }
}
