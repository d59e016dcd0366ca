package io.trinoraster.connector.planning;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import io.airlift.slice.Slice;
import io.trino.plugin.iceberg.IcebergTableHandle;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.BeginTableExecuteResult;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ConnectorInsertTableHandle;
import io.trino.spi.connector.ConnectorMergeTableHandle;
import io.trino.spi.connector.ConnectorMetadata;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableCredentials;
import io.trino.spi.connector.ConnectorTableExecuteHandle;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.ConnectorWritableTableHandle;
import io.trino.spi.connector.Constraint;
import io.trino.spi.connector.ConstraintApplicationResult;
import io.trino.spi.connector.ProjectionApplicationResult;
import io.trino.spi.connector.RetryMode;
import io.trino.spi.expression.ConnectorExpression;
import io.trino.spi.statistics.TableStatistics;
import io.trino.spi.type.TypeManager;
import io.trinoraster.connector.format.StoredFormat;
import org.apache.iceberg.SchemaParser;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static com.google.common.collect.ImmutableMap.toImmutableMap;
import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;

/**
 * The calls that plan reads and writes: pushdown, statistics, and the start of every change.
 */
public final class RasterPlanningMetadata
        extends RasterMetadata
{
    private final ConnectorMetadata stored;

    public RasterPlanningMetadata(ConnectorMetadata stored, TypeManager typeManager)
    {
        super(stored, typeManager);
        this.stored = stored;
    }

    @Override
    public Optional<ConstraintApplicationResult<ConnectorTableHandle>> applyFilter(ConnectorSession session, ConnectorTableHandle table, Constraint constraint)
    {
        return FilterPushdown.apply(stored, session, table, constraint);
    }

    @Override
    public Optional<ProjectionApplicationResult<ConnectorTableHandle>> applyProjection(ConnectorSession session, ConnectorTableHandle table, List<ConnectorExpression> projections, Map<String, ColumnHandle> assignments)
    {
        return ProjectionPushdown.apply(stored, session, table, projections, assignments);
    }

    @Override
    public TableStatistics getTableStatistics(ConnectorSession session, ConnectorTableHandle table)
    {
        TableStatistics statistics = super.getTableStatistics(session, table);
        return new TableStatistics(statistics.getRowCount(), statistics.getColumnStatistics().entrySet().stream()
                .collect(toImmutableMap(column -> RasterColumnHandle.wrap(column.getKey()), Map.Entry::getValue)));
    }

    @Override
    public Optional<ConnectorTableCredentials> getTableCredentials(ConnectorSession session, ConnectorWritableTableHandle table)
    {
        return super.getTableCredentials(session, table instanceof RasterExecuteHandle execute ? execute.stored() : table);
    }

    @Override
    public ConnectorInsertTableHandle beginInsert(ConnectorSession session, ConnectorTableHandle table, List<ColumnHandle> columns, RetryMode retryMode)
    {
        return super.beginInsert(session, table, Lists.transform(columns, RasterColumnHandle::unwrap), retryMode);
    }

    @Override
    public ConnectorMergeTableHandle beginMerge(ConnectorSession session, ConnectorTableHandle table, Map<Integer, Collection<ColumnHandle>> updatedColumns, RetryMode retryMode)
    {
        if (updatedColumns.values().stream().anyMatch(columns -> !columns.isEmpty())) {
            checkRewritable(table);
        }
        Map<Integer, Collection<ColumnHandle>> storedColumns = Maps.transformValues(updatedColumns, columns -> columns.stream().map(RasterColumnHandle::unwrap).collect(toImmutableList()));
        return super.beginMerge(session, table, storedColumns, retryMode);
    }

    @Override
    public Set<ColumnHandle> getColumnHandlesForTableExecute(ConnectorSession session, ConnectorTableHandle table, ConnectorTableExecuteHandle execute)
    {
        return super.getColumnHandlesForTableExecute(session, table, execute).stream()
                .map(RasterColumnHandle::wrap)
                .collect(toImmutableSet());
    }

    @Override
    public BeginTableExecuteResult<ConnectorTableExecuteHandle, ConnectorTableHandle> beginTableExecute(ConnectorSession session, ConnectorTableExecuteHandle execute, ConnectorTableHandle table)
    {
        if (!((IcebergTableHandle) table).getUnenforcedPredicate().isAll()) {
            // The engine would refuse it too, as an internal error
            throw new TrinoException(NOT_SUPPORTED, "The WHERE clause of a table procedure must pick whole partitions or files, by partition columns, \"$partition\", \"$path\" or \"$file_modified_time\"");
        }
        checkRewritable(table);
        BeginTableExecuteResult<ConnectorTableExecuteHandle, ConnectorTableHandle> begun = super.beginTableExecute(session, execute, table);
        return new BeginTableExecuteResult<>(new RasterExecuteHandle(begun.getTableExecuteHandle(), ((IcebergTableHandle) table).getTableSchemaJson()), begun.getSourceHandle());
    }

    @Override
    public Map<String, Long> finishTableExecute(ConnectorSession session, ConnectorTableExecuteHandle execute, Collection<Slice> fragments, List<Object> state)
    {
        return super.finishTableExecute(session, ((RasterExecuteHandle) execute).stored(), fragments, state);
    }

    private static void checkRewritable(ConnectorTableHandle table)
    {
        StoredFormat.checkRewritable(SchemaParser.fromJson(((IcebergTableHandle) table).getTableSchemaJson()));
    }
}
