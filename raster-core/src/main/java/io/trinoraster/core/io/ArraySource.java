package io.trinoraster.core.io;

import static java.lang.Math.toIntExact;
import static java.util.Objects.checkFromIndexSize;

/**
 * A file that is in memory already.
 */
public record ArraySource(String name, byte[] bytes, int offset, int size)
        implements ByteSource
{
    public ArraySource
    {
        checkFromIndexSize(offset, size, bytes.length);
    }

    public ArraySource(String name, byte[] bytes)
    {
        this(name, bytes, 0, bytes.length);
    }

    @Override
    public long length()
    {
        return size;
    }

    @Override
    public void read(long position, byte[] target, int targetOffset, int length)
    {
        checkFromIndexSize(position, length, size);
        System.arraycopy(bytes, offset + toIntExact(position), target, targetOffset, length);
    }
}
