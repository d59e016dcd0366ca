package io.trinoraster.core.neighbourhoods;

import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Window;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.DoubleStream;

import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.POSITIVE_INFINITY;
import static java.lang.Double.isNaN;
import static java.lang.Math.max;
import static java.lang.Math.min;

/**
 * Medians and modes from a histogram that slides along each row (Huang), over the ranks of the values.
 */
final class SlidingRanks
{
    private static final int INVALID = -1;

    private final int width;
    private final double[] distinct;
    private final int[] ranks;
    private final int[] counts;
    private final BitSet present = new BitSet();
    private int total;
    // A rank near the last median, and how many of the window's values are below it
    private int cursor;
    private int below;

    private SlidingRanks(Pixels source)
    {
        width = source.width();
        double[] values = new double[source.size()];
        source.readValues(0, values.length, values, 0);
        double lowest = POSITIVE_INFINITY;
        double highest = NEGATIVE_INFINITY;
        for (int i = 0; i < values.length; i++) {
            // Makes the two zeros one
            values[i] += 0.0;
            if (!isNaN(values[i])) {
                lowest = min(lowest, values[i]);
                highest = max(highest, values[i]);
            }
        }
        boolean dense = source.type().isInteger() && lowest <= highest && highest - lowest < values.length;
        distinct = dense ? DoubleStream.iterate(lowest, value -> value + 1).limit((long) (highest - lowest) + 1).toArray() : sortedDistinct(values);
        ranks = new int[values.length];
        for (int i = 0; i < values.length; i++) {
            if (isNaN(values[i])) {
                ranks[i] = INVALID;
            }
            else {
                ranks[i] = dense ? (int) (values[i] - lowest) : Arrays.binarySearch(distinct, values[i]);
            }
        }
        counts = new int[distinct.length];
        // Ends every search, and keeps the set from shrinking
        present.set(distinct.length);
    }

    private static double[] sortedDistinct(double[] values)
    {
        double[] sorted = values.clone();
        Arrays.sort(sorted);
        int count = 0;
        for (double value : sorted) {
            if (!isNaN(value) && (count == 0 || value != sorted[count - 1])) {
                sorted[count++] = value;
            }
        }
        return Arrays.copyOf(sorted, count);
    }

    /**
     * The rows of the statistic for a window of the pixels.
     */
    static double[][] compute(Pixels source, Window inner, FocalStatistic statistic, int radius)
    {
        SlidingRanks window = new SlidingRanks(source);
        double[][] result = new double[inner.height()][inner.width()];
        for (int row = 0; row < inner.height(); row++) {
            Cancellation.poll();
            int top = max(0, inner.y() + row - radius);
            int bottom = min(source.height(), inner.y() + row + radius + 1);
            for (int centre = -radius; centre < source.width() + radius; centre++) {
                if (centre + radius < source.width()) {
                    window.add(centre + radius, top, bottom);
                }
                if (centre >= inner.x() && centre < inner.endX() && window.total > 0) {
                    result[row][centre - inner.x()] = statistic == FocalStatistic.MEDIAN ? window.median() : window.mode();
                }
                if (centre >= radius) {
                    window.remove(centre - radius, top, bottom);
                }
            }
        }
        return result;
    }

    private void add(int column, int top, int bottom)
    {
        for (int row = top; row < bottom; row++) {
            int rank = ranks[row * width + column];
            if (rank != INVALID) {
                counts[rank]++;
                present.set(rank);
                total++;
                below += rank < cursor ? 1 : 0;
            }
        }
    }

    private void remove(int column, int top, int bottom)
    {
        for (int row = top; row < bottom; row++) {
            int rank = ranks[row * width + column];
            if (rank != INVALID) {
                counts[rank]--;
                if (counts[rank] == 0) {
                    present.clear(rank);
                }
                total--;
                below -= rank < cursor ? 1 : 0;
            }
        }
    }

    private double median()
    {
        int middle = (total - 1) / 2;
        while (below > middle) {
            cursor = present.previousSetBit(cursor - 1);
            below -= counts[cursor];
        }
        while (below + counts[cursor] <= middle) {
            below += counts[cursor];
            cursor = present.nextSetBit(cursor + 1);
        }
        if (below + counts[cursor] > total / 2) {
            return distinct[cursor];
        }
        return distinct[cursor] / 2 + distinct[present.nextSetBit(cursor + 1)] / 2;
    }

    private double mode()
    {
        int best = present.nextSetBit(0);
        for (int rank = best; rank < distinct.length; rank = present.nextSetBit(rank + 1)) {
            if (counts[rank] > counts[best]) {
                best = rank;
            }
        }
        return distinct[best];
    }
}
