package io.trinoraster.connector.planning;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Maps;
import io.trino.plugin.base.expression.ConnectorExpressions;
import io.trino.plugin.iceberg.IcebergColumnHandle;
import io.trino.plugin.iceberg.IcebergTableHandle;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ConnectorMetadata;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.Constraint;
import io.trino.spi.connector.ConstraintApplicationResult;
import io.trino.spi.expression.Call;
import io.trino.spi.expression.ConnectorExpression;
import io.trino.spi.expression.Constant;
import io.trino.spi.expression.FunctionName;
import io.trino.spi.predicate.Domain;
import io.trino.spi.predicate.TupleDomain;
import io.trinoraster.connector.format.ColumnTypes;
import io.trinoraster.connector.format.StoredField;
import io.trinoraster.connector.geometry.GeometryColumns;
import io.trinoraster.connector.planning.RasterTableHandle.ColumnWindow;
import io.trinoraster.connector.planning.RasterTableHandle.Condition;
import io.trinoraster.core.model.GeoBounds;
import io.trinoraster.pushdown.ConditionCompiler;
import io.trinoraster.pushdown.NeedsAnalysis;
import io.trinoraster.pushdown.PlaceTest;
import io.trinoraster.pushdown.RasterNeeds;
import io.trinoraster.pushdown.SearchWindow;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SchemaParser;
import org.apache.iceberg.types.Types;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

import static com.google.common.base.Suppliers.memoize;
import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trino.plugin.base.expression.ConnectorExpressions.extractConjuncts;

/**
 * Turns spatial predicates into bounds by which Iceberg skips files and row groups,
 * and takes over what it can of the filter of a scan that reads rasters, so that {@link ProjectionPushdown} gets its turn.
 */
final class FilterPushdown
{
    // The engine's copy of the whole filter, which it adds for pruning partitions
    private static final FunctionName ENGINE_EXPRESSION = new FunctionName("$engine_expression");

    private FilterPushdown() {}

    static Optional<ConstraintApplicationResult<ConnectorTableHandle>> apply(ConnectorMetadata stored, ConnectorSession session, ConnectorTableHandle table, Constraint constraint)
    {
        RasterTableHandle before = RasterTableHandle.of(table);
        Map<String, ColumnHandle> columns = constraint.getAssignments();
        Supplier<Schema> schema = memoize(() -> SchemaParser.fromJson(((IcebergTableHandle) before.stored()).getTableSchemaJson()));
        Map<String, SearchWindow> windows = SearchWindow.of(constraint.getExpression(), call -> boxes(call, columns, schema));

        TupleDomain<ColumnHandle> bounds = TupleDomain.intersect(windows.entrySet().stream()
                .map(window -> boundsDomain(columns.get(window.getKey()), window.getValue()))
                .collect(toImmutableList()));
        TupleDomain<ColumnHandle> summary = constraint.getSummary();
        TupleDomain<ColumnHandle> storedSummary = summary.filter((column, _) -> !(column instanceof RasterColumnHandle));
        Optional<ConstraintApplicationResult<ConnectorTableHandle>> pushed = stored.applyFilter(
                session,
                before.stored(),
                new Constraint(storedSummary.intersect(bounds), constraint.getExpression(), Maps.transformValues(columns, RasterColumnHandle::unwrap)));

        Set<ColumnHandle> boundsFields = bounds.getDomains().orElseThrow().keySet();
        TupleDomain<ColumnHandle> domains = pushed.map(ConstraintApplicationResult::getRemainingFilter).orElse(storedSummary)
                .filter((column, _) -> !boundsFields.contains(column))
                .intersect(summary.filter((column, _) -> column instanceof RasterColumnHandle));
        List<ConnectorExpression> conjuncts = extractConjuncts(pushed.flatMap(ConstraintApplicationResult::getRemainingExpression).orElse(constraint.getExpression())).stream()
                .filter(conjunct -> !conjunct.equals(Constant.TRUE) && !(conjunct instanceof Call call && call.getFunctionName().equals(ENGINE_EXPRESSION)))
                .collect(toImmutableList());

        boolean readsRasters = columns.values().stream().anyMatch(RasterColumnHandle::isRaster);
        TupleDomain<ColumnHandle> takenDomains = readsRasters ? domains.filter((_, domain) -> canTest(domain)) : TupleDomain.all();
        List<ConnectorExpression> taken = new ArrayList<>();
        List<ConnectorExpression> left = new ArrayList<>();
        for (ConnectorExpression conjunct : conjuncts) {
            // One that is left to the engine may be there to keep a later one from failing, as on a band that only some rows have
            boolean inTurn = left.isEmpty() || (conjunct instanceof Call call && PlaceTest.ofRaster(call).isPresent());
            (readsRasters && inTurn && ConditionCompiler.canCompile(conjunct, DeclaredFunctions.INSTANCE) ? taken : left).add(conjunct);
        }
        RasterTableHandle after = new RasterTableHandle(
                pushed.map(ConstraintApplicationResult::getHandle).orElse(before.stored()),
                before.domains().intersect(takenDomains),
                Stream.concat(before.conditions().stream(), taken.stream().map(conjunct -> condition(conjunct, columns))).collect(toImmutableList()),
                mergeWindows(before.windows(), windows, columns));
        if (after.equals(before)) {
            return Optional.empty();
        }
        return Optional.of(new ConstraintApplicationResult<>(
                after.filtersRows() || !after.windows().isEmpty() ? after : after.stored(),
                readsRasters ? domains.filter((_, domain) -> !canTest(domain)) : domains,
                ConnectorExpressions.and(left),
                // The engine can still estimate the column filters that it no longer sees
                !takenDomains.isAll()));
    }

