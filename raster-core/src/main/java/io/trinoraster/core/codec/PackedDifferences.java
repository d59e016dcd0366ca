package io.trinoraster.core.codec;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.util.Arrays;

import static io.trinoraster.core.RasterException.corrupt;
import static java.lang.Integer.numberOfLeadingZeros;
import static java.lang.Math.ceilDiv;
import static java.lang.Math.min;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

/**
 * Imagery of up to 16 bits: differences down the columns and then along the rows, in groups of eight
 * that each take as many bits as their largest needs. No entropy coder is involved, which is why it is fast.
 */
final class PackedDifferences
{
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, LITTLE_ENDIAN);
    private static final int GROUP = 8;
    // A 4-bit size cannot name all of 0 to 16 bits, so 15 stands for 16
    private static final int WIDEST_CODE = 15;
    // Lets both directions move whole longs
    private static final int PADDING = Long.BYTES;

    private PackedDifferences() {}

    static byte[] encode(short[] samples, int width)
    {
        int groups = ceilDiv(samples.length, GROUP);
        short[] vertical = Arrays.copyOf(samples, groups * GROUP);
        for (int i = width; i < samples.length; i++) {
            vertical[i] = (short) (samples[i] - samples[i - width]);
        }
        Arrays.fill(vertical, samples.length, vertical.length, vertical[samples.length - 1]);

        int position = ceilDiv(groups, 2);
        byte[] output = new byte[position + groups * Short.SIZE + PADDING];
        int previous = 0;
        for (int group = 0; group < groups; group++) {
            int i = group * GROUP;
            long first = zigzag(vertical[i] - previous);
            long second = zigzag(vertical[i + 1] - vertical[i]);
            long third = zigzag(vertical[i + 2] - vertical[i + 1]);
            long fourth = zigzag(vertical[i + 3] - vertical[i + 2]);
            long fifth = zigzag(vertical[i + 4] - vertical[i + 3]);
            long sixth = zigzag(vertical[i + 5] - vertical[i + 4]);
            long seventh = zigzag(vertical[i + 6] - vertical[i + 5]);
            long eighth = zigzag(vertical[i + 7] - vertical[i + 6]);
            previous = vertical[i + 7];

            int code = min(WIDEST_CODE, Integer.SIZE - numberOfLeadingZeros((int) (first | second | third | fourth | fifth | sixth | seventh | eighth)));
            output[group >>> 1] |= (byte) (code << (group & 1) * 4);
            int bits = bits(code);
            long low = first | second << bits | third << 2 * bits | fourth << 3 * bits;
            long high = fifth | sixth << bits | seventh << 2 * bits | eighth << 3 * bits;
            if ((bits & 1) != 0) {
                // The halves meet in the middle of a byte
                high = high << 4 | low >>> 4 * bits - 4;
            }
            LONGS.set(output, position, low);
            LONGS.set(output, position + (bits >>> 1), high);
            position += bits;
        }
        return Arrays.copyOf(output, position + PADDING);
    }

    static short[] decode(ByteBuffer input, int width, int count)
    {
        byte[] data = input.array();
        int start = input.arrayOffset() + input.position();
        int groups = ceilDiv(count, GROUP);
        short[] samples = new short[groups * GROUP];
        int position = start + ceilDiv(groups, 2);
        int sum = 0;
        for (int group = 0; group < groups; group++) {
            int bits = bits(data[start + (group >>> 1)] >>> (group & 1) * 4 & 0xF);
            int mask = (1 << bits) - 1;
            long low = (long) LONGS.get(data, position);
            long high = (long) LONGS.get(data, position + (bits >>> 1)) >>> (bits & 1) * 4;
            position += bits;
            int i = group * GROUP;
            sum += unzigzag((int) low & mask);
            samples[i] = (short) sum;
            sum += unzigzag((int) (low >>> bits) & mask);
            samples[i + 1] = (short) sum;
            sum += unzigzag((int) (low >>> 2 * bits) & mask);
            samples[i + 2] = (short) sum;
            sum += unzigzag((int) (low >>> 3 * bits) & mask);
            samples[i + 3] = (short) sum;
            sum += unzigzag((int) high & mask);
            samples[i + 4] = (short) sum;
            sum += unzigzag((int) (high >>> bits) & mask);
            samples[i + 5] = (short) sum;
            sum += unzigzag((int) (high >>> 2 * bits) & mask);
            samples[i + 6] = (short) sum;
            sum += unzigzag((int) (high >>> 3 * bits) & mask);
            samples[i + 7] = (short) sum;
        }
        if (position + PADDING != start + input.remaining()) {
            throw corrupt("a packed block needs %s bytes but has %s", position + PADDING - start, input.remaining());
        }
        for (int i = width; i < count; i++) {
            samples[i] += samples[i - width];
        }
        return samples.length == count ? samples : Arrays.copyOf(samples, count);
    }

    private static int bits(int code)
    {
        return code + (code + 1 >>> 4);
    }

    private static int zigzag(int difference)
    {
        short wrapped = (short) difference;
        return (wrapped << 1 ^ wrapped >> 15) & 0xFFFF;
    }

    private static int unzigzag(int value)
    {
        return value >>> 1 ^ -(value & 1);
    }
}
