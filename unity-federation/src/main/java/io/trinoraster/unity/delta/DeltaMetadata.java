package io.trinoraster.unity.delta;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.inject.Inject;
import io.airlift.log.Logger;
import io.airlift.slice.Slice;
import io.trino.plugin.base.classloader.ClassLoaderSafeSystemTable;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ColumnMetadata;
import io.trino.spi.connector.ConnectorInsertTableHandle;
import io.trino.spi.connector.ConnectorMetadata;
import io.trino.spi.connector.ConnectorOutputMetadata;
import io.trino.spi.connector.ConnectorOutputTableHandle;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorSplitSource;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.ConnectorTableLayout;
import io.trino.spi.connector.ConnectorTableMetadata;
import io.trino.spi.connector.ConnectorTableVersion;
import io.trino.spi.connector.Constraint;
import io.trino.spi.connector.ConstraintApplicationResult;
import io.trino.spi.connector.RetryMode;
import io.trino.spi.connector.SaveMode;
import io.trino.spi.connector.SchemaTableName;
import io.trino.spi.connector.SystemTable;
import io.trino.spi.connector.WriterScalingOptions;
import io.trino.spi.predicate.TupleDomain;
import io.trino.spi.statistics.ComputedStatistics;
import io.trino.spi.statistics.TableStatistics;
import io.trino.spi.type.Type;
import io.trinoraster.connector.guard.SingleCommit;
import io.trinoraster.unity.catalog.UnityClient;
import io.trinoraster.unity.catalog.UnityConfig;
import io.trinoraster.unity.catalog.UnityTable;
import io.trinoraster.unity.parquet.ColumnMapping;
import io.trinoraster.unity.parquet.DeltaTypes;
import io.trinoraster.unity.parquet.DeltaValues;
import io.trinoraster.unity.storage.TableStorages;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static com.google.common.collect.ImmutableMap.toImmutableMap;
import static io.trino.spi.StandardErrorCode.TABLE_ALREADY_EXISTS;
import static io.trino.spi.StandardErrorCode.UNSUPPORTED_TABLE_TYPE;
import static java.util.Objects.requireNonNull;

/**
 * The Delta tables of a catalog, for one transaction, in which each table keeps its version.
 */
