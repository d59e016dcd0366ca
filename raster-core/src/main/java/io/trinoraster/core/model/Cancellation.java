package io.trinoraster.core.model;

import java.util.concurrent.locks.Lock;
import java.util.function.BooleanSupplier;

import static io.trinoraster.core.model.RasterException.Kind.CANCELLED;
import static java.util.Objects.requireNonNull;

public final class Cancellation
{
    private static volatile BooleanSupplier abandoned = () -> false;

    private Cancellation() {}

    /**
     * For an engine that does not interrupt every thread whose work it gives up. The test runs on that thread, and often.
     */
    public static void alsoWhen(BooleanSupplier test)
    {
        abandoned = requireNonNull(test, "test is null");
    }

    /**
     * Call from long loops. A cancel reaches a running function only in this way.
     */
    public static void poll()
    {
        if (Thread.currentThread().isInterrupted() || abandoned.getAsBoolean()) {
            throw cancelled();
        }
    }

    /**
     * Waits for a lock until the query is cancelled.
     */
    public static void lock(Lock lock)
    {
        try {
            lock.lockInterruptibly();
        }
        catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw cancelled();
        }
    }

    public static RasterException cancelled()
    {
        return new RasterException(CANCELLED, "The raster operation was cancelled");
    }
}
