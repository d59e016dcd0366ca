package io.trinoraster.core;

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
}
