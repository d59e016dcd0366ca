package io.trinoraster.connector.scan;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Streams;
import io.trino.plugin.iceberg.IcebergColumnHandle;
import io.trino.plugin.iceberg.IcebergTableHandle;
import io.trino.spi.NodeManager;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorSplitManager;
import io.trino.spi.connector.ConnectorSplitSource;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.connector.Constraint;
import io.trino.spi.function.table.ConnectorTableFunctionHandle;
import io.trino.spi.predicate.TupleDomain;
import io.trinoraster.connector.geometry.GeometryBounds;
import io.trinoraster.connector.internals.IcebergInternals;
import io.trinoraster.connector.planning.FilterPushdown;
import io.trinoraster.pushdown.SearchWindow;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.util.SnapshotUtil;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static com.google.common.collect.ImmutableMap.toImmutableMap;
import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static io.trino.plugin.iceberg.IcebergSessionProperties.getSplitSize;
import static io.trinoraster.connector.scan.StoredDynamicFilter.withoutRasters;
import static java.lang.Math.max;
import static java.util.function.Predicate.not;
import static org.apache.iceberg.SnapshotSummary.TOTAL_DATA_FILES_PROP;

public record RasterSplitManager(ConnectorSplitManager delegate, IcebergInternals internals, NodeManager nodes)
        implements ConnectorSplitManager
{
    // What clients ask for as a preview
    private static final long SMALL_LIMIT = 1000;

    @Override
    public ConnectorSplitSource getSplits(ConnectorTransactionHandle transaction, ConnectorSession session, ConnectorTableHandle table, Set<ColumnHandle> dynamicFilterColumns, Constraint constraint)
    {
        ConnectorSplitSource splits = withoutRasters(splitsAfterSkipping(transaction, session, table, withoutRasters(dynamicFilterColumns), constraint));
        if (getSplitSize(session).isPresent()) {
            return splits;
        }
        // Under a small limit, every split that starts reads rows that may not be wanted
        if (((IcebergTableHandle) table).getLimit().orElse(Long.MAX_VALUE) <= SMALL_LIMIT) {
            return MergingSplitSource.intoFew(splits);
        }
        // The workers are taken to have as many cores as the coordinator
        return MergingSplitSource.forCores(splits, max(1, nodes.getWorkerNodes().size()) * Runtime.getRuntime().availableProcessors());
    }

    private ConnectorSplitSource splitsAfterSkipping(ConnectorTransactionHandle transaction, ConnectorSession session, ConnectorTableHandle table, Set<ColumnHandle> dynamicFilterColumns, Constraint constraint)
    {
        IcebergTableHandle stored = (IcebergTableHandle) table;
        Constraint storedConstraint = FilterPushdown.storedConstraint(constraint, TupleDomain.all());
        Map<ColumnHandle, SearchWindow> windows = FilterPushdown.searchWindows(stored, constraint);
        if (windows.isEmpty() || stored.getSnapshotId().isEmpty()) {
            return delegate.getSplits(transaction, session, stored, dynamicFilterColumns, storedConstraint);
        }
        Table icebergTable = internals.catalog(transaction, session).loadTable(session, stored.getSchemaTableName());
        long snapshotId = stored.getSnapshotId().orElseThrow();
        Set<String> skippedFiles = filesOutside(windows, icebergTable, snapshotId);
        Optional<Long> totalFiles = Optional.ofNullable(icebergTable.snapshot(snapshotId).summary())
                .map(summary -> summary.get(TOTAL_DATA_FILES_PROP))
                .map(Long::parseLong);
        return new SkippingSplitSource(delegate.getSplits(transaction, session, stored, dynamicFilterColumns, storedConstraint), skippedFiles, totalFiles);
    }

    @Override
    public ConnectorSplitSource getSplits(ConnectorTransactionHandle transaction, ConnectorSession session, ConnectorTableFunctionHandle function)
    {
        return delegate.getSplits(transaction, session, function);
    }

    /**
     * The files whose geometry bounds miss a window. Iceberg itself skips by a raster's bounds, which are ordinary doubles.
     */
    private static Set<String> filesOutside(Map<ColumnHandle, SearchWindow> allWindows, Table table, long snapshotId)
    {
        Schema schema = SnapshotUtil.schemaFor(table, snapshotId);
        Map<Integer, SearchWindow> windows = allWindows.entrySet().stream()
                .filter(window -> window.getKey() instanceof IcebergColumnHandle)
                .collect(toImmutableMap(window -> ((IcebergColumnHandle) window.getKey()).getId(), Map.Entry::getValue));
        if (windows.isEmpty()) {
            return ImmutableSet.of();
        }
        List<String> names = windows.keySet().stream().map(schema::findColumnName).collect(toImmutableList());
        try (CloseableIterable<FileScanTask> tasks = table.newScan().useSnapshot(snapshotId).includeColumnStats(names).planFiles()) {
            return Streams.stream(tasks)
                    .map(FileScanTask::file)
                    .filter(file -> windows.entrySet().stream().anyMatch(window -> GeometryBounds.read(file, window.getKey()).filter(not(window.getValue()::admits)).isPresent()))
                    .map(DataFile::location)
                    .collect(toImmutableSet());
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
