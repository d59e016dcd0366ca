package io.trinoraster.testing.benchmark;

import io.trinoraster.local.server.ChildProcess;

import java.util.List;
import java.util.function.Supplier;

import static java.util.concurrent.TimeUnit.SECONDS;

/**
 * Only one engine is alive at a time, so each has all cores.
 */
interface Engine
        extends AutoCloseable
{
    /**
     * Returns once a new process has said that it is ready.
     */
    void start();

    /**
     * Whether the process has been given no work since it started.
     */
    boolean isFresh();

    /**
     * Does what one run of a workload needs but is not timed for, and gives that run.
     */
    Supplier<List<Double>> prepare(Workload workload);

    /**
     * The process whose CPU time, with its descendants', is the engine's.
     */
    ProcessHandle process();

    /**
     * Ends the process, if there is one. Its tables stay for the next.
     */
    @Override
    void close();

    /**
     * Ends a process and its descendants. The wait for those is bounded, since an orphan that nobody reaps looks alive.
     */
    static void kill(ChildProcess process)
    {
        List<ProcessHandle> descendants = process.handle().descendants().toList();
        descendants.forEach(ProcessHandle::destroyForcibly);
        process.close();
        descendants.forEach(descendant -> descendant.onExit().completeOnTimeout(descendant, 2, SECONDS).join());
    }
}
