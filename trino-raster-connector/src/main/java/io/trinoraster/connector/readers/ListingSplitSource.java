package io.trinoraster.connector.readers;

import io.trino.spi.connector.ConnectorSplit;
import io.trino.spi.connector.ConnectorSplitSource;
import io.trino.spi.connector.DynamicFilterSnapshot;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;

import static io.trinoraster.functions.CoreCalls.call;
import static java.lang.Math.min;

/**
 * Finds its splits while the query runs, on a thread that may wait for storage and that a cancel interrupts.
 */
public abstract class ListingSplitSource
        implements ConnectorSplitSource
{
    private static final int MAX_BATCH_SPLITS = 32;

    private final Queue<ConnectorSplit> planned = new ArrayDeque<>();

    private volatile Thread lister;
    private volatile boolean finished;

    /**
     * The next splits, or none at the end. One thread calls it at a time.
     */
    protected abstract List<ConnectorSplit> planNext();

    @Override
    public CompletableFuture<List<ConnectorSplit>> getNextBatch(int maxSize, DynamicFilterSnapshot dynamicFilter)
    {
        // Not supplyAsync, whose wrapper would put a class's name before the message of an error
        CompletableFuture<List<ConnectorSplit>> batch = new CompletableFuture<>();
        Thread thread = Thread.ofVirtual()
                .name("raster-file-listing")
                .uncaughtExceptionHandler((_, failure) -> batch.completeExceptionally(failure))
                .unstarted(() -> batch.complete(call(() -> nextBatch(min(maxSize, MAX_BATCH_SPLITS)))));
        thread.setContextClassLoader(getClass().getClassLoader());
        lister = thread;
        thread.start();
        return batch;
    }

    private synchronized List<ConnectorSplit> nextBatch(int size)
    {
        List<ConnectorSplit> batch = new ArrayList<>();
        while (batch.size() < size && (!planned.isEmpty() || planned.addAll(planNext()))) {
            batch.add(planned.remove());
        }
        // Only an empty batch ends the listing: the engine may ask isFinished before it has taken this one
        finished = batch.isEmpty();
        return batch;
    }

    @Override
    public boolean isFinished()
    {
        return finished;
    }

    @Override
    public void close()
    {
        Thread thread = lister;
        if (thread != null) {
            thread.interrupt();
        }
    }
}
