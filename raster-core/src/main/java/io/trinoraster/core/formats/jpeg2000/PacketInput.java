package io.trinoraster.core.formats.jpeg2000;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

import static io.trinoraster.core.formats.jpeg2000.Jpeg2000Exception.damaged;

/**
 * The packets of a tile, which run on from one of its parts to the next (ITU-T T.800, B.10.1).
 */
final class PacketInput
{
    private static final int START_OF_PACKET = 0x91;
    private static final int START_OF_PACKET_BYTES = 6;
    private static final int END_OF_HEADER = 0x92;

    private final FileBuffer file;
    private final Deque<Codestream.TilePart> bodies;
    private long position;
    private long end;
    private int current;
    private int bitsLeft;

    PacketInput(FileBuffer file, List<Codestream.TilePart> bodies)
    {
        this.file = file;
        this.bodies = new ArrayDeque<>(bodies);
    }

    void startHeader()
    {
        while (position >= end) {
            if (bodies.isEmpty()) {
                throw damaged("a tile lacks some of its packets");
            }
            position = bodies.getFirst().start();
            end = bodies.removeFirst().end();
        }
        skipMarker(START_OF_PACKET, START_OF_PACKET_BYTES);
        current = 0;
        bitsLeft = 0;
    }

    boolean bit()
    {
        if (bitsLeft == 0) {
            // A stuffed bit keeps headers from looking like markers
            bitsLeft = current == 0xFF ? 7 : 8;
            current = file.byteAt(skip(1));
        }
        bitsLeft--;
        return (current >> bitsLeft & 1) != 0;
    }

    int bits(int count)
    {
        int value = 0;
        for (int index = 0; index < count; index++) {
            value = value << 1 | (bit() ? 1 : 0);
        }
        return value;
    }

    void endHeader()
    {
        if (current == 0xFF) {
            skip(1);
        }
        skipMarker(END_OF_HEADER, 2);
    }

    /**
     * Returns where the skipped bytes start.
     */
    long skip(int length)
    {
        if (length > end - position) {
            throw damaged("a packet ends beyond its tile");
        }
        position += length;
        return position - length;
    }

    private void skipMarker(int code, int length)
    {
        if (position + length <= end && file.byteAt(position) == 0xFF && file.byteAt(position + 1) == code) {
            position += length;
        }
    }
}
