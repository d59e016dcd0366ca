package io.trinoraster.core.statistics;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorSpecies;

import static java.lang.Math.max;
import static jdk.incubator.vector.VectorOperators.ADD;
import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.MAX;
import static jdk.incubator.vector.VectorOperators.MIN;
import static jdk.incubator.vector.VectorOperators.XOR;

/**
 * The reductions that the JIT does not vectorize by itself. A run is a multiple of {@link #STEP} long, and at most 4,096.
 */
final class VectorSummaries
{
    private static final VectorSpecies<Short> SHORTS = ShortVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Integer> INTEGERS = SHORTS.withLanes(int.class);
    private static final VectorSpecies<Double> DOUBLES = DoubleVector.SPECIES_PREFERRED;

    static final int STEP = 128;

    private VectorSummaries() {}

    /**
     * Exact, of the samples that differ from the nodata sample, which may be NaN. The origin, 32,768 for unsigned samples
     * and otherwise 0, is taken off first so that all lanes are signed.
     */
    static Summary ofShorts(short[] samples, int origin, double noData, int offset, int length)
    {
        ShortVector lowest = ShortVector.broadcast(SHORTS, Short.MAX_VALUE);
        ShortVector highest = ShortVector.broadcast(SHORTS, Short.MIN_VALUE);
        IntVector sums = IntVector.zero(INTEGERS);
        IntVector squaresHigh = sums;
        IntVector squaresLow = sums;
        for (int i = offset; i < offset + length; i += SHORTS.length()) {
            ShortVector lanes = ShortVector.fromArray(SHORTS, samples, i).lanewise(XOR, (short) origin);
            lowest = lowest.min(lanes);
            highest = highest.max(lanes);
            IntVector odd = lanes.reinterpretAsInts().lanewise(ASHR, Short.SIZE);
            IntVector even = lanes.reinterpretAsInts().lanewise(LSHL, Short.SIZE).lanewise(ASHR, Short.SIZE);
            sums = sums.add(odd.add(even));
            IntVector squares = odd.mul(odd).add(even.mul(even));
            squaresHigh = squaresHigh.add(squares.lanewise(LSHR, Short.SIZE));
            squaresLow = squaresLow.add(squares.and(0xFFFF));
        }
        long squares = ((long) squaresHigh.reduceLanes(ADD) << Short.SIZE) + squaresLow.reduceLanes(ADD);
        Totals totals = new Totals(length, sums.reduceLanes(ADD), squares, lowest.reduceLanes(MIN), highest.reduceLanes(MAX));
        // Only a run whose range takes in the nodata value can hold it
        if (totals.lowest() <= noData - origin && noData - origin <= totals.highest()) {
            totals = without((short) (noData - origin), totals, samples, origin, offset);
        }
        return totals.toSummary(origin);
    }

    private static Totals without(short skipped, Totals all, short[] samples, int origin, int offset)
    {
        ShortVector lowest = ShortVector.broadcast(SHORTS, Short.MAX_VALUE);
        ShortVector highest = ShortVector.broadcast(SHORTS, Short.MIN_VALUE);
        ShortVector found = ShortVector.zero(SHORTS);
        for (int i = offset; i < offset + all.count(); i += SHORTS.length()) {
            ShortVector lanes = ShortVector.fromArray(SHORTS, samples, i).lanewise(XOR, (short) origin);
            VectorMask<Short> skips = lanes.eq(skipped);
            lowest = lowest.min(lanes.blend(Short.MAX_VALUE, skips));
            highest = highest.max(lanes.blend(Short.MIN_VALUE, skips));
            found = found.blend(found.add((short) 1), skips);
        }
        int count = found.reduceLanes(ADD);
        return new Totals(all.count() - count, all.sum() - (long) count * skipped, all.squares() - (long) count * skipped * skipped, lowest.reduceLanes(MIN), highest.reduceLanes(MAX));
    }

    private record Totals(int count, long sum, long squares, int lowest, int highest)
    {
        Summary toSummary(int origin)
        {
            if (count == 0) {
                return Summary.EMPTY;
            }
            return new Summary(count, (double) (sum + (long) origin * count), (double) (squares * count - sum * sum) / count, lowest + origin, highest + origin);
        }
    }

    /**
     * A NaN among the values makes the sum NaN. Squares are taken about the first value, so that they do not cancel.
     */
    static Summary ofDoubles(double[] values, int offset, int length)
    {
        DoubleVector origin = DoubleVector.broadcast(DOUBLES, values[offset]);
        DoubleVector lowest = origin;
        DoubleVector highest = origin;
        DoubleVector distances = DoubleVector.zero(DOUBLES);
        DoubleVector squares = distances;
        for (int i = offset; i < offset + length; i += DOUBLES.length()) {
            DoubleVector lanes = DoubleVector.fromArray(DOUBLES, values, i);
            DoubleVector distance = lanes.sub(origin);
            lowest = lowest.min(lanes);
            highest = highest.max(lanes);
            distances = distances.add(distance);
            squares = squares.add(distance.mul(distance));
        }
        double distance = sum(distances);
        return new Summary(length, sum(values, offset, length), max(0, sum(squares) - distance * distance / length), lowest.reduceLanes(MIN), highest.reduceLanes(MAX));
    }

    static double sum(double[] values, int offset, int length)
    {
        // Four sums, so that no addition waits for the one before
        DoubleVector first = DoubleVector.zero(DOUBLES);
        DoubleVector second = first;
        DoubleVector third = first;
        DoubleVector fourth = first;
        int lanes = DOUBLES.length();
        for (int i = offset; i < offset + length; i += 4 * lanes) {
            first = first.add(DoubleVector.fromArray(DOUBLES, values, i));
            second = second.add(DoubleVector.fromArray(DOUBLES, values, i + lanes));
            third = third.add(DoubleVector.fromArray(DOUBLES, values, i + 2 * lanes));
            fourth = fourth.add(DoubleVector.fromArray(DOUBLES, values, i + 3 * lanes));
        }
        return sum(first.add(second).add(third.add(fourth)));
    }

    // In a fixed order, which reduceLanes does not promise, so that a query gives the same digits each time
    private static double sum(DoubleVector lanes)
    {
        double sum = 0;
        for (double lane : lanes.toArray()) {
            sum += lane;
        }
        return sum;
    }
}
