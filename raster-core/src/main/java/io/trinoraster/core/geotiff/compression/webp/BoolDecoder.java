package io.trinoraster.core.geotiff.compression.webp;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;

/**
 * The arithmetic decoder of section 7 of RFC 6386.
 */
final class BoolDecoder
{
    private static final int EVEN = 128;
    // Encoders may leave out final zeros
    private static final int MAX_MISSING_BYTES = 2;

    private final ByteBuffer input;
    private int range = 255;
    private int value;
    private int spareBits = -Byte.SIZE;
    private int missingBytes;

    BoolDecoder(ByteBuffer input)
    {
        this.input = input;
    }

    /**
     * Takes the chance of a false, in 256ths, from the low byte of its argument.
     */
    boolean read(int probability)
    {
        if (spareBits < 0) {
            if (!input.hasRemaining() && ++missingBytes > MAX_MISSING_BYTES) {
                throw new BufferUnderflowException();
            }
            value = value << Byte.SIZE | (input.hasRemaining() ? input.get() & 0xFF : 0);
            spareBits += Byte.SIZE;
        }
        int split = 1 + ((range - 1) * (probability & 0xFF) >> Byte.SIZE);
        boolean result = value >= split << spareBits;
        if (result) {
            value -= split << spareBits;
            range -= split;
        }
        else {
            range = split;
        }
        int shift = Integer.numberOfLeadingZeros(range) - (Integer.SIZE - Byte.SIZE);
        range <<= shift;
        spareBits -= shift;
        return result;
    }

    int readBit(int probability)
    {
        return read(probability) ? 1 : 0;
    }

    boolean readFlag()
    {
        return read(EVEN);
    }

    int readNumber(int bits)
    {
        int number = 0;
        for (int i = 0; i < bits; i++) {
            number = number << 1 | readBit(EVEN);
        }
        return number;
    }

    /**
     * A flag, and if it is set a magnitude and a sign.
     */
    int readOptionalSigned(int bits)
    {
        if (!readFlag()) {
            return 0;
        }
        int magnitude = readNumber(bits);
        return readFlag() ? -magnitude : magnitude;
    }

    /**
     * Walks a tree of pairs, in which a positive entry is the position of a pair and any other the negative of a leaf.
     */
    int readTree(int[] tree, byte[] probabilities, int offset)
    {
        int node = 0;
        do {
            node = tree[node + readBit(probabilities[offset + node / 2])];
        }
        while (node > 0);
        return -node;
    }
}
