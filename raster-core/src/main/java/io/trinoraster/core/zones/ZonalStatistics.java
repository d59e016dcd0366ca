package io.trinoraster.core.zones;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.statistics.Summary;

import java.util.List;
import java.util.OptionalDouble;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static java.lang.Double.NaN;
import static java.lang.Math.sqrt;

/**
 * The statistics of the pixels under a zone. Deviation and variance are those of a sample.
 */
public record ZonalStatistics(Summary summary, double median, double mode)
{
    public static ZonalStatistics of(ValueCounter counts)
    {
        Histogram histogram = counts.histogram();
        return new ZonalStatistics(histogram.summary(), histogram.median(), histogram.mode());
    }

    /**
     * Counts distinct values only for the median and the mode.
     */
    public static OptionalDouble compute(ZonalStatistic statistic, PixelType type, Band band, Zone zone, SelectionRule rule, InvalidPixels invalidPixels)
    {
        if (statistic == ZonalStatistic.MEDIAN || statistic == ZonalStatistic.MODE) {
            return of(countValues(type, ImmutableList.of(band), zone, rule, invalidPixels).getFirst()).value(statistic);
        }
        Moments moments = new Moments();
        BandValues.feed(ImmutableList.of(band), zone, rule, invalidPixels, ImmutableList.of(moments));
        return new ZonalStatistics(moments.summary(), NaN, NaN).value(statistic);
    }

    public static List<ValueCounter> countValues(PixelType type, List<Band> bands, Zone zone, SelectionRule rule, InvalidPixels invalidPixels)
    {
        List<ValueCounter> counts = bands.stream().map(_ -> ValueCounter.of(type)).collect(toImmutableList());
        BandValues.feed(bands, zone, rule, invalidPixels, counts);
        return counts;
    }

    /**
     * No pixels have a count and nothing else.
     */
    public OptionalDouble value(ZonalStatistic statistic)
    {
        if (summary.count() == 0 && statistic != ZonalStatistic.COUNT) {
            return OptionalDouble.empty();
        }
        return OptionalDouble.of(switch (statistic) {
            case COUNT -> summary.count();
            case SUM -> summary.sum();
            case MEAN -> summary.mean();
            case MEDIAN -> median;
            case MODE -> mode;
            case STDDEV -> sqrt(summary.sampleVariance());
            case VARIANCE -> summary.sampleVariance();
            case MIN -> summary.min();
            case MAX -> summary.max();
        });
    }
}
