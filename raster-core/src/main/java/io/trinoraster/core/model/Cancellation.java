package io.trinoraster.core.model;

import static io.trinoraster.core.model.RasterException.Kind.CANCELLED;

public final class Cancellation
{
    private Cancellation() {}

    /**
     * Call from long loops. A cancel reaches a running function only as its thread's interrupt flag.
     */
    public static void poll()
    {
        if (Thread.currentThread().isInterrupted()) {
            throw cancelled();
        }
    }

    public static RasterException cancelled()
    {
        return new RasterException(CANCELLED, "The raster operation was cancelled");
    }
}
