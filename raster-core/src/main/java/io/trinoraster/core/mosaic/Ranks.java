package io.trinoraster.core.mosaic;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.model.SortingNetwork;

import java.util.Arrays;
import java.util.List;

import static java.lang.Double.NaN;
import static java.lang.Double.POSITIVE_INFINITY;
import static java.lang.Double.isNaN;
import static java.lang.Math.max;

/**
 * Percentiles and the mode, which need all of a pixel's values in order.
 */
final class Ranks
        implements Reducer
{
    // A network's work grows faster with the depth than that of a plain sort
    private static final int MAX_NETWORK_DEPTH = 256;

    private final MosaicMethod method;
    private final int[] counts;
    private final double[] results;
    // Level n has the nth valid value of each pixel
    private double[][] levels = new double[16][];
    private int depth;
    private int most;

    Ranks(MosaicMethod method, int pixels)
    {
        this.method = method;
        counts = new int[pixels];
        results = new double[pixels];
    }

    @Override
    public void clear()
    {
        Arrays.fill(counts, 0);
        most = 0;
    }

    @Override
    public void add(Layer layer, double[][] planes, int offset, int length)
    {
        double[] input = planes[0];
        if (most == depth) {
            deepen();
        }
        int highest = most;
        for (int i = 0; i < length; i++) {
            int count = counts[offset + i];
            // An invalid value is stored too, and then overwritten, which spares a branch
            levels[count][offset + i] = input[i];
            count += isNaN(input[i]) ? 0 : 1;
            counts[offset + i] = count;
            highest = max(highest, count);
        }
        most = highest;
    }

    private void deepen()
    {
        MemoryBudget.reserve((long) counts.length * Double.BYTES);
        if (depth == levels.length) {
            levels = Arrays.copyOf(levels, 2 * depth);
        }
        levels[depth++] = new double[counts.length];
    }

    @Override
    public List<double[]> folded()
    {
        throw new UnsupportedOperationException(method + " does not fold");
    }

    @Override
    public List<double[]> result()
    {
        sort();
        for (int pixel = 0; pixel < counts.length; pixel++) {
            if (counts[pixel] == 0) {
                results[pixel] = NaN;
            }
            else {
                results[pixel] = method.kind() == MosaicMethod.Kind.MODE ? mode(pixel) : percentile(pixel);
            }
        }
        return ImmutableList.of(results);
    }

    private void sort()
    {
        if (most > MAX_NETWORK_DEPTH) {
            double[] values = new double[most];
            for (int pixel = 0; pixel < counts.length; pixel++) {
                sortAlone(pixel, values);
            }
            return;
        }
        for (int pixel = 0; pixel < counts.length; pixel++) {
            for (int level = counts[pixel]; level < most; level++) {
                levels[level][pixel] = POSITIVE_INFINITY;
            }
        }
        SortingNetwork.sort(levels, most);
    }

    private void sortAlone(int pixel, double[] values)
    {
        for (int level = 0; level < counts[pixel]; level++) {
            values[level] = levels[level][pixel];
        }
        Arrays.sort(values, 0, counts[pixel]);
        for (int level = 0; level < counts[pixel]; level++) {
            levels[level][pixel] = values[level];
        }
    }

    private double percentile(int pixel)
    {
        double rank = method.parameter() * (counts[pixel] - 1) / 100;
        int below = (int) rank;
        double share = rank - below;
        double lower = levels[below][pixel];
        if (share == 0 || lower == levels[below + 1][pixel]) {
            return lower;
        }
        return lower * (1 - share) + levels[below + 1][pixel] * share;
    }

    /**
     * The largest of the most frequent values, as in zonal statistics.
     */
    private double mode(int pixel)
    {
        double mode = levels[counts[pixel] - 1][pixel];
        int longest = 1;
        for (int i = counts[pixel] - 2; i >= 0; i--) {
            if (levels[i][pixel] == levels[i + longest][pixel]) {
                mode = levels[i][pixel];
                longest++;
            }
        }
        return mode;
    }
}
