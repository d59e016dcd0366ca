package io.trinoraster.core.mosaic;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.memory.MemoryBudget;

import java.util.Arrays;
import java.util.List;

import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;

/**
 * Percentiles and the mode, which need all of a pixel's values in order.
 */
final class Ranks
        implements Reducer
{
    private final MosaicMethod method;
    private final int[] counts;
    private final double[] results;
    // Level n has the nth valid value of each pixel
    private double[][] levels = new double[16][];
    private int depth;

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
    }

    @Override
    public void add(Layer layer, double[][] planes, int offset, int length)
    {
        double[] input = planes[0];
        for (int i = 0; i < length; i++) {
            if (!isNaN(input[i])) {
                int level = counts[offset + i]++;
                if (level == depth) {
                    deepen();
                }
                levels[level][offset + i] = input[i];
            }
        }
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
        double[] sorted = new double[depth];
        for (int pixel = 0; pixel < counts.length; pixel++) {
            int count = counts[pixel];
            if (count == 0) {
                results[pixel] = NaN;
                continue;
            }
            for (int level = 0; level < count; level++) {
                sorted[level] = levels[level][pixel];
            }
            Arrays.sort(sorted, 0, count);
            results[pixel] = method.kind() == MosaicMethod.Kind.MODE ? mode(sorted, count) : percentile(sorted, count);
        }
        return ImmutableList.of(results);
    }

    private double percentile(double[] sorted, int count)
    {
        double rank = method.parameter() * (count - 1) / 100;
        int below = (int) rank;
        double share = rank - below;
        if (share == 0 || sorted[below] == sorted[below + 1]) {
            return sorted[below];
        }
        return sorted[below] * (1 - share) + sorted[below + 1] * share;
    }

    /**
     * The largest of the most frequent values, as in zonal statistics.
     */
    private static double mode(double[] sorted, int count)
    {
        double mode = sorted[count - 1];
        int longest = 1;
        for (int i = count - 2; i >= 0; i--) {
            if (sorted[i] == sorted[i + longest]) {
                mode = sorted[i];
                longest++;
            }
        }
        return mode;
    }
}
