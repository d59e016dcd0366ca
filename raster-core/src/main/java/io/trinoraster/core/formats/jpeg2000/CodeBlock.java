package io.trinoraster.core.formats.jpeg2000;

import java.util.ArrayList;
import java.util.List;

import static io.trinoraster.core.formats.jpeg2000.Jpeg2000Exception.damaged;

/**
 * A rectangle of one subband that is coded on its own, and where in the file its passes lie.
 */
final class CodeBlock
{
    private static final int MAX_LENGTH_BITS = 24;

    private final Subband subband;
    private final Area area;
    private final int zeroPlanes;
    private final List<Piece> pieces = new ArrayList<>(1);
    private int passes;
    private int lengthBits = 3;

    /**
     * Some passes of one segment, as one packet holds them.
     */
    record Piece(int firstPass, long position, int length) {}

    /**
     * The same as the packet's header announces it, before its position is known.
     */
    record Announced(CodeBlock block, int firstPass, int length)
    {
        void placeAt(long position)
        {
            block.pieces.add(new Piece(firstPass, position, length));
        }
    }

    CodeBlock(Subband subband, Area area, int zeroPlanes)
    {
        this.subband = subband;
        this.area = area;
        this.zeroPlanes = zeroPlanes;
    }

    /**
     * Reads the count and the lengths of the passes that a packet adds (ITU-T T.800, B.10.6 and B.10.7).
     */
    void readContribution(PacketInput input, Coding coding, List<Announced> announced)
    {
        int end = passes + readPassCount(input);
        if (end > 3 * BlockDecoder.MAX_PLANES) {
            throw damaged("a code block has %s passes", end);
        }
        while (input.bit()) {
            lengthBits++;
        }
        while (passes < end) {
            int first = passes;
            do {
                passes++;
            }
            while (passes < end && !coding.startsSegment(passes));
            int bits = lengthBits + Integer.SIZE - 1 - Integer.numberOfLeadingZeros(passes - first);
            if (bits > MAX_LENGTH_BITS) {
                throw damaged("a code block's length has %s bits", bits);
            }
            announced.add(new Announced(this, first, input.bits(bits)));
        }
    }

    private static int readPassCount(PacketInput input)
    {
        if (!input.bit()) {
            return 1;
        }
        if (!input.bit()) {
            return 2;
        }
        int few = input.bits(2);
        if (few < 3) {
            return 3 + few;
        }
        int more = input.bits(5);
        return more < 31 ? 6 + more : 37 + input.bits(7);
    }

    Subband subband()
    {
        return subband;
    }

    Area area()
    {
        return area;
    }

    int zeroPlanes()
    {
        return zeroPlanes;
    }

    int passes()
    {
        return passes;
    }

    List<Piece> pieces()
    {
        return pieces;
    }
}
