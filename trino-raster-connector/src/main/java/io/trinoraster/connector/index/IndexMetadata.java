package io.trinoraster.connector.index;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import io.airlift.slice.Slice;
import io.airlift.units.DataSize;
import io.trino.plugin.base.classloader.ClassLoaderSafeConnectorMetadata;
import io.trino.plugin.iceberg.IcebergColumnHandle;
import io.trino.plugin.iceberg.IcebergPartitioningHandle;
import io.trino.plugin.iceberg.IcebergTableHandle;
import io.trino.plugin.iceberg.procedure.IcebergOptimizeHandle;
import io.trino.plugin.iceberg.procedure.IcebergTableExecuteHandle;
import io.trino.plugin.iceberg.util.DataFileWithDeleteFiles;
import io.trino.spi.connector.BeginTableExecuteResult;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ConnectorAccessControl;
import io.trino.spi.connector.ConnectorMetadata;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableCredentials;
import io.trino.spi.connector.ConnectorTableExecuteHandle;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.ConnectorTableLayout;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.connector.ConnectorWritableTableHandle;
import io.trino.spi.connector.RetryMode;
import io.trinoraster.connector.changes.ReplacedFiles;
import io.trinoraster.connector.index.ClusteringHandle.Procedure;
import io.trinoraster.connector.index.FileSize.Totals;
import io.trinoraster.connector.internals.IcebergInternals;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.SortOrder;
import org.apache.iceberg.Table;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static com.google.common.collect.Streams.mapWithIndex;
import static java.util.Locale.ENGLISH;
import static java.util.Objects.requireNonNull;
import static org.apache.iceberg.TableProperties.WRITE_TARGET_FILE_SIZE_BYTES;

/**
 * Runs {@code create_spatial_index}, and {@code optimize} on a table that has an index, as Iceberg's {@code optimize} with a clustered layout.
 */
