package io.trinoraster.core.formats.jpeg2000;

import io.trinoraster.core.io.ByteSource;
import io.trinoraster.core.model.Cancellation;

import java.nio.ByteBuffer;

import static io.trinoraster.core.formats.jpeg2000.Jpeg2000Exception.damaged;

/**
 * Walks the marker segments of one header.
 */
final class Markers
{
    static final int START_OF_TILE = 0xFF90;
    static final int START_OF_DATA = 0xFF93;

    private final ByteSource source;
    private final long end;
    private long position;
    private int marker;
    private ByteBuffer segment;

    Markers(ByteSource source, long start, long end)
    {
        this.source = source;
        this.position = start;
        this.end = end;
    }

    /**
     * Moves to the next segment, or returns false at the marker that ends the header.
     */
    boolean nextBefore(int last)
    {
        Cancellation.poll();
        marker = read(position, 2).getChar();
        if (marker == last) {
            return false;
        }
        int length = read(position + 2, 2).getChar();
        if (marker >> 8 != 0xFF || length < 2) {
            throw damaged("there is no marker at byte %s", position);
        }
        segment = read(position + 4, length - 2);
        position += 2 + length;
        return true;
    }

    int marker()
    {
        return marker;
    }

    ByteBuffer segment()
    {
        return segment;
    }

    /**
     * Of the next marker.
     */
    long position()
    {
        return position;
    }

    private ByteBuffer read(long from, int length)
    {
        if (from + length > end) {
            throw damaged("a header ends early");
        }
        return ByteBuffer.wrap(source.read(from, length));
    }
}
