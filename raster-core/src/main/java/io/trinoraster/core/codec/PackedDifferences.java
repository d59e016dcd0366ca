package io.trinoraster.core.codec;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorSpecies;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.util.Arrays;

import static io.trinoraster.core.model.RasterException.corrupt;
import static java.lang.Integer.numberOfLeadingZeros;
import static java.lang.Math.abs;
import static java.lang.Math.ceilDiv;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.XOR;

/**
 * Imagery of up to 16 bits, as differences down the columns. A strip of sixteen columns decodes by itself, a row at a time,
 * and each row takes as many bits as its largest difference needs. Only sizes are used whose numbers lie within two bytes,
 * so that a shuffle of bytes, a product and a shift unpack eight of them.
 */
final class PackedDifferences
{
    static final int STRIP_WIDTH = 16;

    // The widest vectors that every server's processor has
    private static final VectorSpecies<Short> SHORTS = ShortVector.SPECIES_128;
    private static final VectorSpecies<Byte> BYTES = ByteVector.SPECIES_128;
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, LITTLE_ENDIAN);
    private static final int LANES = 8;
    // Lets both directions move whole vectors
    private static final int PADDING = 16;
    // A prime, so that the probe visits every column
    private static final int PROBE_STEP = 23;

    private static final byte[] BITS_OF_CODE = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 16};
    private static final byte[] CODE_OF_BITS = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 11, 12, 12, 12, 12};

    // For each code and lane: the two bytes that hold the number, and the factor that moves it to the lane's top
    private static final byte[] SOURCE_BYTES = new byte[BITS_OF_CODE.length * BYTES.length()];
    private static final short[] FACTORS = new short[BITS_OF_CODE.length * LANES];

    static {
        for (int code = 1; code < BITS_OF_CODE.length; code++) {
            int bits = BITS_OF_CODE[code];
            for (int lane = 0; lane < LANES; lane++) {
                int index = code * LANES + lane;
                SOURCE_BYTES[2 * index] = (byte) (lane * bits / Byte.SIZE);
                SOURCE_BYTES[2 * index + 1] = (byte) (lane * bits / Byte.SIZE + 1);
                FACTORS[index] = (short) (1 << Short.SIZE - bits - lane * bits % Byte.SIZE);
            }
        }
    }

    private PackedDifferences() {}

    static byte[] encode(short[] samples, int width)
    {
        int height = samples.length / width;
        int strips = ceilDiv(width, STRIP_WIDTH);
        short[] padded = pad(samples, width, strips * STRIP_WIDTH);
        int order = chooseOrder(samples, width);
        ByteBuffer output = ByteBuffer.allocate(1 + strips * (Character.BYTES + ceilDiv(height, 2)) + padded.length * Short.BYTES + PADDING).order(LITTLE_ENDIAN);
        output.put((byte) order);
        for (int strip = 0; strip < strips; strip++) {
            int start = output.position() + Character.BYTES;
            int end = encodeStrip(padded, strip * STRIP_WIDTH, strips * STRIP_WIDTH, height, order, output.array(), start);
            // A strip's last word may have reached past its end, but only with zeros
            output.putChar((char) (end - start)).position(end);
        }
        return Arrays.copyOf(output.array(), output.position() + PADDING);
    }

    /**
     * Decodes the top rows of some columns, which start with a strip.
     */
    static short[] decode(ByteBuffer input, int height, int left, int width, int rowCount)
    {
        int stride = ceilDiv(width, STRIP_WIDTH) * STRIP_WIDTH;
        short[] samples = new short[stride * rowCount];
        decode(input, height, left, stride, rowCount, samples, 0, stride);
        return unpad(samples, width, stride);
    }

    /**
     * The same for whole strips, into a rectangle of a larger array.
     */
    static void decode(ByteBuffer input, int height, int left, int width, int rowCount, short[] samples, int offset, int stride)
    {
        int order = input.get();
        if (order != 1 && order != 2) {
            throw corrupt("a packed block has differences of order %s", order);
        }
        for (int column = -left; column < width; column += STRIP_WIDTH) {
            int length = input.getChar();
            int start = input.arrayOffset() + input.position();
            if (length + PADDING > input.remaining()) {
                throw corrupt("a strip needs %s bytes but has %s", length + PADDING, input.remaining());
            }
            if (column >= 0) {
                int used = decodeStrip(input.array(), start, height, order, samples, offset + column, stride, rowCount) - start;
                if (used > length || (used < length && rowCount == height)) {
                    throw corrupt("a strip needs %s bytes but has %s", used, length);
                }
            }
            input.position(input.position() + length);
        }
    }

    /**
     * Differences of differences are the smaller ones in smooth images, and the larger in noisy ones.
     */
    private static int chooseOrder(short[] samples, int width)
    {
        int gain = 0;
        for (int index = 2 * width; index < samples.length; index += PROBE_STEP) {
            short step = (short) (samples[index] - samples[index - width]);
            short stepAbove = (short) (samples[index - width] - samples[index - 2 * width]);
            gain += numberOfLeadingZeros(abs(step - stepAbove)) - numberOfLeadingZeros(abs(step));
        }
        return gain > 0 ? 2 : 1;
    }

    /**
     * Returns where the strip ends.
     */
    private static int encodeStrip(short[] samples, int column, int stride, int height, int order, byte[] output, int start)
    {
        int position = start + ceilDiv(height, 2);
        ShortVector kept = ShortVector.zero(SHORTS);
        ShortVector keptBelowFirstRow = ShortVector.broadcast(SHORTS, (short) (1 - order));
        ShortVector leftAbove = kept;
        ShortVector rightAbove = kept;
        ShortVector leftGuess = kept;
        ShortVector rightGuess = kept;
        for (int row = 0; row < height; row++) {
            ShortVector left = ShortVector.fromArray(SHORTS, samples, row * stride + column);
            ShortVector right = ShortVector.fromArray(SHORTS, samples, row * stride + column + LANES);
            ShortVector leftNumbers = left.sub(leftGuess);
            ShortVector rightNumbers = right.sub(rightGuess);
            leftGuess = left.add(left.sub(leftAbove).and(kept));
            rightGuess = right.add(right.sub(rightAbove).and(kept));
            leftAbove = left;
            rightAbove = right;
            kept = keptBelowFirstRow;

            int code = CODE_OF_BITS[bitsNeeded(leftNumbers, rightNumbers)];
            int bits = BITS_OF_CODE[code];
            output[start + (row >>> 1)] |= (byte) (code << (row & 1) * 4);
            pack(leftNumbers, bits, output, position);
            pack(rightNumbers, bits, output, position + bits);
            position += 2 * bits;
        }
        return position;
    }

    /**
     * Returns where the decoded rows end.
     */
    private static int decodeStrip(byte[] data, int start, int height, int order, short[] samples, int column, int stride, int rowCount)
    {
        int position = start + ceilDiv(height, 2);
        ShortVector kept = ShortVector.zero(SHORTS);
        ShortVector keptBelowFirstRow = ShortVector.broadcast(SHORTS, (short) (1 - order));
        ShortVector left = kept;
        ShortVector right = kept;
        ShortVector leftSteps = kept;
        ShortVector rightSteps = kept;
        for (int row = 0, index = column; row < rowCount; row++, index += stride) {
            int code = data[start + (row >>> 1)] >>> (row & 1) * 4 & 0xF;
            int bits = BITS_OF_CODE[code];
            ByteVector sources = ByteVector.fromArray(BYTES, SOURCE_BYTES, code * BYTES.length());
            ShortVector factors = ShortVector.fromArray(SHORTS, FACTORS, code * LANES);
            // Shifts count modulo 16
            leftSteps = leftSteps.add(sources.selectFrom(ByteVector.fromArray(BYTES, data, position)).reinterpretAsShorts().mul(factors).lanewise(ASHR, -bits));
            rightSteps = rightSteps.add(sources.selectFrom(ByteVector.fromArray(BYTES, data, position + bits)).reinterpretAsShorts().mul(factors).lanewise(ASHR, -bits));
            left = left.add(leftSteps);
            right = right.add(rightSteps);
            left.intoArray(samples, index);
            right.intoArray(samples, index + LANES);
            leftSteps = leftSteps.and(kept);
            rightSteps = rightSteps.and(kept);
            kept = keptBelowFirstRow;
            position += 2 * bits;
        }
        return position;
    }

    /**
     * The bits that hold each lane as a signed number, or 0 if all are 0.
     */
    private static int bitsNeeded(ShortVector left, ShortVector right)
    {
        // The highest bit that differs from the one below it is a number's last that counts
        LongVector changes = left.lanewise(XOR, left.add(left)).or(right.lanewise(XOR, right.add(right))).reinterpretAsLongs();
        long four = changes.lane(0) | changes.lane(1);
        int two = (int) (four | four >>> Integer.SIZE);
        return Integer.SIZE - numberOfLeadingZeros((two | two >>> Short.SIZE) & 0xFFFF);
    }

    private static void pack(ShortVector numbers, int bits, byte[] output, int position)
    {
        IntVector lanes = numbers.and((short) ((1 << bits) - 1)).reinterpretAsInts();
        LongVector pairs = lanes.and(0xFFFF).or(lanes.lanewise(LSHR, Short.SIZE).lanewise(LSHL, bits)).reinterpretAsLongs();
        long low = joinPairs(pairs.lane(0), bits);
        // With an odd size the halves meet in the middle of a byte
        int shared = (bits & 1) * 4;
        WORDS.set(output, position, low);
        WORDS.set(output, position + (bits >>> 1), joinPairs(pairs.lane(1), bits) << shared | low >>> 4 * bits - 4 & (1 << shared) - 1);
    }

    private static long joinPairs(long pairs, int bits)
    {
        return pairs & 0xFFFF_FFFFL | pairs >>> Integer.SIZE << 2 * bits;
    }

    private static short[] pad(short[] samples, int width, int stride)
    {
        if (width == stride) {
            return samples;
        }
        short[] padded = new short[samples.length / width * stride];
        for (int from = 0, to = 0; from < samples.length; from += width, to += stride) {
            System.arraycopy(samples, from, padded, to, width);
        }
        return padded;
    }

    private static short[] unpad(short[] padded, int width, int stride)
    {
        if (width == stride) {
            return padded;
        }
        short[] samples = new short[padded.length / stride * width];
        for (int from = 0, to = 0; to < samples.length; from += stride, to += width) {
            System.arraycopy(padded, from, samples, to, width);
        }
        return samples;
    }
}
