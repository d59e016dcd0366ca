package io.trinoraster.testing.benchmark;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

import static java.lang.Math.min;
import static java.util.Comparator.comparingDouble;

/**
 * Times runs, and decides how often to repeat them.
 *
 * @param round zero for a single run of each workload
 */
record Meter(DistantStore store, Duration round)
{
    private static final int MOST_ROUNDS = 7;
    private static final double LEAST_GAIN = 0.02;
    private static final double LONG_RUN_SECONDS = 8;

    Measurement once(ProcessHandle process, Supplier<List<Double>> run)
    {
        long requests = store.requests();
        long bytes = store.bytes();
        double cpuSeconds = cpuSeconds(process);
        long start = System.nanoTime();
        List<Double> answer = run.get();
        return new Measurement((System.nanoTime() - start) / 1e9, cpuSeconds(process) - cpuSeconds, store.requests() - requests, store.bytes() - bytes, answer);
    }

    /**
     * Whether a run is so long that an engine is warm after one.
     */
    static boolean isLong(Measurement run)
    {
        return run.seconds() >= LONG_RUN_SECONDS;
    }

    static Measurement faster(Measurement first, Measurement second)
    {
        return Stream.of(first, second).min(comparingDouble(Measurement::seconds)).orElseThrow();
    }

    /**
     * A JVM gets faster for hundreds of short queries, so rounds go on until two in a row have not beaten those before them,
     * and the figures are the medians of the last two.
     *
     * @param longRuns how many runs to make instead if they are long, of which the faster of the last two counts
     */
    Measurement warm(Supplier<Measurement> run, int longRuns)
    {
        if (round.isZero()) {
            return run.get();
        }
        List<List<Measurement>> rounds = new ArrayList<>();
        double fastest = Double.POSITIVE_INFINITY;
        int idleRounds = 0;
        while (true) {
            rounds.add(repeat(run));
            Measurement latest = Measurement.median(rounds.getLast());
            if (rounds.size() >= longRuns && isLong(latest)) {
                return faster(latest, Measurement.median(rounds.get(rounds.size() - 2)));
            }
            idleRounds = latest.seconds() < (1 - LEAST_GAIN) * fastest ? 0 : idleRounds + 1;
            fastest = min(fastest, latest.seconds());
            if (idleRounds == 2 || rounds.size() == MOST_ROUNDS) {
                return Measurement.median(rounds.stream().skip(rounds.size() - 2).flatMap(List::stream).toList());
            }
        }
    }

    private List<Measurement> repeat(Supplier<Measurement> run)
    {
        List<Measurement> runs = new ArrayList<>();
        long end = System.nanoTime() + round.toNanos();
        do {
            runs.add(run.get());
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
}
