package io.trinoraster.unity.delta;

import com.google.common.collect.ImmutableMap;
import io.delta.kernel.utils.CloseableIterator;
import io.trino.plugin.base.metrics.LongCount;
import io.trino.spi.connector.ConnectorSplit;
import io.trino.spi.connector.ConnectorSplitSource;
import io.trino.spi.connector.DynamicFilterSnapshot;
import io.trino.spi.metrics.Metrics;
import io.trino.spi.predicate.TupleDomain;
import io.trinoraster.unity.catalog.StorageScope;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

/**
 * Streams a table's log into splits.
 */
final class DeltaSplitSource
        implements ConnectorSplitSource
{
    private static final long DYNAMIC_FILTER_WAIT_MILLIS = 1000;

    private final StorageScope scope;
    private final TupleDomain<DeltaColumn> predicate;
    private final long maxSplitSize;
    private final CloseableIterator<DataFile> files;
    private final Queue<DeltaSplit> pending = new ArrayDeque<>();
    private final AtomicLong filesRead = new AtomicLong();
    private final AtomicLong filesSkipped = new AtomicLong();

    private volatile boolean finished;

    DeltaSplitSource(DeltaSnapshot snapshot, TupleDomain<DeltaColumn> predicate, Collection<DeltaColumn> filtered, long maxSplitSize)
    {
        this.scope = StorageScope.reading(snapshot.table());
        this.predicate = requireNonNull(predicate, "predicate is null");
        this.maxSplitSize = maxSplitSize;
        this.files = DeltaErrors.reading(scope.table(), () -> snapshot.files(filtered));
    }

    @Override
    public long getRequestedDynamicFilterWaitTimeoutMillis()
    {
        return DYNAMIC_FILTER_WAIT_MILLIS;
    }

    @Override
    public synchronized CompletableFuture<List<ConnectorSplit>> getNextBatch(int maxSize, DynamicFilterSnapshot dynamicFilter)
    {
        FileFilter filter = new FileFilter(predicate.intersect(dynamicFilter.currentPredicate().transformKeys(DeltaColumn.class::cast)));
        return completedFuture(DeltaErrors.reading(scope.table(), () -> {
            while (!finished && pending.size() < maxSize && files.hasNext()) {
                DataFile file = files.next();
                if (filter.mayMatch(file)) {
                    filesRead.incrementAndGet();
                    pending.addAll(file.splits(scope, maxSplitSize));
                }
                else {
                    filesSkipped.incrementAndGet();
                }
            }
            List<ConnectorSplit> batch = new ArrayList<>();
            while (batch.size() < maxSize && !pending.isEmpty()) {
                batch.add(pending.remove());
            }
            finished = finished || (pending.isEmpty() && !files.hasNext());
            return batch;
        }));
    }

    @Override
    public boolean isFinished()
    {
        return finished;
    }

    @Override
    public Metrics getMetrics()
    {
        return new Metrics(ImmutableMap.of("dataFilesRead", new LongCount(filesRead.get()), "dataFilesSkipped", new LongCount(filesSkipped.get())));
    }

    @Override
    public void close()
    {
        // Set outside the lock, so that a cancelled query stops a running batch
        finished = true;
        synchronized (this) {
            try {
                files.close();
            }
            catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
