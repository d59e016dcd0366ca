package io.trinoraster.core.classes;

import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.NaN;
import static java.lang.Double.POSITIVE_INFINITY;

/**
 * Finds values among ascending numbers. It tries the last answer first, since neighbouring pixels are alike.
 */
final class Breaks
{
    private final double[] sorted;
    private int count;
    private double from = NaN;
    private double until = NaN;

    Breaks(double[] sorted)
    {
        this.sorted = sorted;
    }

    int countUpTo(double value)
    {
        if (!(value >= from && value < until)) {
            count = 0;
            for (int length = sorted.length; length > 0; length /= 2) {
                count += sorted[count + length / 2] <= value ? length - length / 2 : 0;
            }
            from = count == 0 ? NEGATIVE_INFINITY : sorted[count - 1];
            until = count == sorted.length ? POSITIVE_INFINITY : sorted[count];
        }
        return count;
    }
}
