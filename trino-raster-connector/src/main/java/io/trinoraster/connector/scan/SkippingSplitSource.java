package io.trinoraster.connector.scan;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import io.trino.plugin.base.classloader.ClassLoaderSafeConnectorSplitSource;
import io.trino.plugin.base.metrics.LongCount;
import io.trino.plugin.iceberg.IcebergSplit;
import io.trino.spi.connector.ConnectorSplit;
import io.trino.spi.connector.ConnectorSplitSource;
import io.trino.spi.connector.DynamicFilterSnapshot;
import io.trino.spi.metrics.Metric;
import io.trino.spi.metrics.Metrics;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static java.util.Objects.requireNonNull;

/**
 * Drops the splits of the given files, and counts the files read and skipped for {@code EXPLAIN ANALYZE VERBOSE}.
 */
final class SkippingSplitSource
        extends ClassLoaderSafeConnectorSplitSource
{
    private final Set<String> skippedFiles;
    private final Optional<Long> totalFiles;
    private final AtomicLong readFiles = new AtomicLong();
    // A file's splits come in a row
    private volatile String currentFile;

    SkippingSplitSource(ConnectorSplitSource delegate, Set<String> skippedFiles, Optional<Long> totalFiles)
    {
        super(delegate, SkippingSplitSource.class.getClassLoader());
        this.skippedFiles = ImmutableSet.copyOf(skippedFiles);
        this.totalFiles = requireNonNull(totalFiles, "totalFiles is null");
    }

    @Override
    public CompletableFuture<List<ConnectorSplit>> getNextBatch(int maxSize, DynamicFilterSnapshot dynamicFilter)
    {
        return super.getNextBatch(maxSize, dynamicFilter).thenApply(splits -> splits.stream().filter(this::keep).collect(toImmutableList()));
    }

    private boolean keep(ConnectorSplit split)
    {
        String file = ((IcebergSplit) split).path();
        if (skippedFiles.contains(file)) {
            return false;
        }
        if (!file.equals(currentFile)) {
            currentFile = file;
            readFiles.incrementAndGet();
        }
        return true;
    }

    @Override
    public Metrics getMetrics()
    {
        long read = readFiles.get();
        ImmutableMap.Builder<String, Metric<?>> metrics = ImmutableMap.<String, Metric<?>>builder().put("dataFilesRead", new LongCount(read));
        totalFiles.ifPresent(total -> metrics.put("dataFilesSkipped", new LongCount(total - read)));
        return super.getMetrics().mergeWith(new Metrics(metrics.buildOrThrow()));
    }
}
