package io.trinoraster.testing.benchmark;

import java.util.List;
import java.util.function.Supplier;

/**
 * A running engine. Only one is alive at a time, so each has all cores.
 */
interface Engine
        extends AutoCloseable
{
    /**
     * Does what a workload needs but is not timed for, and gives the ways to do it, of which the fastest counts.
     */
    List<Supplier<List<Double>>> plans(Workload workload);

    /**
     * The process whose CPU time, with its descendants', is the engine's.
     */
    ProcessHandle process();

    @Override
    void close();
}
