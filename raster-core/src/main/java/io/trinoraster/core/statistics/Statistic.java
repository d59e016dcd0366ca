package io.trinoraster.core.statistics;

import static io.trinoraster.core.model.RasterException.invalid;

/**
 * The statistics of a whole band, in the order of their SQL row.
 */
public enum Statistic
{
    COUNT, SUM, MEAN, STDDEV, MIN, MAX;

    private static final Statistic[] ALL = values();

    public static Statistic named(String name)
    {
        for (Statistic statistic : ALL) {
            if (statistic.name().equalsIgnoreCase(name)) {
                return statistic;
            }
        }
        throw invalid("Unknown statistic '%s'. The statistics are count, sum, mean, stddev, min and max", name);
    }

    public boolean followsFromTotal()
    {
        return this == COUNT || this == SUM || this == MEAN;
    }

    /**
     * Null for all but the count of an empty set.
     */
    public Double of(Summary summary)
    {
        if (summary.count() == 0 && this != COUNT) {
            return null;
        }
        return switch (this) {
            case COUNT -> (double) summary.count();
            case SUM -> summary.sum();
            case MEAN -> summary.mean();
            case STDDEV -> Math.sqrt(summary.populationVariance());
            case MIN -> summary.min();
            case MAX -> summary.max();
        };
    }
}
