package io.trinoraster.core.geotiff;

import io.trinoraster.core.io.ByteSource;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

import static io.trinoraster.core.geotiff.TiffException.damaged;
import static io.trinoraster.core.geotiff.TiffException.refused;
import static java.lang.Math.min;
import static java.lang.Math.toIntExact;
import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

/**
 * A TIFF file while its header is parsed. It checks every range, and bounds what all tags together may allocate.
 */
final class TiffInput
{
    static final int MAX_TAG_VALUES = 1 << 23;
    static final int CLASSIC_VERSION = 42;

    static final int BIG_VERSION = 43;
    private static final int SIGNATURE_BYTES = 8;
    // Tags may share their values, but no honest file shares them much
    private static final int MAX_VALUES_PER_BYTE = 4;

    private final ByteSource source;
    private final long length;
    private final ByteOrder order;
    private final int offsetBytes;
    private long valuesRead;

    TiffInput(ByteSource source)
    {
        this.source = source;
        this.length = source.length();
        ByteBuffer start = ByteBuffer.allocate(SIGNATURE_BYTES);
        if (length >= SIGNATURE_BYTES) {
            source.read(0, start.array(), 0, SIGNATURE_BYTES);
        }
        byte mark = start.get(0);
        order = mark == 'M' ? BIG_ENDIAN : LITTLE_ENDIAN;
        int version = start.order(order).getShort(2);
        if ((mark != 'M' && mark != 'I') || start.get(1) != mark || (version != CLASSIC_VERSION && version != BIG_VERSION)) {
            throw refused("it is not a TIFF file");
        }
        offsetBytes = version == BIG_VERSION ? Long.BYTES : Integer.BYTES;
    }

    long length()
    {
        return length;
    }

    ByteOrder order()
    {
        return order;
    }

    /**
     * The size of offsets and counts: 4, or 8 in a BigTIFF.
     */
    int offsetBytes()
    {
        return offsetBytes;
    }

    long firstDirectory()
    {
        return offsetAt(read(offsetBytes, offsetBytes), 0);
    }

    long offsetAt(ByteBuffer buffer, int index)
    {
        return offsetBytes == Long.BYTES ? buffer.getLong(index) : Integer.toUnsignedLong(buffer.getInt(index));
    }

    /**
     * Call before allocating for a tag's values.
     */
    void countValues(Tag tag, long count)
    {
        if (count < 0 || count > length) {
            throw damaged("tag %s declares %s values in a file of %s bytes", tag.code(), Long.toUnsignedString(count), length);
        }
        valuesRead += count;
        long limit = min(MAX_TAG_VALUES, MAX_VALUES_PER_BYTE * length);
        if (valuesRead > limit) {
            throw refused("its tags hold more than %s values", limit);
        }
    }

    ByteBuffer read(long position, long size)
    {
        checkRange(position, size);
        byte[] bytes = new byte[toIntExact(size)];
        source.read(position, bytes, 0, bytes.length);
        return ByteBuffer.wrap(bytes).order(order);
    }

    void checkRange(long position, long size)
    {
        if (position < 0 || size < 0 || position > length - size) {
            throw refused("it is cut short or damaged: it has %s bytes, but refers to %s bytes at position %s", length, Long.toUnsignedString(size), Long.toUnsignedString(position));
        }
    }
}
