package io.trinoraster.core.zones;

import io.trinoraster.core.statistics.Summary;

import static java.lang.Double.NaN;

/**
 * Distinct values in ascending order, with the number of pixels that have each.
 */
public record Histogram(double[] values, long[] counts)
{
    /**
     * The same whatever the order in which the pixels were counted.
     */
    public Summary summary()
    {
        if (values.length == 0) {
            return Summary.EMPTY;
        }
        long count = 0;
        double sum = 0;
        for (int i = 0; i < values.length; i++) {
            count += counts[i];
            sum += values[i] * counts[i];
        }
        double mean = sum / count;
        double squaredDeviations = 0;
        for (int i = 0; i < values.length; i++) {
            squaredDeviations += (values[i] - mean) * (values[i] - mean) * counts[i];
        }
        return new Summary(count, sum, squaredDeviations, values[0], values[values.length - 1]);
    }

    /**
     * The middle value, or the mean of the two in the middle. NaN if there are none.
     */
    public double median()
    {
        long count = 0;
        for (long times : counts) {
            count += times;
        }
        if (count == 0) {
            return NaN;
        }
        return valueAt((count - 1) / 2) / 2 + valueAt(count / 2) / 2;
    }

    /**
     * The largest of the most frequent values. NaN if there are none.
     */
    public double mode()
    {
        double mode = NaN;
        long most = 0;
        for (int i = 0; i < values.length; i++) {
            if (counts[i] >= most) {
                most = counts[i];
                mode = values[i];
            }
        }
        return mode;
    }

    private double valueAt(long rank)
    {
        int index = 0;
        for (long seen = counts[0]; seen <= rank; seen += counts[index]) {
            index++;
        }
        return values[index];
    }
}
