package io.trinoraster.core.cubes.codecs;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.CRC32C;

import static com.google.common.base.Preconditions.checkArgument;
import static java.lang.Math.min;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

/**
 * Four bytes after the others, lowest first.
 */
public enum Checksum
        implements Codec
{
    FLETCHER32,
    CASTAGNOLI;

    private static final int MODULUS = 0xFFFF;
    // Sums of this many words stay far below 2^63
    private static final int RUN_BYTES = 1 << 20;

    @Override
    public byte[] decode(byte[] input, int capacity)
    {
        int length = input.length - Integer.BYTES;
        int stated = ByteBuffer.wrap(input).order(LITTLE_ENDIAN).getInt(length);
        int actual = switch (this) {
            case FLETCHER32 -> fletcher(input, length);
            case CASTAGNOLI -> castagnoli(input, length);
        };
        checkArgument(stated == actual, "the checksum of a chunk is wrong");
        return Arrays.copyOf(input, length);
    }

    @Override
    public int encodedBytes(int bytes)
    {
        return bytes + Integer.BYTES;
    }

    private static int castagnoli(byte[] input, int length)
    {
        CRC32C checksum = new CRC32C();
        checksum.update(input, 0, length);
        return (int) checksum.getValue();
    }

    private static int fletcher(byte[] input, int length)
    {
        long first = 0;
        long second = 0;
        for (int start = 0; start < length; start += RUN_BYTES) {
            int end = min(length, start + RUN_BYTES);
            for (int i = start; i < end; i += 2) {
                first += (input[i] & 0xFF) << 8 | (i + 1 < length ? input[i + 1] & 0xFF : 0);
                second += first;
            }
            first = fold(first);
            second = fold(second);
        }
        return (int) (second << 16 | first);
    }

    // HDF5 adds with an end-around carry, so only a sum of zeros is 0

    private static long fold(long sum)
    {
        return sum == 0 ? 0 : (sum - 1) % MODULUS + 1;
    }
}
