package io.trinoraster.core.zones;

import java.util.Locale;

import static io.trinoraster.core.model.RasterException.invalid;

/**
 * In the order of the fields of RS_ZonalStatsAll.
 */
public enum ZonalStatistic
{
    COUNT, SUM, MEAN, MEDIAN, MODE, STDDEV, VARIANCE, MIN, MAX;

    public static ZonalStatistic parse(String name)
    {
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "count" -> COUNT;
            case "sum" -> SUM;
            case "mean", "average", "avg" -> MEAN;
            case "median" -> MEDIAN;
            case "mode" -> MODE;
            case "stddev", "sd" -> STDDEV;
            case "variance" -> VARIANCE;
            case "min" -> MIN;
            case "max" -> MAX;
            default -> throw invalid("Unknown statistic '%s'. The statistics are count, sum, mean, median, mode, stddev, variance, min and max", name);
        };
    }
}
