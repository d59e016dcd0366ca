package io.trinoraster.core.geotiff.compression;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * LERC's arrays of small numbers, packed lowest bit first, with or without a table of the distinct ones.
 */
final class LercBits
{
    private static final int HAS_TABLE = 0x20;

    private LercBits() {}

    /**
     * Reads one array, and returns its length.
     */
    static int read(ByteBuffer input, int[] target)
            throws IOException
    {
        int header = Byte.toUnsignedInt(input.get());
        int bits = header & HAS_TABLE - 1;
        int count = switch (header >> 6) {
            case 0 -> input.getInt();
            case 1 -> input.getChar();
            default -> Byte.toUnsignedInt(input.get());
        };
        if (count < 0 || count > target.length) {
            throw new IOException("an array is too long");
        }
        if ((header & HAS_TABLE) == 0) {
            unpack(input, bits, target, 0, count);
            return count;
        }
        // The table's first entry is zero and is not stored
        int[] table = new int[Byte.toUnsignedInt(input.get())];
        unpack(input, bits, table, 1, table.length);
        unpack(input, Integer.SIZE - Integer.numberOfLeadingZeros(table.length - 1), target, 0, count);
        for (int i = 0; i < count; i++) {
            target[i] = table[target[i]];
        }
        return count;
    }

    private static void unpack(ByteBuffer input, int bits, int[] target, int from, int to)
    {
        long buffer = 0;
        int buffered = 0;
        for (int i = from; i < to; i++) {
            while (buffered < bits) {
                buffer |= Byte.toUnsignedLong(input.get()) << buffered;
                buffered += Byte.SIZE;
            }
            target[i] = (int) (buffer & (1L << bits) - 1);
            buffer >>>= bits;
            buffered -= bits;
        }
    }

    /**
     * Expands the runs in which a mask's bytes are stored.
     */
    static byte[] readRuns(ByteBuffer input, int length)
    {
        byte[] bytes = new byte[length];
        int position = 0;
        for (int count = input.getShort(); count != Short.MIN_VALUE; count = input.getShort()) {
            if (count > 0) {
                input.get(bytes, position, count);
            }
            else {
                Arrays.fill(bytes, position, position - count, input.get());
            }
            position += Math.abs(count);
        }
        return bytes;
    }
}
