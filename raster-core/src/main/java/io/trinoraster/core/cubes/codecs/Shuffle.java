package io.trinoraster.core.cubes.codecs;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

/**
 * The first bytes of all values, then the second bytes, and so on. Bytes that make no whole value stay at the end.
 */
public record Shuffle(int valueBytes)
        implements Codec
{
    private static final VarHandle SHORTS = MethodHandles.byteArrayViewVarHandle(short[].class, LITTLE_ENDIAN);
    private static final VarHandle INTEGERS = MethodHandles.byteArrayViewVarHandle(int[].class, LITTLE_ENDIAN);

    public Shuffle
    {
        checkArgument(valueBytes > 0, "values of %s bytes are shuffled", valueBytes);
    }

    @Override
    public byte[] decode(byte[] input, int capacity)
    {
        byte[] output = new byte[input.length];
        restoreBytes(input, input.length, output, 0);
        return output;
    }

    @Override
    public int encodedBytes(int bytes)
    {
        return bytes;
    }

    void restoreBytes(byte[] input, int length, byte[] output, int offset)
    {
        int count = length / valueBytes;
        restoreValues(input, count, 0, count, output, offset);
        System.arraycopy(input, count * valueBytes, output, offset + count * valueBytes, length - count * valueBytes);
    }

    /**
     * The bytes that {@link #decode} would give from a position on. They must be those of whole values.
     */
    public byte[] decodeRange(byte[] input, int position, int length)
    {
        byte[] output = new byte[length];
        restoreValues(input, input.length / valueBytes, position / valueBytes, length / valueBytes, output, 0);
        return output;
    }

    private void restoreValues(byte[] input, int count, int first, int wanted, byte[] output, int offset)
    {
        switch (valueBytes) {
            case Short.BYTES -> restoreShorts(input, count, first, wanted, output, offset);
            case Integer.BYTES -> restoreIntegers(input, count, first, wanted, output, offset);
            default -> {
                for (int i = 0; i < wanted; i++) {
                    for (int part = 0; part < valueBytes; part++) {
                        output[offset + i * valueBytes + part] = input[part * count + first + i];
                    }
                }
            }
        }
    }

    private static void restoreShorts(byte[] input, int count, int first, int wanted, byte[] output, int offset)
    {
        for (int i = 0; i < wanted; i++) {
            SHORTS.set(output, offset + i * Short.BYTES, (short) ((input[first + i] & 0xFF) | input[first + count + i] << 8));
        }
    }

    private static void restoreIntegers(byte[] input, int count, int first, int wanted, byte[] output, int offset)
    {
        for (int i = 0; i < wanted; i++) {
            int low = (input[first + i] & 0xFF) | (input[first + count + i] & 0xFF) << 8;
            INTEGERS.set(output, offset + i * Integer.BYTES, low | (input[first + 2 * count + i] & 0xFF) << 16 | input[first + 3 * count + i] << 24);
        }
    }

    /**
     * The same for a shuffle of bits, which Blosc leaves out unless the values come in eights.
     */
    void restoreBits(byte[] input, int length, byte[] output, int offset)
    {
        int count = length / valueBytes;
        int rowBytes = count % Byte.SIZE == 0 ? count / Byte.SIZE : 0;
        for (int part = 0; part < valueBytes; part++) {
            for (int column = 0; column < rowBytes; column++) {
                long bits = 0;
                for (int bit = 0; bit < Byte.SIZE; bit++) {
                    bits |= (input[(part * Byte.SIZE + bit) * rowBytes + column] & 0xFFL) << bit * Byte.SIZE;
                }
                bits = transpose(bits);
                for (int i = 0; i < Byte.SIZE; i++) {
                    output[offset + (column * Byte.SIZE + i) * valueBytes + part] = (byte) (bits >>> i * Byte.SIZE);
                }
            }
        }
        int done = rowBytes * Byte.SIZE * valueBytes;
        System.arraycopy(input, done, output, offset + done, length - done);
    }

    // Of 8 x 8 bits, by the method of Hacker's Delight, section 7-3
    private static long transpose(long bits)
    {
        long swapped = (bits ^ bits >>> 7) & 0x00AA_00AA_00AA_00AAL;
        bits ^= swapped ^ swapped << 7;
        swapped = (bits ^ bits >>> 14) & 0x0000_CCCC_0000_CCCCL;
        bits ^= swapped ^ swapped << 14;
        swapped = (bits ^ bits >>> 28) & 0x0000_0000_F0F0_F0F0L;
        return bits ^ swapped ^ swapped << 28;
    }
}
