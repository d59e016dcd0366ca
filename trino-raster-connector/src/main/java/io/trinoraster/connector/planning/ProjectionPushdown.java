package io.trinoraster.connector.planning;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import io.trino.spi.connector.Assignment;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ConnectorMetadata;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.ProjectionApplicationResult;
import io.trino.spi.expression.Call;
import io.trino.spi.expression.ConnectorExpression;
import io.trino.spi.expression.FieldDereference;
import io.trino.spi.expression.Variable;
import io.trinoraster.connector.format.ColumnTypes;
import io.trinoraster.connector.format.StoredFormat;
import io.trinoraster.pushdown.NeedsAnalysis;
import io.trinoraster.pushdown.RasterNeeds;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static com.google.common.collect.ImmutableMap.toImmutableMap;
import static io.trino.plugin.base.expression.ConnectorExpressions.extractVariables;
import static io.trino.plugin.base.projection.ApplyProjectionUtil.extractSupportedProjectedColumns;
import static io.trino.plugin.base.projection.ApplyProjectionUtil.replaceWithNewVariables;
import static io.trino.plugin.iceberg.IcebergSessionProperties.isProjectionPushdownEnabled;

/**
 * Lets Iceberg pick columns and row fields, then narrows each raster column to the fields and bands that the projections use.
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
        if (!isProjectionPushdownEnabled(session) || mayHideReferences(projections, assignments)) {
            return Optional.empty();
        }
        Optional<ProjectionApplicationResult<ConnectorTableHandle>> picked = pickColumns(stored, session, table, projections, assignments);
        ProjectionApplicationResult<ConnectorTableHandle> result = picked.orElseGet(() -> new ProjectionApplicationResult<>(table, projections, unchanged(projections, assignments), false));

        Map<String, RasterNeeds> needs = NeedsAnalysis.analyze(result.getProjections(), DeclaredFunctions.INSTANCE);
        List<Assignment> narrowed = result.getAssignments().stream()
                .map(assignment -> new Assignment(
                        assignment.getVariable(),
                        RasterColumnHandle.narrow(assignment.getColumn(), needs.getOrDefault(assignment.getVariable(), RasterNeeds.EVERYTHING)),
                        assignment.getType()))
                .collect(toImmutableList());
        if (picked.isEmpty() && Lists.transform(narrowed, Assignment::getColumn).equals(Lists.transform(result.getAssignments(), Assignment::getColumn))) {
            return Optional.empty();
        }
        return Optional.of(new ProjectionApplicationResult<>(result.getHandle(), result.getProjections(), narrowed, false));
    }

    /**
     * The engine does not show what a lambda captures if its body has a CASE or the like, and any result would rename those columns under it.
     * The signs of one are a column that seems unused, and a bare sequence, as of band numbers. Unused columns come back pruned.
     */
    private static boolean mayHideReferences(List<ConnectorExpression> projections, Map<String, ColumnHandle> assignments)
    {
        return !NeedsAnalysis.analyze(projections, DeclaredFunctions.INSTANCE).keySet().containsAll(assignments.keySet())
                || projections.stream().anyMatch(projection -> projection instanceof Call call && call.getFunctionName().getName().equals("sequence"));
    }

    private static List<Assignment> unchanged(List<ConnectorExpression> projections, Map<String, ColumnHandle> assignments)
    {
        return projections.stream()
                .flatMap(projection -> extractVariables(projection).stream())
                .filter(variable -> assignments.containsKey(variable.getName()))
                .distinct()
                .map(variable -> new Assignment(variable.getName(), assignments.get(variable.getName()), variable.getType()))
                .collect(toImmutableList());
    }

    private static Optional<ProjectionApplicationResult<ConnectorTableHandle>> pickColumns(
            ConnectorMetadata stored,
            ConnectorSession session,
            ConnectorTableHandle table,
            List<ConnectorExpression> projections,
            Map<String, ColumnHandle> assignments)
    {
        List<ConnectorExpression> references = projections.stream()
                .flatMap(projection -> extractSupportedProjectedColumns(projection).stream())
                .distinct()
                .collect(toImmutableList());
        List<ConnectorExpression> storedReferences = references.stream()
                .map(reference -> withStoredTypes(reference, assignments))
                .collect(toImmutableList());
        Map<ColumnHandle, ColumnHandle> earlier = assignments.values().stream()
                .collect(toImmutableMap(RasterColumnHandle::unwrap, Function.identity()));
        return stored.applyProjection(session, RasterTableHandle.unwrap(table), storedReferences, Maps.transformValues(assignments, RasterColumnHandle::unwrap)).map(result -> {
            Map<ConnectorExpression, Variable> variables = IntStream.range(0, references.size()).boxed()
                    .collect(toImmutableMap(references::get, index -> new Variable(((Variable) result.getProjections().get(index)).getName(), references.get(index).getType())));
            return new ProjectionApplicationResult<>(
                    RasterTableHandle.replaceStored(table, result.getHandle()),
                    projections.stream().map(projection -> replaceWithNewVariables(projection, variables)).collect(toImmutableList()),
                    result.getAssignments().stream()
                            .map(assignment -> new Assignment(
                                    assignment.getVariable(),
                                    earlier.getOrDefault(assignment.getColumn(), RasterColumnHandle.wrap(assignment.getColumn())),
                                    StoredFormat.exposedType(assignment.getType())))
                            .collect(toImmutableList()),
                    false);
        });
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
