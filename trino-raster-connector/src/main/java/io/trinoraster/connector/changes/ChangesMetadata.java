package io.trinoraster.connector.changes;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import io.airlift.slice.Slice;
import io.trino.plugin.base.classloader.ClassLoaderSafeConnectorMetadata;
import io.trino.plugin.iceberg.IcebergColumnHandle;
import io.trino.plugin.iceberg.IcebergMergeTableHandle;
import io.trino.plugin.iceberg.IcebergPartitioningHandle;
import io.trino.plugin.iceberg.IcebergTableHandle;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ColumnMetadata;
import io.trino.spi.connector.ColumnSchema;
import io.trino.spi.connector.ConnectorMergeTableHandle;
import io.trino.spi.connector.ConnectorMetadata;
import io.trino.spi.connector.ConnectorOutputTableHandle;
import io.trino.spi.connector.ConnectorPartitioningHandle;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.ConnectorTableLayout;
import io.trino.spi.connector.ConnectorTableMetadata;
import io.trino.spi.connector.ConnectorTableSchema;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.connector.RetryMode;
import io.trino.spi.connector.SaveMode;
import io.trino.spi.statistics.ComputedStatistics;
import io.trinoraster.connector.internals.IcebergInternals;
import org.apache.iceberg.Table;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

import static io.trino.plugin.iceberg.IcebergTableProperties.EXTRA_PROPERTIES_PROPERTY;
import static io.trino.spi.connector.RetryMode.NO_RETRIES;
import static java.util.Objects.requireNonNull;

