package io.trinoraster.testing.benchmark;

import com.google.common.math.Quantiles;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

import static java.lang.Math.min;
import static java.util.Comparator.comparingDouble;

/**
 * Warm medians of wall and CPU seconds, with the answer.
 */
record Measurement(double seconds, double cpuSeconds, List<Double> answer)
{
    private static final int MOST_ROUNDS = 12;
    private static final double LEAST_GAIN = 0.02;

    /**
     * Times the plan that is fastest after one round. A JVM gets faster for hundreds of short queries, so rounds go on
     * until two in a row have not beaten those before them, and the figures are those of these two.
     */
    static Measurement take(ProcessHandle process, List<Supplier<List<Double>>> plans, Duration round)
    {
        Trial best = plans.stream()
                .map(plan -> new Trial(plan, repeat(process, plan, round).getLast().seconds()))
                .min(comparingDouble(Trial::seconds))
                .orElseThrow();
        List<List<Measurement>> rounds = new ArrayList<>();
        double fastest = best.seconds();
        int idleRounds = 0;
        while (idleRounds < 2 && rounds.size() < MOST_ROUNDS) {
            rounds.add(repeat(process, best.plan(), round));
            double seconds = median(rounds.getLast()).seconds();
            idleRounds = seconds < (1 - LEAST_GAIN) * fastest ? 0 : idleRounds + 1;
            fastest = min(fastest, seconds);
        }
        return median(rounds.stream().skip(rounds.size() - 2).flatMap(List::stream).toList());
    }

    private static Measurement median(List<Measurement> runs)
    {
        return new Measurement(
                Quantiles.median().compute(runs.stream().map(Measurement::seconds).toList()),
                Quantiles.median().compute(runs.stream().map(Measurement::cpuSeconds).toList()),
                runs.getLast().answer());
    }

    /**
     * At least once.
     */
    private static List<Measurement> repeat(ProcessHandle process, Supplier<List<Double>> plan, Duration duration)
    {
        List<Measurement> runs = new ArrayList<>();
        long end = System.nanoTime() + duration.toNanos();
        do {
            double cpuBefore = cpuSeconds(process);
            long start = System.nanoTime();
            List<Double> answer = plan.get();
            runs.add(new Measurement((System.nanoTime() - start) / 1e9, cpuSeconds(process) - cpuBefore, answer));
        }
        while (System.nanoTime() < end);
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
