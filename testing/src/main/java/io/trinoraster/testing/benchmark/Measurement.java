package io.trinoraster.testing.benchmark;

import com.google.common.math.Quantiles;

import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * One run, or the medians of several.
 *
 * @param requests those that the {@link DistantStore} got
 * @param bytes those that it sent
 */
record Measurement(double seconds, double cpuSeconds, long requests, long bytes, List<Double> answer)
{
    static Measurement median(List<Measurement> runs)
    {
        return new Measurement(
                median(runs, Measurement::seconds),
                median(runs, Measurement::cpuSeconds),
                Math.round(median(runs, Measurement::requests)),
                Math.round(median(runs, Measurement::bytes)),
                runs.getLast().answer());
    }

    private static double median(List<Measurement> runs, ToDoubleFunction<Measurement> figure)
    {
        return Quantiles.median().compute(runs.stream().mapToDouble(figure).toArray());
    }
}