final class IndexMetadata
        extends ClassLoaderSafeConnectorMetadata
{
    private static final Map<String, Object> OPTIMIZE_ALL_SIZES = ImmutableMap.of("file_size_threshold", DataSize.ofBytes(Long.MAX_VALUE));

    private final ConnectorTransactionHandle transaction;
    private final IcebergInternals internals;
    private final KeySampler sampler;

    // A transaction writes with one statement only
    private RangePartitioning layout;

    IndexMetadata(ConnectorMetadata stored, ConnectorTransactionHandle transaction, IcebergInternals internals, KeySampler sampler)
    {
        super(stored, IndexMetadata.class.getClassLoader());
        this.transaction = requireNonNull(transaction, "transaction is null");
        this.internals = requireNonNull(internals, "internals is null");
        this.sampler = requireNonNull(sampler, "sampler is null");
    }

    @Override
    public Optional<ConnectorTableExecuteHandle> getTableHandleForExecute(
            ConnectorSession session,
            ConnectorAccessControl accessControl,
            ConnectorTableHandle table,
            String procedureName,
            Map<String, Object> arguments,
            RetryMode retryMode)
    {
        if (procedureName.equals(Procedure.CREATE_SPATIAL_INDEX.name())) {
            // Trino's file-based rules allow every table procedure, so they could not deny this one otherwise
            accessControl.checkCanInsertIntoTable(null, getTableName(session, table), Optional.empty());
            accessControl.checkCanDeleteFromTable(null, getTableName(session, table), Optional.empty());
            SpatialIndex index = SpatialIndex.fromArguments(arguments, columnsOf(session, table));
            return super.getTableHandleForExecute(session, accessControl, table, Procedure.OPTIMIZE.name(), OPTIMIZE_ALL_SIZES, retryMode)
                    .map(optimize -> clustered(session, table, optimize, Procedure.CREATE_SPATIAL_INDEX, index));
        }
        Optional<ConnectorTableExecuteHandle> execute = super.getTableHandleForExecute(session, accessControl, table, procedureName, arguments, retryMode);
        if (!procedureName.equals(Procedure.OPTIMIZE.name())) {
            return execute;
        }
        return SpatialIndex.fromProperties(((IcebergTableHandle) table).getStorageProperties(), columnsOf(session, table))
                .map(index -> clustered(session, table, execute.orElseThrow(), Procedure.OPTIMIZE, index))
                .or(() -> execute);
    }

    private ConnectorTableExecuteHandle clustered(ConnectorSession session, ConnectorTableHandle table, ConnectorTableExecuteHandle handle, Procedure procedure, SpatialIndex index)
    {
        IcebergTableExecuteHandle optimize = (IcebergTableExecuteHandle) handle;
        IcebergOptimizeHandle settings = (IcebergOptimizeHandle) optimize.procedureHandle();
        Table icebergTable = load(session, optimize);
        FileSize fileSize = FileSize.choose(index, settings.tableStorageProperties(), Totals.of(icebergTable));

        Map<String, String> writerProperties = new HashMap<>(procedure == Procedure.OPTIMIZE ? settings.tableStorageProperties() : index.addTo(settings.tableStorageProperties(), icebergTable.schema()));
        writerProperties.put(WRITE_TARGET_FILE_SIZE_BYTES, String.valueOf(fileSize.maxBytes()));
        IcebergOptimizeHandle inGivenOrder = new IcebergOptimizeHandle(
                settings.snapshotId(),
                settings.schemaAsJson(),
                settings.partitionSpecAsJson(),
                settings.partitionColumns(),
                ImmutableList.of(),
                SortOrder.unsorted().orderId(),
                settings.fileFormat(),
                writerProperties,
                settings.maxScannedFileSize());

        List<IcebergColumnHandle> columns = columnsOf(session, table);
        Optional<ConnectorTableLayout> partitionLayout = super.getLayoutForTableExecute(session, optimize);
        List<IcebergColumnHandle> partitionSources = partitionLayout.stream()
                .flatMap(partitions -> partitions.getPartitionColumns().stream())
                .map(name -> Iterables.find(columns, column -> column.getName().equalsIgnoreCase(name)))
                .collect(toImmutableList());
        IcebergPartitioningHandle partitioning = partitionLayout
                .flatMap(ConnectorTableLayout::getPartitioning)
                .map(IcebergPartitioningHandle.class::cast)
                .orElseGet(() -> new IcebergPartitioningHandle(false, ImmutableList.of(), ImmutableList.of()));

        return new ClusteringHandle(
                new IcebergTableExecuteHandle(optimize.schemaTableName(), optimize.procedureId(), inGivenOrder, optimize.tableLocation()),
                procedure,
                index,
                fileSize,
                new ClusteringColumns(partitioning, partitionSources, Iterables.find(columns, column -> column.getId() == index.fieldId())),
                KeyRanges.WHOLE_PARTITIONS);
    }

    @Override
    public Set<ColumnHandle> getColumnHandlesForTableExecute(ConnectorSession session, ConnectorTableHandle table, ConnectorTableExecuteHandle execute)
    {
        return super.getColumnHandlesForTableExecute(session, table, execute instanceof ClusteringHandle clustering ? clustering.optimize() : execute);
    }

    @Override
    public Optional<ConnectorTableCredentials> getTableCredentials(ConnectorSession session, ConnectorWritableTableHandle table)
    {
        return super.getTableCredentials(session, table instanceof ClusteringHandle clustering ? clustering.optimize() : table);
    }

    @Override
    public Optional<ConnectorTableLayout> getLayoutForTableExecute(ConnectorSession session, ConnectorTableExecuteHandle execute)
    {
        if (!(execute instanceof ClusteringHandle clustering)) {
            return super.getLayoutForTableExecute(session, execute);
        }
        layout = new RangePartitioning(clustering.columns(), clustering.ranges());
        List<String> names = clustering.columns().all().stream().map(column -> column.getName().toLowerCase(ENGLISH)).collect(toImmutableList());
        return Optional.of(new ConnectorTableLayout(layout, names, false));
    }

    @Override
    public BeginTableExecuteResult<ConnectorTableExecuteHandle, ConnectorTableHandle> beginTableExecute(ConnectorSession session, ConnectorTableExecuteHandle execute, ConnectorTableHandle table)
    {
        if (!(execute instanceof ClusteringHandle clustering)) {
            return super.beginTableExecute(session, execute, table);
        }
        IcebergTableHandle source = (IcebergTableHandle) super.beginTableExecute(session, clustering.optimize(), table).getSourceHandle();
        if (clustering.procedure() == Procedure.CREATE_SPATIAL_INDEX) {
            source = EveryFileSplitManager.everyFileOf(source);
        }
        double rowsPerFile = clustering.fileSize().expectedRows(Totals.of(load(session, clustering.optimize())));
        layout.use(sampler.chooseRanges(session, source, getTableCredentials(session, table), clustering.columns(), rowsPerFile));
        return new BeginTableExecuteResult<>(
                new ClusteringHandle(clustering.optimize(), clustering.procedure(), clustering.index(), clustering.fileSize(), clustering.columns(), layout.ranges()),
                source);
    }

    @Override
    public Map<String, Long> finishTableExecute(ConnectorSession session, ConnectorTableExecuteHandle execute, Collection<Slice> fragments, List<Object> scanned)
    {
        if (!(execute instanceof ClusteringHandle clustering)) {
            return super.finishTableExecute(session, execute, fragments, scanned);
        }
        if (clustering.procedure() == Procedure.OPTIMIZE) {
            return super.finishTableExecute(session, clustering.optimize(), fragments, scanned);
        }
        Table table = load(session, clustering.optimize());
        if (scanned.isEmpty()) {
            // Iceberg commits nothing then, and the index is to hold for later files
            clustering.index().storeIn(table);
            return super.finishTableExecute(session, clustering.optimize(), fragments, scanned);
        }
        ReplacedFiles replaced = ReplacedFiles.find(table, clustering.settings().snapshotId().orElseThrow(), scanned.stream().map(String.class::cast).collect(toImmutableSet()));
        clustering.index().storeIn(internals.pendingWrite(transaction, session).table());
        // Iceberg pools the delete files, so it does not matter which data file brings them
        List<DeleteFile> deletes = ImmutableList.copyOf(replaced.deleteFiles());
        List<Object> files = Streams.<DataFile, Object>mapWithIndex(replaced.dataFiles().stream(), (file, number) -> new DataFileWithDeleteFiles(file, number == 0 ? deletes : ImmutableList.of()))
                .collect(toImmutableList());
        return super.finishTableExecute(session, clustering.optimize(), fragments, files);
    }

    private List<IcebergColumnHandle> columnsOf(ConnectorSession session, ConnectorTableHandle table)
    {
        return getColumnHandles(session, table).values().stream().map(IcebergColumnHandle.class::cast).collect(toImmutableList());
    }

    private Table load(ConnectorSession session, IcebergTableExecuteHandle optimize)
    {
        return internals.catalog(transaction, session).loadTable(session, optimize.schemaTableName());
    }
}
