package io.trinoraster.map.layers;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * The values over which colours are spread.
 *
 * @param classes the values that were seen, if they are few
 */
public record Range(double min, double max, List<?> classes)
{
    static final double SAMPLE_SIZE = 20_000;
    static final Range UNIT = new Range(0, 1, List.of());

    private static final int MOST_CLASSES = 256;

    /**
     * From the 2nd to the 98th percentile of the finite numbers among about {@link #SAMPLE_SIZE} values.
     * Where those are equal, as in a mask, it spans all values.
     */
    static Range of(List<?> sample)
    {
        // Trino's approx_percentile interpolates, so a few wild values would pull it far off
        double[] sorted = sample.stream().filter(Objects::nonNull).mapToDouble(Double.class::cast).filter(Double::isFinite).sorted().toArray();
        if (sorted.length == 0) {
            return UNIT;
        }
        List<Double> distinct = Arrays.stream(sorted).distinct().limit(MOST_CLASSES + 1).boxed().toList();
        List<?> classes = distinct.size() <= MOST_CLASSES ? distinct : List.of();
        int last = sorted.length - 1;
        double lowest = sorted[0];
        double highest = sorted[last];
        if (lowest == highest) {
            return lowest == 0 ? new Range(0, 1, classes) : new Range(Math.min(0, lowest), Math.max(0, lowest), classes);
        }
        double span = sorted[last - last / 50] - sorted[last / 50];
        double low = round(sorted[last / 50], span);
        double high = round(sorted[last - last / 50], span);
        boolean mask = lowest == 0 && highest == 1;
        return low < high && !mask ? new Range(low, high, classes) : new Range(lowest, highest, classes);
    }

    /**
     * To three digits of the span, for a legend that can be read.
     */
    private static double round(double value, double span)
    {
        if (span <= 0 || Double.isInfinite(span)) {
            return value;
        }
        return BigDecimal.valueOf(value).setScale(2 - (int) Math.floor(Math.log10(span)), RoundingMode.HALF_UP).doubleValue();
    }
}
