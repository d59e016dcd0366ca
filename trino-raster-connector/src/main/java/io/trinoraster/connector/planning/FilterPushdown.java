package io.trinoraster.connector.planning;

import com.google.common.collect.Maps;
import io.trino.plugin.iceberg.IcebergColumnHandle;
import io.trino.plugin.iceberg.IcebergTableHandle;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ConnectorMetadata;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.Constraint;
import io.trino.spi.connector.ConstraintApplicationResult;
import io.trino.spi.expression.Call;
import io.trino.spi.predicate.TupleDomain;
import io.trinoraster.connector.format.StoredField;
import io.trinoraster.connector.geometry.GeometryColumns;
import io.trinoraster.core.model.GeoBounds;
import io.trinoraster.pushdown.SearchWindow;
import io.trinoraster.pushdown.SpatialCondition;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SchemaParser;
import org.apache.iceberg.types.Types;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

import static com.google.common.base.Suppliers.memoize;
import static com.google.common.collect.ImmutableList.toImmutableList;
import static com.google.common.collect.ImmutableMap.toImmutableMap;

/**
 * Turns spatial predicates into bounds by which files and row groups are skipped. The predicates themselves stay with the engine.
 */
public final class FilterPushdown
{
    private FilterPushdown() {}

    static Optional<ConstraintApplicationResult<ConnectorTableHandle>> apply(ConnectorMetadata stored, ConnectorSession session, ConnectorTableHandle table, Constraint constraint)
    {
        TupleDomain<ColumnHandle> bounds = TupleDomain.intersect(searchWindows((IcebergTableHandle) table, constraint).entrySet().stream()
                .map(window -> boundsDomain(window.getKey(), window.getValue()))
                .collect(toImmutableList()));
        Set<ColumnHandle> boundsFields = bounds.getDomains().orElseThrow().keySet();
        TupleDomain<ColumnHandle> rasterDomains = constraint.getSummary().filter((column, _) -> column instanceof RasterColumnHandle);
        return stored.applyFilter(session, table, storedConstraint(constraint, bounds)).map(pushed -> new ConstraintApplicationResult<>(
                pushed.getHandle(),
                pushed.getRemainingFilter().filter((column, _) -> !boundsFields.contains(column)).intersect(rasterDomains),
                pushed.getRemainingExpression().orElse(constraint.getExpression()),
                pushed.isPrecalculateStatistics()));
    }

    /**
     * The constraint in the terms of the layer beneath, with more domains added.
     */
    public static Constraint storedConstraint(Constraint constraint, TupleDomain<ColumnHandle> added)
    {
        return new Constraint(
                RasterColumnHandle.withoutRasters(constraint.getSummary()).intersect(added),
                constraint.getExpression(),
                Maps.transformValues(constraint.getAssignments(), RasterColumnHandle::unwrap));
    }

    /**
     * Where the values of raster and geometry columns must lie to pass the constraint.
     */
    public static Map<ColumnHandle, SearchWindow> searchWindows(IcebergTableHandle table, Constraint constraint)
    {
        Map<String, ColumnHandle> columns = constraint.getAssignments();
        Supplier<Schema> schema = memoize(() -> SchemaParser.fromJson(table.getTableSchemaJson()));
        return SearchWindow.of(constraint.getExpression(), call -> boxes(call, columns, schema)).entrySet().stream()
                .collect(toImmutableMap(window -> columns.get(window.getKey()), Map.Entry::getValue, SearchWindow::and));
    }

    private static Optional<Map.Entry<String, List<GeoBounds>>> boxes(Call call, Map<String, ColumnHandle> columns, Supplier<Schema> schema)
    {
        return SpatialCondition.ofRaster(call)
                .filter(condition -> RasterColumnHandle.isRaster(columns.get(condition.variable())))
                .flatMap(condition -> condition.rasterBoxes().map(boxes -> Map.entry(condition.variable(), boxes)))
                .or(() -> SpatialCondition.ofGeometry(call).flatMap(condition -> geometrySrid(columns.get(condition.variable()), schema)
                        .flatMap(condition::geometryBoxes)
                        .map(boxes -> Map.entry(condition.variable(), boxes))));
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
}
