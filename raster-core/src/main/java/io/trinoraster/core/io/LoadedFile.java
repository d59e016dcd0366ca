package io.trinoraster.core.io;

import java.util.concurrent.atomic.AtomicLong;

/**
 * An outside file that was fetched whole, to be read once.
 */
public record LoadedFile(ArraySource content, String version)
        implements OutsideFile
{
    private static final AtomicLong LOADS = new AtomicLong();

    public LoadedFile(String name, byte[] bytes)
    {
        this(new ArraySource(name, bytes), "load " + LOADS.incrementAndGet());
    }

    @Override
    public String name()
    {
        return content.name();
    }

    @Override
    public long length()
    {
        return content.length();
    }

    @Override
    public void read(long position, byte[] target, int offset, int length)
    {
        content.read(position, target, offset, length);
    }
}
