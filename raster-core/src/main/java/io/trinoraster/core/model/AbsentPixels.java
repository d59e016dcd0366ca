package io.trinoraster.core.model;

/**
 * Stands for a band that a scan left unread because the query declared no need of it.
 */
public enum AbsentPixels
        implements PixelSource
{
    ABSENT;

    @Override
    public Pixels read(Window window)
    {
        throw new IllegalStateException("A function read a band that it did not declare");
    }
}
