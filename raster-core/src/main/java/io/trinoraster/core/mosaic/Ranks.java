package io.trinoraster.core.mosaic;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.SortingNetwork;

import java.util.Arrays;
import java.util.List;

import static java.lang.Double.NaN;
import static java.lang.Double.POSITIVE_INFINITY;
import static java.lang.Double.isNaN;
import static java.lang.Math.min;

/**
 * Percentiles and the mode, which need all of a pixel's values in order.
 */
final class Ranks
        implements Reducer
{
    // The values of so many pixels stay in the processor's cache
    private static final int SORTED_TOGETHER = 512;
    // A network's work grows faster with the depth than that of a plain sort
    private static final int MAX_NETWORK_DEPTH = 256;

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
        for (int start = 0; start < counts.length; start += SORTED_TOGETHER) {
            Cancellation.poll();
            int end = min(counts.length, start + SORTED_TOGETHER);
            sort(start, end);
            for (int pixel = start; pixel < end; pixel++) {
                if (counts[pixel] == 0) {
                    results[pixel] = NaN;
                }
                else {
                    results[pixel] = method.kind() == MosaicMethod.Kind.MODE ? mode(pixel) : percentile(pixel);
                }
            }
        }
        return ImmutableList.of(results);
    }

    private void sort(int start, int end)
    {
        int most = Arrays.stream(counts, start, end).max().orElseThrow();
        if (most > MAX_NETWORK_DEPTH) {
            double[] values = new double[most];
            for (int pixel = start; pixel < end; pixel++) {
                sortAlone(pixel, values);
            }
            return;
        }
        for (int pixel = start; pixel < end; pixel++) {
            for (int level = counts[pixel]; level < most; level++) {
                levels[level][pixel] = POSITIVE_INFINITY;
            }
        }
        SortingNetwork.sort(levels, most, start, end);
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
