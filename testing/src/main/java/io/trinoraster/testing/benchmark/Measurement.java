package io.trinoraster.testing.benchmark;

import com.google.common.math.Quantiles;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

import static java.util.Comparator.comparingDouble;

/**
 * Warm medians of wall and CPU seconds, with the answer.
 */
record Measurement(double seconds, double cpuSeconds, List<Double> answer)
{
    private static final int MOST_RUNS = 7;

    /**
     * Warms each plan for about the given time, then times the fastest for about as long again; always at least one run each.
     */
    static Measurement take(ProcessHandle process, List<Supplier<List<Double>>> plans, Duration effort)
    {
        Supplier<List<Double>> best = plans.stream()
                .map(plan -> new Trial(plan, repeat(process, plan, Integer.MAX_VALUE, effort).getLast().seconds()))
                .min(comparingDouble(Trial::seconds))
                .orElseThrow()
                .plan();
        List<Measurement> runs = repeat(process, best, MOST_RUNS, effort);
        return new Measurement(
                Quantiles.median().compute(runs.stream().map(Measurement::seconds).toList()),
                Quantiles.median().compute(runs.stream().map(Measurement::cpuSeconds).toList()),
                runs.getLast().answer());
    }

    private static List<Measurement> repeat(ProcessHandle process, Supplier<List<Double>> plan, int mostRuns, Duration effort)
    {
        List<Measurement> runs = new ArrayList<>();
        long end = System.nanoTime() + effort.toNanos();
        do {
            double cpuBefore = cpuSeconds(process);
            long start = System.nanoTime();
            List<Double> answer = plan.get();
            runs.add(new Measurement((System.nanoTime() - start) / 1e9, cpuSeconds(process) - cpuBefore, answer));
        }
        while (runs.size() < mostRuns && System.nanoTime() < end);
        return runs;
    }

    private static double cpuSeconds(ProcessHandle process)
    {
        return Stream.concat(Stream.of(process), process.descendants())
                .flatMap(handle -> handle.info().totalCpuDuration().stream())
                .mapToDouble(duration -> duration.toMillis() / 1e3)
                .sum();
    }

    private record Trial(Supplier<List<Double>> plan, double seconds) {}
}
