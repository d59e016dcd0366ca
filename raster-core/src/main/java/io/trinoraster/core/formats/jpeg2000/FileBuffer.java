package io.trinoraster.core.formats.jpeg2000;

import io.trinoraster.core.io.ByteSource;

import static java.lang.Math.max;
import static java.lang.Math.min;

/**
 * A part of a file that is read mostly forwards, through one buffer. A tile that fits is thus fetched once for its headers and its data.
 */
final class FileBuffer
        implements ByteSource
{
    private final ByteSource file;
    private final long end;
    private final int fetchBytes;
    private byte[] bytes = {};
    private long start;

    FileBuffer(ByteSource file, long end, int fetchBytes)
    {
        this.file = file;
        this.end = end;
        this.fetchBytes = fetchBytes;
    }

    @Override
    public String name()
    {
        return file.name();
    }

    @Override
    public long length()
    {
        return end;
    }

    int byteAt(long position)
    {
        hold(position, 1);
        return Byte.toUnsignedInt(bytes[(int) (position - start)]);
    }

    @Override
    public void read(long position, byte[] target, int offset, int length)
    {
        hold(position, length);
        System.arraycopy(bytes, (int) (position - start), target, offset, length);
    }

    private void hold(long position, int length)
    {
        if (position < start || position + length > start + bytes.length) {
            bytes = file.read(position, max(length, (int) min(fetchBytes, end - position)));
            start = position;
        }
    }
}
