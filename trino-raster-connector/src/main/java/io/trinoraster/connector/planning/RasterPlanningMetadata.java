package io.trinoraster.connector.planning;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import io.airlift.slice.Slice;
import io.trino.plugin.iceberg.IcebergTableHandle;
import io.trino.spi.RefreshType;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.AggregateFunction;
import io.trino.spi.connector.AggregationApplicationResult;
import io.trino.spi.connector.BeginTableExecuteResult;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ConnectorInsertTableHandle;
import io.trino.spi.connector.ConnectorMergeTableHandle;
import io.trino.spi.connector.ConnectorMetadata;
import io.trino.spi.connector.ConnectorOutputMetadata;
import io.trino.spi.connector.ConnectorPartitioningHandle;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableCredentials;
import io.trino.spi.connector.ConnectorTableExecuteHandle;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.ConnectorTableProperties;
import io.trino.spi.connector.ConnectorWritableTableHandle;
import io.trino.spi.connector.Constraint;
import io.trino.spi.connector.ConstraintApplicationResult;
import io.trino.spi.connector.LimitApplicationResult;
import io.trino.spi.connector.ProjectionApplicationResult;
import io.trino.spi.connector.RetryMode;
import io.trino.spi.connector.SchemaTableName;
import io.trino.spi.expression.ConnectorExpression;
import io.trino.spi.expression.Constant;
import io.trino.spi.statistics.ComputedStatistics;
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
import static io.trinoraster.connector.planning.RasterTableHandle.unwrap;

