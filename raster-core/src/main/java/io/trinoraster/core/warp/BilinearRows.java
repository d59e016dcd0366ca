package io.trinoraster.core.warp;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorSpecies;

import static io.trinoraster.core.warp.Steps.ONE;
import static io.trinoraster.core.warp.Steps.WEIGHT_BITS;
import static io.trinoraster.core.warp.Steps.fraction;
import static io.trinoraster.core.warp.Steps.weight;
import static io.trinoraster.core.warp.Steps.whole;
import static java.lang.Math.abs;
import static java.lang.Math.min;
import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.I2F;
import static jdk.incubator.vector.VectorOperators.S2I;
import static jdk.incubator.vector.VectorOperators.XOR;

/**
 * The inner loops of {@link WholeNumberBilinear}. Samples are 0 to 65,535, or negative where they are invalid. A pixel gets its exact, rounded value,
 * or a negative one if it is left to the caller: beside an invalid sample, where it would be the nodata value, and where its rounding is in doubt.
 */
final class BilinearRows
{
    private static final VectorSpecies<Integer> INTEGERS = IntVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Short> SHORTS = ShortVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;

    // Arrays need this much more room, since whole vectors are read and written
    static final int PADDING = INTEGERS.length();

    // In source pixels for each pixel. With more, runs are too short to gain from vectors
    private static final double LARGEST_DRIFT = 0.08;
    // Adding this rounds a float to a whole number, which then lies in its low bits
    private static final float ROUNDER = 0x1.8p23f;
    // As a share of the differences between four samples, more than all errors of floats and of rounded positions
    private static final float ERROR = 0x1p-19f;
    private static final float[] COUNTING = new float[WholeNumberBilinear.BLOCK_SIDE + PADDING];

    static {
        for (int i = 0; i < COUNTING.length; i++) {
            COUNTING[i] = i;
        }
    }

    private BilinearRows() {}

    /**
     * Counts samples from their type's lowest value, and makes the nodata value -1.
     */
    static void widen(short[] samples, int offset, int length, int lowest, int noData, int[] target, int start)
    {
        int i = 0;
        for (; i < SHORTS.loopBound(length); i += SHORTS.length()) {
            ShortVector run = ShortVector.fromArray(SHORTS, samples, offset + i);
            IntVector front = ((IntVector) run.convert(S2I, 0)).sub(lowest).and(0xFFFF);
            IntVector back = ((IntVector) run.convert(S2I, 1)).sub(lowest).and(0xFFFF);
            front.blend(-1, front.eq(noData)).intoArray(target, start + i);
            back.blend(-1, back.eq(noData)).intoArray(target, start + i + INTEGERS.length());
        }
        for (; i < length; i++) {
            target[start + i] = unlessEqual((samples[offset + i] - lowest) & 0xFFFF, noData);
        }
    }

    static void compute(int[] samples, int stride, Steps columns, Steps rows, int noData, int[] values, int count)
    {
        double columnDrift = (double) columns.step() / ONE - 1;
        double rowDrift = (double) rows.step() / ONE;
        double columnChange = columns.stepChange(count);
        double rowChange = rows.stepChange(count);
        if (abs(columnDrift) + columnChange + abs(rowDrift) + rowChange > LARGEST_DRIFT) {
            pixelByPixel(samples, stride, columns, rows, noData, values, count);
            return;
        }
        // Where a warp keeps the pixel size and turns little, long runs of pixels have their samples side by side
        int start = 0;
        while (start < count) {
            double steps = min(stepsWithinPixel(columns.at(start), columnDrift, columnChange), stepsWithinPixel(rows.at(start), rowDrift, rowChange));
            int length = 1 + (int) min(steps, count - start - 1);
            sideBySide(samples, stride, columns, rows, noData, values, start, length);
            start += length;
        }
    }

    private static double stepsWithinPixel(long position, double drift, double change)
    {
        double fraction = (double) fraction(position) / ONE;
        double forward = drift + change > 0 ? (1 - fraction) / (drift + change) : Double.MAX_VALUE;
        return drift - change < 0 ? min(forward, fraction / (change - drift)) : forward;
    }

