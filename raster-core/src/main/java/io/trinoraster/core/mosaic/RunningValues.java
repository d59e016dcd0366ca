package io.trinoraster.core.mosaic;

import com.google.common.collect.ImmutableList;

import java.util.Arrays;
import java.util.List;

import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;
import static java.lang.Math.max;
import static java.lang.Math.min;

/**
 * The methods that need one value and a count for each pixel. For the mean that value is the sum.
 */
final class RunningValues
        implements Reducer
{
    private final MosaicMethod.Kind kind;
    private final double[] values;
    private final double[] counts;

    RunningValues(MosaicMethod.Kind kind, int pixels)
    {
        this.kind = kind;
        values = new double[pixels];
        counts = new double[pixels];
    }

    @Override
    public void clear()
    {
        Arrays.fill(values, NaN);
        Arrays.fill(counts, 0);
    }

    @Override
    public void add(Layer layer, double[][] planes, int offset, int length)
    {
        double[] input = planes[0];
        double[] inputCounts = layer.hasCounts() ? planes[1] : null;
        for (int i = 0; i < length; i++) {
            if (!isNaN(input[i])) {
                values[offset + i] = counts[offset + i] == 0 ? input[i] : combine(values[offset + i], input[i]);
                counts[offset + i] += inputCounts == null ? 1 : inputCounts[i];
            }
        }
    }

    private double combine(double earlier, double later)
    {
        return switch (kind) {
            case FIRST, COUNT -> earlier;
            case LAST -> later;
            case MIN -> min(earlier, later);
            case MAX -> max(earlier, later);
            case SUM, MEAN -> earlier + later;
            case STDDEV, MODE, PERCENTILE, TREND, BEST -> throw new IllegalArgumentException(kind + " needs more than one value");
        };
    }

    @Override
    public List<double[]> folded()
    {
        return ImmutableList.of(values, counts);
    }

    @Override
    public List<double[]> result()
    {
        if (kind == MosaicMethod.Kind.MEAN) {
            for (int i = 0; i < values.length; i++) {
                values[i] /= counts[i];
            }
        }
        return ImmutableList.of(kind == MosaicMethod.Kind.COUNT ? counts : values);
    }
}
