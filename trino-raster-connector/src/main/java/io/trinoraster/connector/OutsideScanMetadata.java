package io.trinoraster.connector;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ColumnMetadata;
import io.trino.spi.connector.ConnectorMetadata;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.ConnectorTableMetadata;
import io.trino.spi.connector.Constraint;
import io.trino.spi.connector.ConstraintApplicationResult;
import io.trino.spi.connector.LimitApplicationResult;
import io.trino.spi.connector.SchemaTableName;
import io.trino.spi.connector.SortItem;
import io.trino.spi.connector.TableFunctionApplicationResult;
import io.trino.spi.connector.TopNApplicationResult;
import io.trino.spi.function.table.ConnectorTableFunctionHandle;
import io.trino.spi.statistics.TableStatistics;
import io.trinoraster.connector.internals.SpiCall;
import io.trinoraster.connector.readers.Destination;
import io.trinoraster.connector.readers.FunctionArguments;
import io.trinoraster.connector.readers.OutsideScan;
import io.trinoraster.connector.readers.ScanColumn;
import io.trinoraster.connector.writers.OutsideWrite;

import java.util.List;
import java.util.Map;
import java.util.Optional;

import static com.google.common.collect.ImmutableMap.toImmutableMap;
import static io.trinoraster.functions.CoreCalls.call;

/**
 * Answers the engine's questions about the handles of the file functions. What it does not override keeps the SPI's default.
 */
final class OutsideScanMetadata
        implements ConnectorMetadata
{
    private static final long MOST_OF_FEW_ROWS = 1000;
    private static final ConnectorMetadata INSTANCE = new OutsideScanMetadata();

    private OutsideScanMetadata() {}

    /**
     * Sends every call that carries one of these handles here, since the connector beneath casts each handle to its own.
     */
    static ConnectorMetadata addTo(ConnectorMetadata delegate)
    {
        return SpiCall.intercept(ConnectorMetadata.class, call -> call.on(call.arguments().stream().anyMatch(OutsideScanMetadata::isFileHandle) ? INSTANCE : delegate));
    }

    private static boolean isFileHandle(Object argument)
    {
        return argument instanceof OutsideScan || argument instanceof OutsideWrite;
    }

    @Override
    public Optional<TableFunctionApplicationResult<ConnectorTableHandle>> applyTableFunction(ConnectorSession session, ConnectorTableFunctionHandle handle)
    {
        if (!(handle instanceof OutsideScan scan)) {
            return Optional.empty();
        }
        return Optional.of(new TableFunctionApplicationResult<>(scan, ImmutableList.copyOf(scan.columns())));
    }

    @Override
    public Optional<ConstraintApplicationResult<ConnectorTableHandle>> applyFilter(ConnectorSession session, ConnectorTableHandle table, Constraint constraint)
    {
        return call(() -> ((OutsideScan) table).narrow(session, constraint))
                .map(narrowed -> new ConstraintApplicationResult<>(narrowed, constraint.getSummary(), constraint.getExpression(), false));
    }

    @Override
    public Optional<LimitApplicationResult<ConnectorTableHandle>> applyLimit(ConnectorSession session, ConnectorTableHandle table, long limit)
    {
        return limited(table, limit).map(scan -> new LimitApplicationResult<>(scan, false, false));
    }

    @Override
    public Optional<TopNApplicationResult<ConnectorTableHandle>> applyTopN(ConnectorSession session, ConnectorTableHandle table, long count, List<SortItem> order, Map<String, ColumnHandle> assignments)
    {
        return limited(table, count).map(scan -> new TopNApplicationResult<>(scan, false, false));
    }

    private static Optional<OutsideScan> limited(ConnectorTableHandle table, long rows)
    {
        return Optional.of(((OutsideScan) table).boundFor(Destination.FEW_ROWS)).filter(scan -> rows <= MOST_OF_FEW_ROWS && !scan.equals(table));
    }

    @Override
    public TableStatistics getTableStatistics(ConnectorSession session, ConnectorTableHandle table)
    {
        return ((OutsideScan) table).statistics();
    }

    @Override
    public ConnectorTableMetadata getTableMetadata(ConnectorSession session, ConnectorTableHandle table)
    {
        OutsideScan scan = (OutsideScan) table;
        return new ConnectorTableMetadata(new SchemaTableName(FunctionArguments.SCHEMA, scan.functionName()), Lists.transform(scan.columns(), ScanColumn::metadata));
    }

    @Override
    public Map<String, ColumnHandle> getColumnHandles(ConnectorSession session, ConnectorTableHandle table)
    {
        return ((OutsideScan) table).columns().stream().collect(toImmutableMap(ScanColumn::name, column -> column));
    }

    @Override
    public ColumnMetadata getColumnMetadata(ConnectorSession session, ConnectorTableHandle table, ColumnHandle column)
    {
        return ((ScanColumn) column).metadata();
    }
}