    // A domain takes a null within an array, map or row for a value, where SQL's comparison gives NULL
    private static boolean canTest(Domain domain)
    {
        return ColumnTypes.parts(domain.getType()).isEmpty() || domain.getValues().isAll() || domain.getValues().isNone();
    }

    private static Optional<Map.Entry<String, List<GeoBounds>>> boxes(Call call, Map<String, ColumnHandle> columns, Supplier<Schema> schema)
    {
        return PlaceTest.ofRaster(call)
                .filter(test -> RasterColumnHandle.isRaster(columns.get(test.variable())))
                .flatMap(test -> test.rasterBoxes().map(boxes -> Map.entry(test.variable(), boxes)))
                .or(() -> PlaceTest.ofGeometry(call).flatMap(test -> geometrySrid(columns.get(test.variable()), schema)
                        .flatMap(test::geometryBoxes)
                        .map(boxes -> Map.entry(test.variable(), boxes))));
    }

    private static Optional<Integer> geometrySrid(ColumnHandle column, Supplier<Schema> schema)
    {
        if (column instanceof IcebergColumnHandle iceberg && schema.get().findType(iceberg.getId()) instanceof Types.GeometryType geometry) {
            return Optional.of(GeometryColumns.srid(geometry));
        }
        return Optional.empty();
    }

    private static TupleDomain<ColumnHandle> boundsDomain(ColumnHandle column, SearchWindow window)
    {
        if (!(column instanceof RasterColumnHandle raster)) {
            return TupleDomain.all();
        }
        List<ColumnHandle> fields = Stream.of(StoredField.MIN_LON, StoredField.MIN_LAT, StoredField.MAX_LON, StoredField.MAX_LAT)
                .flatMap(field -> raster.field(field).stream())
                .collect(toImmutableList());
        return fields.size() == 4 ? window.toTupleDomain(fields.get(0), fields.get(1), fields.get(2), fields.get(3)) : TupleDomain.all();
    }

    private static List<ColumnWindow> mergeWindows(List<ColumnWindow> earlier, Map<String, SearchWindow> added, Map<String, ColumnHandle> columns)
    {
        Map<IcebergColumnHandle, SearchWindow> windows = new LinkedHashMap<>();
        earlier.forEach(window -> windows.put(window.column(), window.window()));
        added.forEach((variable, window) -> windows.merge((IcebergColumnHandle) RasterColumnHandle.unwrap(columns.get(variable)), window, SearchWindow::and));
        return windows.entrySet().stream().map(window -> new ColumnWindow(window.getKey(), window.getValue())).collect(toImmutableList());
    }

    private static Condition condition(ConnectorExpression expression, Map<String, ColumnHandle> columns)
    {
        Map<String, RasterNeeds> needs = NeedsAnalysis.analyze(ImmutableList.of(expression), DeclaredFunctions.INSTANCE);
        return new Condition(expression, Maps.toMap(needs.keySet(), variable -> RasterColumnHandle.narrow(columns.get(variable), needs.get(variable))));
    }
}