    private static void sideBySide(int[] samples, int stride, Steps columns, Steps rows, int noData, int[] values, int start, int length)
    {
        long x = columns.at(start);
        long y = rows.at(start);
        int upper = whole(y) * stride + whole(x);
        int lower = upper + stride;
        FloatVector xConstant = pixels(fraction(x) - Steps.ROUNDING);
        FloatVector xLinear = pixels(columns.stepAt(start) - ONE - columns.bendAt(start) / 2 + columns.twist() / 3);
        FloatVector xSquare = pixels((columns.bendAt(start) - columns.twist()) / 2);
        FloatVector xCube = pixels(columns.twist() / 6);
        FloatVector yConstant = pixels(fraction(y) - Steps.ROUNDING);
        FloatVector yLinear = pixels(rows.stepAt(start) - rows.bendAt(start) / 2 + rows.twist() / 3);
        FloatVector ySquare = pixels((rows.bendAt(start) - rows.twist()) / 2);
        FloatVector yCube = pixels(rows.twist() / 6);
        for (int i = 0; i < length; i += INTEGERS.length()) {
            FloatVector place = FloatVector.fromArray(FLOATS, COUNTING, i);
            FloatVector right = place.fma(place.fma(place.fma(xCube, xSquare), xLinear), xConstant);
            FloatVector down = place.fma(place.fma(place.fma(yCube, ySquare), yLinear), yConstant);

            IntVector upperLeft = IntVector.fromArray(INTEGERS, samples, upper + i);
            IntVector upperRight = IntVector.fromArray(INTEGERS, samples, upper + i + 1);
            IntVector lowerLeft = IntVector.fromArray(INTEGERS, samples, lower + i);
            IntVector lowerRight = IntVector.fromArray(INTEGERS, samples, lower + i + 1);
            IntVector upperRise = upperRight.sub(upperLeft);
            FloatVector across = (FloatVector) upperRise.convert(I2F, 0);
            FloatVector downward = (FloatVector) lowerLeft.sub(upperLeft).convert(I2F, 0);
            FloatVector twist = (FloatVector) lowerRight.sub(lowerLeft).sub(upperRise).convert(I2F, 0);
            FloatVector rise = down.fma(right.fma(twist, downward), right.mul(across));

            FloatVector rounded = rise.add(ROUNDER);
            FloatVector doubt = across.abs().add(downward.abs()).add(twist.abs()).fma(FloatVector.broadcast(FLOATS, ERROR), rise.sub(rounded.sub(ROUNDER)).abs());
            IntVector value = rounded.reinterpretAsInts().sub(Float.floatToRawIntBits(ROUNDER)).add(upperLeft);
            IntVector left = upperLeft.or(upperRight).or(lowerLeft).or(lowerRight)
                    .or(FloatVector.broadcast(FLOATS, 0.5f - ERROR).sub(doubt).reinterpretAsInts())
                    .or(value.lanewise(XOR, noData).sub(1));
            value.or(left.lanewise(ASHR, Integer.SIZE - 1)).intoArray(values, start + i);
        }
    }

    private static FloatVector pixels(long fixed)
    {
        return FloatVector.broadcast(FLOATS, (float) fixed / ONE);
    }

    // A sample and two weights fit a long
    private static void pixelByPixel(int[] samples, int stride, Steps columns, Steps rows, int noData, int[] values, int count)
    {
        long x = columns.first();
        long xStep = columns.step();
        long xBend = columns.bend();
        long y = rows.first();
        long yStep = rows.step();
        long yBend = rows.bend();
        for (int i = 0; i < count; i++) {
            int index = whole(y) * stride + whole(x);
            int upperLeft = samples[index];
            int upperRight = samples[index + 1];
            int lowerLeft = samples[index + stride];
            int lowerRight = samples[index + stride + 1];
            long above = ((long) upperLeft << WEIGHT_BITS) + weight(x) * (upperRight - upperLeft);
            long below = ((long) lowerLeft << WEIGHT_BITS) + weight(x) * (lowerRight - lowerLeft);
            int value = (int) ((above << WEIGHT_BITS) + weight(y) * (below - above) + (1L << 2 * WEIGHT_BITS - 1) >> 2 * WEIGHT_BITS);
            values[i] = unlessEqual(value, noData) | (upperLeft | upperRight | lowerLeft | lowerRight) >> Integer.SIZE - 1;
            x += xStep;
            xStep += xBend;
            xBend += columns.twist();
            y += yStep;
            yStep += yBend;
            yBend += rows.twist();
        }
    }

    /**
     * Returns the end if there is none.
     */
    static int nextLeftOut(int[] values, int start, int end)
    {
        int lanes = INTEGERS.length();
        int index = start;
        for (; index + 4 * lanes <= end; index += 4 * lanes) {
            IntVector front = IntVector.fromArray(INTEGERS, values, index).or(IntVector.fromArray(INTEGERS, values, index + lanes));
            IntVector back = IntVector.fromArray(INTEGERS, values, index + 2 * lanes).or(IntVector.fromArray(INTEGERS, values, index + 3 * lanes));
            if (front.or(back).lt(0).anyTrue()) {
                break;
            }
        }
        while (index < end && values[index] >= 0) {
            index++;
        }
        return index;
    }

    /**
     * The first number, or -1 if the two are equal. It has no branch, so that loops can become vector instructions.
     */
    static int unlessEqual(int number, int other)
    {
        return number | ((number ^ other) - 1) >> Integer.SIZE - 1;
    }
}
