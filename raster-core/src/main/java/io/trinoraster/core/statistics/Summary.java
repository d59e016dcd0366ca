package io.trinoraster.core.statistics;

import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.POSITIVE_INFINITY;

/**
 * The moments and range of a set of numbers. Only the count means anything when it is 0.
 *
 * @param squaredDeviations the sum of the squared distances from the mean
 */
public record Summary(long count, double sum, double squaredDeviations, double min, double max)
{
    public static final Summary EMPTY = new Summary(0, 0, 0, POSITIVE_INFINITY, NEGATIVE_INFINITY);

    public double mean()
    {
        return sum / count;
    }

    public double populationVariance()
    {
        return squaredDeviations / count;
    }

    public double sampleVariance()
    {
        return count == 1 ? 0 : squaredDeviations / (count - 1);
    }

    /**
     * Joins two sets by the pairwise update of Chan, Golub and LeVeque, which does not cancel.
     */
    public Summary merge(Summary other)
    {
        if (count == 0) {
            return other;
        }
        if (other.count == 0) {
            return this;
        }
        long total = count + other.count;
        double distance = other.mean() - mean();
        return new Summary(
                total,
                sum + other.sum,
                squaredDeviations + other.squaredDeviations + distance * distance * ((double) count * other.count / total),
                Math.min(min, other.min),
                Math.max(max, other.max));
    }
}