final class ChangesMetadata
        extends ClassLoaderSafeConnectorMetadata
{
    private static final ConnectorPartitioningHandle BY_FILE = new IcebergPartitioningHandle(true, ImmutableList.of(), ImmutableList.of());

    private final ConnectorTransactionHandle transaction;
    private final IcebergInternals internals;

    // A transaction writes with one statement only
    private RowChange change;

    ChangesMetadata(ConnectorMetadata stored, ConnectorTransactionHandle transaction, IcebergInternals internals)
    {
        super(stored, ChangesMetadata.class.getClassLoader());
        this.transaction = requireNonNull(transaction, "transaction is null");
        this.internals = requireNonNull(internals, "internals is null");
    }

    @Override
    public ConnectorTableSchema getTableSchema(ConnectorSession session, ConnectorTableHandle table)
    {
        ConnectorTableSchema schema = super.getTableSchema(session, table);
        ImmutableList.Builder<ColumnSchema> columns = ImmutableList.<ColumnSchema>builder().addAll(schema.getColumns());
        LineageColumns.of((IcebergTableHandle) table, Lists.transform(schema.getColumns(), ColumnSchema::getName))
                .forEach(column -> columns.add(getColumnMetadata(session, table, column).getColumnSchema()));
        return new ConnectorTableSchema(schema.getTable(), columns.build(), schema.getCheckConstraints());
    }

    @Override
    public ConnectorTableMetadata getTableMetadata(ConnectorSession session, ConnectorTableHandle table)
    {
        ConnectorTableMetadata metadata = super.getTableMetadata(session, table);
        IcebergTableHandle handle = (IcebergTableHandle) table;
        ImmutableList.Builder<ColumnMetadata> columns = ImmutableList.<ColumnMetadata>builder().addAll(metadata.getColumns());
        LineageColumns.of(handle, Lists.transform(metadata.getColumns(), ColumnMetadata::getName))
                .forEach(column -> columns.add(getColumnMetadata(session, table, column)));
        Map<String, Object> properties = new HashMap<>(metadata.getProperties());
        RowChangeModes.commonMode(handle.getStorageProperties()).ifPresent(mode -> properties.put(RowChangeModes.NAME, mode));
        return new ConnectorTableMetadata(metadata.getTable(), columns.build(), properties, metadata.getComment(), metadata.getCheckConstraints());
    }

    @Override
    public Map<String, ColumnHandle> getColumnHandles(ConnectorSession session, ConnectorTableHandle table)
    {
        Map<String, ColumnHandle> stored = super.getColumnHandles(session, table);
        ImmutableMap.Builder<String, ColumnHandle> columns = ImmutableMap.<String, ColumnHandle>builder().putAll(stored);
        LineageColumns.of((IcebergTableHandle) table, stored.keySet()).forEach(column -> columns.put(column.getName(), column));
        return columns.buildOrThrow();
    }

    @Override
    public void createTable(ConnectorSession session, ConnectorTableMetadata table, SaveMode saveMode)
    {
        ConnectorOutputTableHandle output = beginCreateTable(session, table, getNewTableLayout(session, table), NO_RETRIES, saveMode == SaveMode.REPLACE);
        finishCreateTable(session, output, ImmutableList.of(), ImmutableList.of());
    }

    @Override
    public ConnectorOutputTableHandle beginCreateTable(ConnectorSession session, ConnectorTableMetadata table, Optional<ConnectorTableLayout> layout, RetryMode retryMode, boolean replace)
    {
        ConnectorOutputTableHandle output = super.beginCreateTable(session, table, layout, retryMode, replace);
        Optional<String> mode = Optional.ofNullable((String) table.getProperties().get(RowChangeModes.NAME));
        // Iceberg carries the properties of a replaced table over
        if (mode.isPresent() || replace) {
            RowChangeModes.store(internals.pendingWrite(transaction, session).table(), mode, extraProperties(Optional.ofNullable(table.getProperties().get(EXTRA_PROPERTIES_PROPERTY))));
        }
        return output;
    }

    @Override
    public void setTableProperties(ConnectorSession session, ConnectorTableHandle table, Map<String, Optional<Object>> properties)
    {
        Map<String, Optional<Object>> others = Maps.filterKeys(properties, name -> !name.equals(RowChangeModes.NAME));
        if (!others.isEmpty()) {
            super.setTableProperties(session, table, others);
        }
        if (properties.containsKey(RowChangeModes.NAME)) {
            RowChangeModes.store(
                    load(session, table),
                    properties.get(RowChangeModes.NAME).map(String.class::cast),
                    extraProperties(properties.getOrDefault(EXTRA_PROPERTIES_PROPERTY, Optional.empty())));
        }
    }

    private static Map<?, ?> extraProperties(Optional<Object> value)
    {
        return (Map<?, ?>) value.orElse(ImmutableMap.of());
    }

    @Override
    public ColumnHandle getMergeRowIdColumnHandle(ConnectorSession session, ConnectorTableHandle table)
    {
        change = RowChange.beingAnalyzed();
        IcebergColumnHandle rowId = (IcebergColumnHandle) super.getMergeRowIdColumnHandle(session, table);
        return isCopyOnWrite(table) ? SourceFileTagger.tagged(rowId) : rowId;
    }

    /**
     * All changes to one file must meet in one sink. Iceberg asks for that only where a table has partitions.
     */
    @Override
    public Optional<ConnectorPartitioningHandle> getUpdateLayout(ConnectorSession session, ConnectorTableHandle table)
    {
        return super.getUpdateLayout(session, table).or(() -> Optional.of(BY_FILE).filter(_ -> isCopyOnWrite(table)));
    }

    @Override
    public ConnectorMergeTableHandle beginMerge(ConnectorSession session, ConnectorTableHandle table, Map<Integer, Collection<ColumnHandle>> updatedColumns, RetryMode retryMode)
    {
        ConnectorMergeTableHandle merge = super.beginMerge(session, table, updatedColumns, retryMode);
        return isCopyOnWrite(table) ? new CopyOnWriteHandle((IcebergMergeTableHandle) merge) : merge;
    }

    @Override
    public void finishMerge(ConnectorSession session, ConnectorMergeTableHandle merge, List<ConnectorTableHandle> sources, Collection<Slice> fragments, Collection<ComputedStatistics> statistics)
    {
        if (merge instanceof CopyOnWriteHandle handle) {
            CopyOnWriteCommit.commit(session, load(session, handle.getTableHandle()), handle.getTableHandle(), change, fragments);
        }
        else {
            super.finishMerge(session, merge, sources, fragments, statistics);
        }
    }

    private boolean isCopyOnWrite(ConnectorTableHandle table)
    {
        return RowChangeModes.isCopyOnWrite(change, ((IcebergTableHandle) table).getStorageProperties());
    }

    private Table load(ConnectorSession session, ConnectorTableHandle table)
    {
        return internals.catalog(transaction, session).loadTable(session, getTableName(session, table));
    }
}
