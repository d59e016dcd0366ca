package io.trinoraster.testing.benchmark;

import io.trinoraster.testing.benchmark.Results.ColdStart;

import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Takes an engine through workloads. One that fails is noted, and the next gets a new process.
 */
final class Trial
{
    private final Engine engine;
    private final Meter meter;
    private final Results results;
    private final Runnable save;
    private boolean running;
    private double startSeconds;

    Trial(Engine engine, Meter meter, Results results, Runnable save)
    {
        this.engine = engine;
        this.meter = meter;
        this.results = results;
        this.save = save;
    }

    /**
     * Each workload's first three runs in a process of its own. The tables that it reads are made by an earlier one.
     */
    void measureCold(Contestant contestant, Set<Workload> workloads)
    {
        workloads.forEach(workload -> attempt(contestant.label() + " " + workload.label(), () -> {
            engine.prepare(workload);
            if (!engine.isFresh()) {
                start();
            }
            Measurement first = once(engine.prepare(workload));
            Measurement second = once(engine.prepare(workload));
            Measurement third = once(engine.prepare(workload));
            System.out.printf("%-10s %-12s started in %.1f s, then took %.3f, %.3f and %.3f s%n", contestant.label(), workload.label(), startSeconds, first.seconds(), second.seconds(), third.seconds());
            results.add(workload, contestant, new ColdStart(startSeconds, first, third));
            if (Meter.isLong(third)) {
                add(workload, contestant, Meter.faster(second, third));
            }
        }));
    }

    /**
     * One workload after another in the same process.
     */
    void measureWarm(Contestant contestant, Set<Workload> workloads, Function<Workload, Supplier<List<Double>>> prepare)
    {
        workloads.stream().filter(workload -> results.warm(workload, contestant).isEmpty()).forEach(workload -> attempt(
                contestant.label() + " " + workload.label(),
                () -> add(workload, contestant, meter.warm(() -> once(prepare.apply(workload)), contestant.longRuns()))));
    }

    void attempt(String name, Runnable work)
    {
        try {
            if (!running) {
                start();
            }
            work.run();
        }
        catch (RuntimeException e) {
            running = false;
            System.out.printf("%s FAILED: %s%n", name, e);
            results.addFailure(name);
        }
        save.run();
    }

    private void start()
    {
        engine.close();
        long start = System.nanoTime();
        engine.start();
        startSeconds = (System.nanoTime() - start) / 1e9;
        running = true;
    }

    private Measurement once(Supplier<List<Double>> run)
    {
        return meter.once(engine.process(), run);
    }

    private void add(Workload workload, Contestant contestant, Measurement warm)
    {
        String traffic = warm.requests() == 0 ? "" : "%s requests %.1f MB  ".formatted(warm.requests(), warm.bytes() / 1e6);
        System.out.printf("%-10s %-12s %8.3f s %8.2f CPU s  %s%s%n", contestant.label(), workload.label(), warm.seconds(), warm.cpuSeconds(), traffic, warm.answer());
        results.add(workload, contestant, warm);
    }
}
