package io.trinoraster.connector.index;

import com.google.common.collect.ImmutableList;
import io.airlift.units.DataSize;
import io.trino.plugin.base.classloader.ClassLoaderSafeConnectorSplitSource;
import io.trino.plugin.iceberg.IcebergSplit;
import io.trino.plugin.iceberg.IcebergTableHandle;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorSplit;
import io.trino.spi.connector.ConnectorSplitManager;
import io.trino.spi.connector.ConnectorSplitSource;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.connector.Constraint;
import io.trino.spi.connector.DynamicFilterSnapshot;
import io.trino.spi.function.table.ConnectorTableFunctionHandle;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Records the files of a scan that replaces all it reads. Iceberg's own recording leaves out a partition's only clean file.
 */
record EveryFileSplitManager(ConnectorSplitManager delegate)
        implements ConnectorSplitManager
{
    private static final DataSize ANY_SIZE = DataSize.ofBytes(Long.MAX_VALUE);

    /**
     * Marks a scan by a size threshold on a handle that does not record, which Iceberg never gives one.
     */
    static IcebergTableHandle everyFileOf(IcebergTableHandle table)
    {
        return table.forOptimize(false, ANY_SIZE);
    }

    @Override
    public ConnectorSplitSource getSplits(ConnectorTransactionHandle transaction, ConnectorSession session, ConnectorTableHandle table, Set<ColumnHandle> dynamicFilterColumns, Constraint constraint)
    {
        ConnectorSplitSource splits = delegate.getSplits(transaction, session, table, dynamicFilterColumns, constraint);
        IcebergTableHandle handle = (IcebergTableHandle) table;
        if (handle.isRecordScannedFiles() || handle.getMaxScannedFileSize().isEmpty()) {
            return splits;
        }
        return new RecordingSplitSource(splits);
    }

    @Override
    public ConnectorSplitSource getSplits(ConnectorTransactionHandle transaction, ConnectorSession session, ConnectorTableFunctionHandle function)
    {
        return delegate.getSplits(transaction, session, function);
    }

    private static final class RecordingSplitSource
            extends ClassLoaderSafeConnectorSplitSource
    {
        private final Set<String> paths = ConcurrentHashMap.newKeySet();
        private volatile boolean batchPending;

        RecordingSplitSource(ConnectorSplitSource delegate)
        {
            super(delegate, RecordingSplitSource.class.getClassLoader());
        }

        @Override
        public CompletableFuture<List<ConnectorSplit>> getNextBatch(int maxSize, DynamicFilterSnapshot dynamicFilter)
        {
            batchPending = true;
            return super.getNextBatch(maxSize, dynamicFilter).thenApply(splits -> {
                splits.forEach(split -> paths.add(((IcebergSplit) split).path()));
                batchPending = false;
                return splits;
            });
        }

        // Iceberg's source is finished a moment before its last batch arrives here
        @Override
        public boolean isFinished()
        {
            return super.isFinished() && !batchPending;
        }

        @Override
        public Optional<List<Object>> getTableExecuteSplitsInfo()
        {
            return Optional.of(ImmutableList.copyOf(paths));
        }
    }
}