/**
 * The calls that can see a table after pushdown. The layer beneath knows nothing of a filter that the scan took upon itself,
 * so every shortcut that would act on all of its rows is closed here.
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
    public Optional<LimitApplicationResult<ConnectorTableHandle>> applyLimit(ConnectorSession session, ConnectorTableHandle table, long limit)
    {
        return table instanceof RasterTableHandle ? Optional.empty() : super.applyLimit(session, table, limit);
    }

    @Override
    public Optional<ConnectorTableHandle> applyDelete(ConnectorSession session, ConnectorTableHandle table)
    {
        return table instanceof RasterTableHandle ? Optional.empty() : super.applyDelete(session, table);
    }

    @Override
    public Optional<ConnectorTableHandle> applyUpdate(ConnectorSession session, ConnectorTableHandle table, Map<ColumnHandle, Constant> assignments)
    {
        return table instanceof RasterTableHandle ? Optional.empty() : super.applyUpdate(session, table, assignments);
    }

    @Override
    public Optional<AggregationApplicationResult<ConnectorTableHandle>> applyAggregation(
            ConnectorSession session,
            ConnectorTableHandle table,
            List<AggregateFunction> aggregates,
            Map<String, ColumnHandle> assignments,
            List<List<ColumnHandle>> groupingSets)
    {
        return table instanceof RasterTableHandle ? Optional.empty() : super.applyAggregation(session, table, aggregates, assignments, groupingSets);
    }

    @Override
    public Optional<ConnectorTableHandle> applyPartitioning(ConnectorSession session, ConnectorTableHandle table, Optional<ConnectorPartitioningHandle> partitioning, List<ColumnHandle> columns)
    {
        return super.applyPartitioning(session, unwrap(table), partitioning, columns)
                .map(partitioned -> RasterTableHandle.replaceStored(table, partitioned));
    }

    @Override
    public SchemaTableName getTableName(ConnectorSession session, ConnectorTableHandle table)
    {
        return super.getTableName(session, unwrap(table));
    }

    @Override
    public Optional<Object> getInfo(ConnectorSession session, ConnectorTableHandle table)
    {
        return super.getInfo(session, unwrap(table));
    }

    @Override
    public ConnectorTableProperties getTableProperties(ConnectorSession session, ConnectorTableHandle table)
    {
        return super.getTableProperties(session, unwrap(table));
    }

    @Override
    public TableStatistics getTableStatistics(ConnectorSession session, ConnectorTableHandle table)
    {
        TableStatistics statistics = super.getTableStatistics(session, unwrap(table));
        return new TableStatistics(statistics.getRowCount(), statistics.getColumnStatistics().entrySet().stream()
                .collect(toImmutableMap(column -> RasterColumnHandle.wrap(column.getKey()), Map.Entry::getValue)));
    }

    @Override
    public void validateScan(ConnectorSession session, ConnectorTableHandle table)
    {
        super.validateScan(session, unwrap(table));
    }

    @Override
    public boolean allowSplittingReadIntoMultipleSubQueries(ConnectorSession session, ConnectorTableHandle table)
    {
        return super.allowSplittingReadIntoMultipleSubQueries(session, unwrap(table));
    }

    @Override
    public Optional<ConnectorTableCredentials> getTableCredentials(ConnectorSession session, ConnectorTableHandle table)
    {
        return super.getTableCredentials(session, unwrap(table));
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
    public Optional<ConnectorOutputMetadata> finishInsert(
            ConnectorSession session,
            ConnectorInsertTableHandle insert,
            List<ConnectorTableHandle> sources,
            Collection<Slice> fragments,
            Collection<ComputedStatistics> statistics)
    {
        return super.finishInsert(session, insert, unwrapAll(sources), fragments, statistics);
    }

    @Override
    public ConnectorInsertTableHandle beginRefreshMaterializedView(
            ConnectorSession session,
            ConnectorTableHandle table,
            List<ConnectorTableHandle> sources,
            boolean hasForeignSources,
            RetryMode retryMode,
            RefreshType refreshType)
    {
        return super.beginRefreshMaterializedView(session, table, unwrapAll(sources), hasForeignSources, retryMode, refreshType);
    }

    @Override
    public Optional<ConnectorOutputMetadata> finishRefreshMaterializedView(
            ConnectorSession session,
            ConnectorTableHandle table,
            ConnectorInsertTableHandle insert,
            Collection<Slice> fragments,
            Collection<ComputedStatistics> statistics,
            List<ConnectorTableHandle> sources,
            boolean hasForeignSources,
            boolean hasTableFunctions,
            boolean hasNonDeterministicFunctions)
    {
        return super.finishRefreshMaterializedView(session, table, insert, fragments, statistics, unwrapAll(sources), hasForeignSources, hasTableFunctions, hasNonDeterministicFunctions);
    }

    @Override
    public ConnectorMergeTableHandle beginMerge(ConnectorSession session, ConnectorTableHandle table, Map<Integer, Collection<ColumnHandle>> updatedColumns, RetryMode retryMode)
    {
        if (updatedColumns.values().stream().anyMatch(columns -> !columns.isEmpty())) {
            checkRewritable(table);
        }
        Map<Integer, Collection<ColumnHandle>> storedColumns = Maps.transformValues(updatedColumns, columns -> columns.stream().map(RasterColumnHandle::unwrap).collect(toImmutableList()));
        ConnectorMergeTableHandle merge = super.beginMerge(session, unwrap(table), storedColumns, retryMode);
        return new RasterMergeHandle(merge, RasterTableHandle.replaceStored(table, merge.getTableHandle()));
    }

    @Override
    public void finishMerge(ConnectorSession session, ConnectorMergeTableHandle merge, List<ConnectorTableHandle> sources, Collection<Slice> fragments, Collection<ComputedStatistics> statistics)
    {
        super.finishMerge(session, ((RasterMergeHandle) merge).stored(), unwrapAll(sources), fragments, statistics);
    }

    @Override
    public Set<ColumnHandle> getColumnHandlesForTableExecute(ConnectorSession session, ConnectorTableHandle table, ConnectorTableExecuteHandle execute)
    {
        return super.getColumnHandlesForTableExecute(session, unwrap(table), execute).stream()
                .map(RasterColumnHandle::wrap)
                .collect(toImmutableSet());
    }

    @Override
    public BeginTableExecuteResult<ConnectorTableExecuteHandle, ConnectorTableHandle> beginTableExecute(ConnectorSession session, ConnectorTableExecuteHandle execute, ConnectorTableHandle table)
    {
        if (table instanceof RasterTableHandle) {
            // The procedure replaces every file that it scans, so the rows that the filter drops would be lost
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
        StoredFormat.checkRewritable(SchemaParser.fromJson(((IcebergTableHandle) unwrap(table)).getTableSchemaJson()));
    }

    private static List<ConnectorTableHandle> unwrapAll(List<ConnectorTableHandle> tables)
    {
        return Lists.transform(tables, RasterTableHandle::unwrap);
    }
}
