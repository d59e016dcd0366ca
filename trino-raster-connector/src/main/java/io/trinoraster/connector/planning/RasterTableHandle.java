package io.trinoraster.connector.planning;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.trino.plugin.iceberg.IcebergColumnHandle;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.expression.ConnectorExpression;
import io.trino.spi.predicate.TupleDomain;
import io.trinoraster.pushdown.SearchWindow;

import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

/**
 * A table after pushdown. Until then, and when nothing was pushed, a table keeps the handle of the layer beneath.
 *
 * @param domains with the conditions, the filter that the scan took upon itself; the layer beneath does not enforce it
 * @param windows where matching values lie, for skipping files
 */
public record RasterTableHandle(ConnectorTableHandle stored, TupleDomain<ColumnHandle> domains, List<Condition> conditions, List<ColumnWindow> windows)
        implements ConnectorTableHandle
{
    public RasterTableHandle
    {
        requireNonNull(stored, "stored is null");
        requireNonNull(domains, "domains is null");
        conditions = ImmutableList.copyOf(conditions);
        windows = ImmutableList.copyOf(windows);
    }

    public static RasterTableHandle of(ConnectorTableHandle table)
    {
        return table instanceof RasterTableHandle raster ? raster : new RasterTableHandle(table, TupleDomain.all(), ImmutableList.of(), ImmutableList.of());
    }

    public static ConnectorTableHandle unwrap(ConnectorTableHandle table)
    {
        return table instanceof RasterTableHandle raster ? raster.stored() : table;
    }

    static ConnectorTableHandle replaceStored(ConnectorTableHandle table, ConnectorTableHandle stored)
    {
        return table instanceof RasterTableHandle raster ? new RasterTableHandle(stored, raster.domains(), raster.conditions(), raster.windows()) : stored;
    }

    boolean filtersRows()
    {
        return !domains.isAll() || !conditions.isEmpty();
    }

    @Override
    public String toString()
    {
        StringJoiner text = new StringJoiner(" ").add(stored.toString());
        windows.forEach(window -> text.add("bounds of %s meet %s".formatted(window.column().getQualifiedName(), window.window())));
        if (filtersRows()) {
            Stream<ColumnHandle> columns = Stream.concat(
                    domains.getDomains().orElse(ImmutableMap.of()).keySet().stream(),
                    conditions.stream().flatMap(condition -> condition.columns().values().stream()));
            text.add(columns.map(column -> RasterColumnHandle.unwrap(column) instanceof IcebergColumnHandle iceberg ? iceberg.getQualifiedName() : column.toString())
                    .distinct()
                    .collect(joining(", ", "filtered on [", "]")));
        }
        return text.toString();
    }

    /**
     * @param columns by variable; a raster's handle says what the expression needs of it
     */
    public record Condition(ConnectorExpression expression, Map<String, ColumnHandle> columns) {}

    public record ColumnWindow(IcebergColumnHandle column, SearchWindow window) {}
}