public final class DeltaMetadata
        implements ConnectorMetadata
{
    private static final Logger log = Logger.get(DeltaMetadata.class);

    private final UnityClient client;
    private final TableStorages storages;
    private final DeltaLogs logs;
    private final DeltaWrites writes;
    private final DeltaTypes types;
    private final long maxSplitSize;

    private final Map<SchemaTableName, UnityTable> tables = new ConcurrentHashMap<>();
    private final Map<DeltaTableHandle, DeltaSnapshot> snapshots = new ConcurrentHashMap<>();
    private final Map<DeltaTableHandle, TableStatistics> statistics = new ConcurrentHashMap<>();
    private final SingleCommit commit = new SingleCommit();
    private volatile DeltaWrites.Pending pending;

    @Inject
    public DeltaMetadata(UnityClient client, TableStorages storages, DeltaLogs logs, DeltaWrites writes, DeltaTypes types, UnityConfig config)
    {
        this.client = requireNonNull(client, "client is null");
        this.storages = requireNonNull(storages, "storages is null");
        this.logs = requireNonNull(logs, "logs is null");
        this.writes = requireNonNull(writes, "writes is null");
        this.types = requireNonNull(types, "types is null");
        this.maxSplitSize = config.getMaxSplitSize().toBytes();
    }

    /**
     * Reads nothing, so that a table whose log is damaged can still be dropped. A view or a table of another format gets a handle too, which only describes it.
     */
    public DeltaTableHandle handle(ConnectorSession session, UnityTable table, Optional<ConnectorTableVersion> version)
    {
        tables.putIfAbsent(table.name(), table);
        DeltaTableHandle latest = new DeltaTableHandle(table.name(), OptionalLong.empty(), TupleDomain.all());
        return version.map(asked -> new DeltaTableHandle(table.name(), OptionalLong.of(TimeTravel.version(session, asked, () -> snapshot(session, latest))), TupleDomain.all())).orElse(latest);
    }

    public SystemTable history(ConnectorSession session, UnityTable table, SchemaTableName name)
    {
        return new ClassLoaderSafeSystemTable(new DeltaHistory(name, () -> snapshot(session, handle(session, table, Optional.empty())), storages), getClass().getClassLoader());
    }

    /**
     * The columns as the catalog lists them, which spares a listing of a whole schema the logs. Empty if they are not usable.
     */
    public Optional<List<ColumnMetadata>> listedColumns(UnityTable table)
    {
        try {
            return Optional.of(columnMetadata(DeltaColumn.of(CatalogColumns.schema(table), ImmutableList.of(), ColumnMapping.NONE, types)));
        }
        catch (RuntimeException e) {
            log.debug(e, "Cannot list the columns of %s", table.name());
            return Optional.empty();
        }
    }

    public ConnectorSplitSource splits(ConnectorSession session, DeltaTableHandle handle, Set<ColumnHandle> dynamicFilterColumns)
    {
        List<DeltaColumn> filtered = Stream.concat(handle.filteredColumns().stream(), dynamicFilterColumns.stream().map(DeltaColumn.class::cast)).collect(toImmutableList());
        return new DeltaSplitSource(snapshot(session, handle), handle.predicate(), filtered, maxSplitSize);
    }

    @Override
    public SchemaTableName getTableName(ConnectorSession session, ConnectorTableHandle handle)
    {
        return ((DeltaTableHandle) handle).name();
    }

    @Override
    public ConnectorTableMetadata getTableMetadata(ConnectorSession session, ConnectorTableHandle handle)
    {
        UnityTable table = tables.get(getTableName(session, handle));
        if (!table.isDelta()) {
            return new ConnectorTableMetadata(table.name(), listedColumns(table).orElse(ImmutableList.of()), ImmutableMap.of(), table.comment());
        }
        DeltaSnapshot snapshot = snapshot(session, handle);
        return new ConnectorTableMetadata(table.name(), columnMetadata(snapshot.columns()), DeltaTableProperties.of(table.location(), snapshot.partitionColumns()), table.comment());
    }

    @Override
    public Map<String, ColumnHandle> getColumnHandles(ConnectorSession session, ConnectorTableHandle handle)
    {
        return snapshot(session, handle).columns().stream().collect(toImmutableMap(DeltaColumn::name, column -> column));
    }

    @Override
    public ColumnMetadata getColumnMetadata(ConnectorSession session, ConnectorTableHandle handle, ColumnHandle column)
    {
        return ((DeltaColumn) column).metadata();
    }

    @Override
    public Optional<ConstraintApplicationResult<ConnectorTableHandle>> applyFilter(ConnectorSession session, ConnectorTableHandle handle, Constraint constraint)
    {
        DeltaTableHandle table = (DeltaTableHandle) handle;
        TupleDomain<DeltaColumn> predicate = constraint.getSummary().transformKeys(DeltaColumn.class::cast)
                .filter((column, _) -> DeltaValues.hasText(column.type()))
                .intersect(table.predicate());
        if (predicate.equals(table.predicate())) {
            return Optional.empty();
        }
        return Optional.of(new ConstraintApplicationResult<>(new DeltaTableHandle(table.name(), table.version(), predicate), constraint.getSummary(), constraint.getExpression(), false));
    }

    @Override
    public TableStatistics getTableStatistics(ConnectorSession session, ConnectorTableHandle handle)
    {
        DeltaSnapshot snapshot = snapshot(session, handle);
        return statistics.computeIfAbsent((DeltaTableHandle) handle, table -> DeltaErrors.reading(table.name(), () -> DeltaStatistics.of(snapshot, table.predicate())));
    }

    @Override
    public Optional<Type> getSupportedType(ConnectorSession session, Map<String, Object> tableProperties, Type type)
    {
        return Optional.of(types.stored(type)).filter(stored -> !stored.equals(type));
    }

    @Override
    public Optional<ConnectorTableLayout> getNewTableLayout(ConnectorSession session, ConnectorTableMetadata definition)
    {
        return layout(DeltaTableProperties.partitioning(definition));
    }

    @Override
    public Optional<ConnectorTableLayout> getInsertLayout(ConnectorSession session, ConnectorTableHandle handle)
    {
        return layout(snapshot(session, handle).partitionColumns());
    }

    @Override
    public WriterScalingOptions getNewTableWriterScalingOptions(ConnectorSession session, SchemaTableName name, Map<String, Object> tableProperties)
    {
        return WriterScalingOptions.ENABLED;
    }

    @Override
    public WriterScalingOptions getInsertWriterScalingOptions(ConnectorSession session, ConnectorTableHandle handle)
    {
        return WriterScalingOptions.ENABLED;
    }

    @Override
    public void createTable(ConnectorSession session, ConnectorTableMetadata definition, SaveMode saveMode)
    {
        beginCreate(session, definition, saveMode);
        finish(ImmutableList.of());
    }

    @Override
    public ConnectorOutputTableHandle beginCreateTable(ConnectorSession session, ConnectorTableMetadata definition, Optional<ConnectorTableLayout> layout, RetryMode retryMode, boolean replace)
    {
        return beginCreate(session, definition, replace ? SaveMode.REPLACE : SaveMode.FAIL);
    }

    @Override
    public Optional<ConnectorOutputMetadata> finishCreateTable(ConnectorSession session, ConnectorOutputTableHandle handle, Collection<Slice> fragments, Collection<ComputedStatistics> computed)
    {
        return finish(fragments);
    }

    @Override
    public ConnectorInsertTableHandle beginInsert(ConnectorSession session, ConnectorTableHandle handle, List<ColumnHandle> columns, RetryMode retryMode)
    {
        pending = writes.insert(session, snapshot(session, handle));
        return pending.write().handle();
    }

    @Override
    public Optional<ConnectorOutputMetadata> finishInsert(
            ConnectorSession session,
            ConnectorInsertTableHandle handle,
            List<ConnectorTableHandle> sources,
            Collection<Slice> fragments,
            Collection<ComputedStatistics> computed)
    {
        return finish(fragments);
    }

    @Override
    public void dropTable(ConnectorSession session, ConnectorTableHandle handle)
    {
        UnityTable table = deltaTable(getTableName(session, handle));
        WriteRules.checkExternal(table);
        client.dropTable(table.storedSchema(), table.storedName());
    }

    public void rollback()
    {
        if (pending != null) {
            pending.write().rollback();
        }
    }

    private DeltaWriteHandle beginCreate(ConnectorSession session, ConnectorTableMetadata definition, SaveMode saveMode)
    {
        Optional<UnityTable> existing = client.findTable(definition.getTable());
        if (existing.isEmpty()) {
            pending = writes.create(session, definition, saveMode);
        }
        else if (saveMode != SaveMode.REPLACE) {
            throw new TrinoException(TABLE_ALREADY_EXISTS, "Table %s already exists".formatted(definition.getTable()));
        }
        else if (existing.orElseThrow().isDelta()) {
            pending = writes.replace(session, snapshot(session, handle(session, existing.orElseThrow(), Optional.empty())), definition);
        }
        else {
            throw WriteRules.refusal(existing.orElseThrow(), "a Delta table cannot replace this %s; drop it first".formatted(existing.orElseThrow().description()));
        }
        return pending.write().handle();
    }

    private Optional<ConnectorOutputMetadata> finish(Collection<Slice> fragments)
    {
        commit.run(() -> pending.finish().accept(fragments));
        return Optional.empty();
    }

    private DeltaSnapshot snapshot(ConnectorSession session, ConnectorTableHandle handle)
    {
        DeltaTableHandle table = (DeltaTableHandle) handle;
        return snapshots.computeIfAbsent(new DeltaTableHandle(table.name(), table.version(), TupleDomain.all()), _ -> logs.load(session, deltaTable(table.name()), table.version()));
    }

    private UnityTable deltaTable(SchemaTableName name)
    {
        UnityTable table = tables.get(name);
        if (!table.isDelta()) {
            throw new TrinoException(UNSUPPORTED_TABLE_TYPE, "Cannot use the %s %s: only Delta and Iceberg tables are supported".formatted(table.description(), name));
        }
        return table;
    }

    private static Optional<ConnectorTableLayout> layout(List<String> partitionColumns)
    {
        return partitionColumns.isEmpty() ? Optional.empty() : Optional.of(new ConnectorTableLayout(partitionColumns));
    }

    private static List<ColumnMetadata> columnMetadata(List<DeltaColumn> columns)
    {
        return columns.stream().map(DeltaColumn::metadata).collect(toImmutableList());
    }
}
