package io.trinoraster.core.codec;

import io.trinoraster.core.Samples;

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
 * Imagery of up to 16 bits: differences along the rows and then down the columns, in groups of eight that each take
 * as many bits as their largest needs. Both differences are linear, so they work on words of four samples at a time:
 * what one lane borrows from the next when encoding, it carries back when decoding.
 */
final class PackedDifferences
{
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, LITTLE_ENDIAN);
    private static final int GROUP = 8;
    private static final int GROUP_BYTES = GROUP * Short.BYTES;
    // Times a small number, this repeats it in each lane; times a word, it sums the lanes up to each
    private static final long EACH_LANE = 0x0001_0001_0001_0001L;
    private static final long EACH_PAIR = 0x0000_0001_0000_0001L;
    private static final long SIGN_BITS = 0x8000 * EACH_LANE;
    private static final int LAST_LANE = 48;
    // A 4-bit code cannot name all of 0 to 16 bits, so 15 stands for 16
    private static final int WIDEST_CODE = 15;
    // Lets both directions move whole words
    private static final int PADDING = Long.BYTES;

    private PackedDifferences() {}

    static byte[] encode(short[] samples, int width)
    {
        int groupsAcross = ceilDiv(width, GROUP);
        int height = samples.length / width;
        byte[] rows = toPaddedRows(samples, width, groupsAcross * GROUP);
        int position = ceilDiv(groupsAcross * height, 2);
        byte[] output = new byte[position + rows.length + PADDING];
        long[] above = new long[2 * groupsAcross];
        long last = 0;
        int group = 0;
        for (int y = 0; y < height; y++) {
            for (int word = 0; word < above.length; word += 2) {
                long left = (long) WORDS.get(rows, group * GROUP_BYTES);
                long right = (long) WORDS.get(rows, group * GROUP_BYTES + Long.BYTES);
                long leftSteps = left - (left << Short.SIZE) - last;
                long rightSteps = right - (right << Short.SIZE) - (left >>> LAST_LANE);
                last = right >>> LAST_LANE;
                long first = leftSteps - above[word];
                long second = rightSteps - above[word + 1];
                above[word] = leftSteps;
                above[word + 1] = rightSteps;

                int code = min(WIDEST_CODE, bitsNeeded(first, second));
                output[group >>> 1] |= (byte) (code << (group & 1) * 4);
                int bits = bits(code);
                long low = pack(first + bias(bits), bits);
                long high = pack(second + bias(bits), bits);
                // With an odd size the halves meet in the middle of a byte
                int shared = (bits & 1) * 4;
                WORDS.set(output, position, low);
                WORDS.set(output, position + (bits >>> 1), high << shared | low >>> 4 * bits - 4 & (1 << shared) - 1);
                position += bits;
                group++;
            }
        }
        return Arrays.copyOf(output, position + PADDING);
    }

    /**
     * Decodes the top rows of a block, or all of them.
     */
    static short[] decode(ByteBuffer input, int width, int height, int rowCount)
    {
        byte[] data = input.array();
        int start = input.arrayOffset() + input.position();
        int groupsAcross = ceilDiv(width, GROUP);
        byte[] rows = new byte[groupsAcross * rowCount * GROUP_BYTES];
        int position = start + ceilDiv(groupsAcross * height, 2);
        long[] steps = new long[2 * groupsAcross];
        long last = 0;
        int group = 0;
        for (int y = 0; y < rowCount; y++) {
            for (int word = 0; word < steps.length; word += 2) {
                int bits = bits(data[start + (group >>> 1)] >>> (group & 1) * 4 & 0xF);
                steps[word] += unpack((long) WORDS.get(data, position), bits) - bias(bits);
                steps[word + 1] += unpack((long) WORDS.get(data, position + (bits >>> 1)) >>> (bits & 1) * 4, bits) - bias(bits);
                long left = (steps[word] + last) * EACH_LANE;
                long right = (steps[word + 1] + (left >>> LAST_LANE)) * EACH_LANE;
                last = right >>> LAST_LANE;
                WORDS.set(rows, group * GROUP_BYTES, left);
                WORDS.set(rows, group * GROUP_BYTES + Long.BYTES, right);
                position += bits;
                group++;
            }
        }
        int spare = start + input.remaining() - position - PADDING;
        if (spare < 0 || (spare > 0 && rowCount == height)) {
            throw corrupt("a packed block needs %s bytes but has %s", position + PADDING - start, input.remaining());
        }
        return fromPaddedRows(rows, width, groupsAcross * GROUP);
    }

    private static int bits(int code)
    {
        return code + (code + 1 >>> 4);
    }

    private static long bias(int bits)
    {
        return (1 << bits >>> 1) * EACH_LANE;
    }

    /**
     * The bits that hold each of the eight lanes as a signed number, or 0 if all are 0.
     */
    private static int bitsNeeded(long first, long second)
    {
        long firstLanes = first + SIGN_BITS ^ SIGN_BITS;
        long secondLanes = second + SIGN_BITS ^ SIGN_BITS;
        // The highest bit that differs from the one below it is a number's last that counts
        long changes = (firstLanes ^ firstLanes << 1 & ~EACH_LANE) | (secondLanes ^ secondLanes << 1 & ~EACH_LANE);
        changes |= changes >>> Integer.SIZE;
        changes |= changes >>> Short.SIZE;
        return Integer.SIZE - numberOfLeadingZeros((int) changes & 0xFFFF);
    }

    private static long pack(long lanes, int bits)
    {
        long pairs = lanes & 0xFFFF * EACH_PAIR | (lanes >>> Short.SIZE & 0xFFFF * EACH_PAIR) << bits;
        return pairs & 0xFFFF_FFFFL | pairs >>> Integer.SIZE << 2 * bits;
    }

    private static long unpack(long packed, int bits)
    {
        long pairs = packed & 0xFFFF_FFFFL | packed >>> 2 * bits << Integer.SIZE;
        long mask = (EACH_PAIR << bits) - EACH_PAIR;
        return pairs & mask | (pairs >>> bits & mask) << Short.SIZE;
    }

    private static byte[] toPaddedRows(short[] samples, int width, int paddedWidth)
    {
        short[] padded = samples;
        if (paddedWidth != width) {
            padded = new short[samples.length / width * paddedWidth];
            for (int from = 0, to = 0; from < samples.length; from += width, to += paddedWidth) {
                System.arraycopy(samples, from, padded, to, width);
                Arrays.fill(padded, to + width, to + paddedWidth, samples[from + width - 1]);
            }
        }
        ByteBuffer rows = ByteBuffer.allocate(padded.length * Short.BYTES).order(LITTLE_ENDIAN);
        Samples.toBytes(padded, 0, padded.length, rows, 0);
        return rows.array();
    }

    private static short[] fromPaddedRows(byte[] rows, int width, int paddedWidth)
    {
        ByteBuffer bytes = ByteBuffer.wrap(rows).order(LITTLE_ENDIAN);
        short[] samples = new short[rows.length / Short.BYTES / paddedWidth * width];
        int run = paddedWidth == width ? samples.length : width;
        for (int from = 0, to = 0; to < samples.length; from += paddedWidth, to += run) {
            Samples.fromBytes(bytes, from * Short.BYTES, samples, to, run);
        }
        return samples;
    }
}
