package io.trinoraster.map.trino;

import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;

/**
 * Statements that run beside those of a request. Closing it cancels them if they have not ended.
 */
public final class SideJob<T>
        implements AutoCloseable
{
    private final Job job = new Job();
    private final CompletableFuture<T> result = new CompletableFuture<>();

    public interface Work<T>
    {
        T run(Job job)
                throws SQLException;
    }

    private SideJob() {}

    public static <T> SideJob<T> start(Work<T> work)
    {
        SideJob<T> side = new SideJob<>();
        Thread.startVirtualThread(() -> {
            try {
                side.result.complete(work.run(side.job));
            }
            catch (Throwable e) {
                side.result.completeExceptionally(e);
            }
        });
        return side;
    }

    /**
     * Fails as the work does, or as soon as the waiting job is cancelled.
     */
    public T await(Job waiting)
            throws SQLException
    {
        waiting.waitFor(result);
        if (result.state() == Future.State.SUCCESS) {
            return result.resultNow();
        }
        switch (result.exceptionNow()) {
            case SQLException failure -> throw failure;
            case RuntimeException failure -> throw failure;
            case Throwable failure -> throw new IllegalStateException(failure);
        }
    }

    @Override
    public void close()
    {
        if (!result.isDone()) {
            job.cancel();
        }
    }
}
