package io.trinoraster.connector.planning;

import com.google.common.collect.Maps;
import io.trino.spi.connector.Assignment;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ConnectorMetadata;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.ProjectionApplicationResult;
import io.trino.spi.expression.ConnectorExpression;
import io.trino.spi.expression.FieldDereference;
import io.trino.spi.expression.Variable;
import io.trinoraster.connector.format.ColumnTypes;
import io.trinoraster.connector.format.StoredFormat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static com.google.common.collect.ImmutableMap.toImmutableMap;
import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static io.trino.plugin.base.expression.ConnectorExpressions.extractVariables;
import static io.trino.plugin.base.projection.ApplyProjectionUtil.extractSupportedProjectedColumns;
import static io.trino.plugin.base.projection.ApplyProjectionUtil.replaceWithNewVariables;

/**
 * Lets Iceberg pick columns and row fields, some of which hold rasters.
 */
final class ProjectionPushdown
{
    private ProjectionPushdown() {}

    static Optional<ProjectionApplicationResult<ConnectorTableHandle>> apply(
            ConnectorMetadata stored,
            ConnectorSession session,
            ConnectorTableHandle table,
            List<ConnectorExpression> projections,
            Map<String, ColumnHandle> assignments)
    {
        if (mayHideReferences(projections, assignments)) {
            return Optional.empty();
        }
        List<ConnectorExpression> references = projections.stream()
                .flatMap(projection -> extractSupportedProjectedColumns(projection).stream())
                .distinct()
                .collect(toImmutableList());
        List<ConnectorExpression> storedReferences = references.stream()
                .map(reference -> withStoredTypes(reference, assignments))
                .collect(toImmutableList());
        return stored.applyProjection(session, table, storedReferences, Maps.transformValues(assignments, RasterColumnHandle::unwrap)).map(result -> {
            Map<ConnectorExpression, Variable> variables = IntStream.range(0, references.size()).boxed()
                    .collect(toImmutableMap(references::get, index -> new Variable(((Variable) result.getProjections().get(index)).getName(), references.get(index).getType())));
            return new ProjectionApplicationResult<>(
                    result.getHandle(),
                    projections.stream().map(projection -> replaceWithNewVariables(projection, variables)).collect(toImmutableList()),
                    result.getAssignments().stream()
                            .map(assignment -> new Assignment(
                                    assignment.getVariable(),
                                    RasterColumnHandle.wrap(assignment.getColumn()),
                                    StoredFormat.exposedType(assignment.getType())))
                            .collect(toImmutableList()),
                    false);
        });
    }

    /**
     * The engine does not show what a lambda captures if its body has a CASE or the like, and any result would rename those columns under it.
     * The sign of one is a column that seems unused. One that really is comes back pruned.
     */
    private static boolean mayHideReferences(List<ConnectorExpression> projections, Map<String, ColumnHandle> assignments)
    {
        return !projections.stream()
                .flatMap(projection -> extractVariables(projection).stream())
                .map(Variable::getName)
                .collect(toImmutableSet())
                .containsAll(assignments.keySet());
    }

    private static ConnectorExpression withStoredTypes(ConnectorExpression reference, Map<String, ColumnHandle> assignments)
    {
        if (reference instanceof FieldDereference field) {
            ConnectorExpression row = withStoredTypes(field.getTarget(), assignments);
            return new FieldDereference(ColumnTypes.parts(row.getType()).get(field.getField()), row, field.getField());
        }
        String name = ((Variable) reference).getName();
        return assignments.get(name) instanceof RasterColumnHandle raster ? new Variable(name, raster.stored().getType()) : reference;
    }
}
