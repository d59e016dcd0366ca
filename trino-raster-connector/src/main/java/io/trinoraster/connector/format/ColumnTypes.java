package io.trinoraster.connector.format;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.trino.spi.connector.ColumnMetadata;
import io.trino.spi.connector.ConnectorMaterializedViewDefinition;
import io.trino.spi.connector.ConnectorTableMetadata;
import io.trino.spi.connector.ConnectorViewDefinition;
import io.trino.spi.connector.RelationColumnsMetadata;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.MapType;
import io.trino.spi.type.RowType;
import io.trino.spi.type.Type;
import io.trino.spi.type.TypeId;
import io.trino.spi.type.TypeOperators;

import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

import static com.google.common.collect.ImmutableList.toImmutableList;

/**
 * Finds and replaces types, at any depth of arrays, maps and rows, in Trino's descriptions of tables and views.
 */
public final class ColumnTypes
{
    static final TypeOperators TYPE_OPERATORS = new TypeOperators();

    private ColumnTypes() {}

    /**
     * An array's element type, a map's key and value types, or a row's field types.
     */
    public static List<Type> parts(Type type)
    {
        return switch (type) {
            case ArrayType array -> ImmutableList.of(array.getElementType());
            case MapType map -> ImmutableList.of(map.getKeyType(), map.getValueType());
            case RowType row -> Lists.transform(row.getFields(), RowType.Field::getType);
            default -> ImmutableList.of();
        };
    }

    public static boolean contains(Type type, Predicate<Type> wanted)
    {
        return wanted.test(type) || parts(type).stream().anyMatch(part -> contains(part, wanted));
    }

    /**
     * The wanted types in the order of their declaration.
     */
    public static Stream<Type> find(Type type, Predicate<Type> wanted)
    {
        return wanted.test(type) ? Stream.of(type) : parts(type).stream().flatMap(part -> find(part, wanted));
    }

    /**
     * Replaces the wanted types, in the order of their declaration.
     */
    public static Type replace(Type type, Predicate<Type> wanted, UnaryOperator<Type> replacement)
    {
        if (wanted.test(type)) {
            return replacement.apply(type);
        }
        if (!contains(type, wanted)) {
            return type;
        }
        return switch (type) {
            case ArrayType array -> new ArrayType(replace(array.getElementType(), wanted, replacement));
            case MapType map -> new MapType(replace(map.getKeyType(), wanted, replacement), replace(map.getValueType(), wanted, replacement), TYPE_OPERATORS);
            case RowType row -> RowType.from(row.getFields().stream()
                    .map(field -> new RowType.Field(field.getName(), replace(field.getType(), wanted, replacement)))
                    .collect(toImmutableList()));
            default -> type;
        };
    }

    public static ColumnMetadata rewrite(ColumnMetadata column, UnaryOperator<Type> rewrite)
    {
        return ColumnMetadata.builderFrom(column).setType(rewrite.apply(column.getType())).build();
    }

    public static ConnectorTableMetadata rewrite(ConnectorTableMetadata table, UnaryOperator<Type> rewrite)
    {
        return withColumns(table, Lists.transform(table.getColumns(), column -> rewrite(column, rewrite)));
    }

    public static ConnectorTableMetadata withColumns(ConnectorTableMetadata table, List<ColumnMetadata> columns)
    {
        return new ConnectorTableMetadata(table.getTable(), columns, table.getProperties(), table.getComment(), table.getCheckConstraints());
    }

    public static ConnectorViewDefinition rewrite(ConnectorViewDefinition view, UnaryOperator<TypeId> rewrite)
    {
        return new ConnectorViewDefinition(
                view.getOriginalSql(),
                view.getCatalog(),
                view.getSchema(),
                rewriteViewColumns(view.getColumns(), rewrite),
                view.getComment(),
                view.getOwner(),
                view.isRunAsInvoker(),
                view.getPath());
    }

    public static ConnectorMaterializedViewDefinition rewrite(ConnectorMaterializedViewDefinition view, UnaryOperator<TypeId> rewrite)
    {
        return new ConnectorMaterializedViewDefinition(
                view.getOriginalSql(),
                view.getStorageTable(),
                view.getCatalog(),
                view.getSchema(),
                rewriteMaterializedColumns(view.getColumns(), rewrite),
                view.getGracePeriod(),
                view.getWhenStaleBehavior(),
                view.getComment(),
                view.getOwner(),
                view.getPath());
    }

    public static RelationColumnsMetadata rewrite(RelationColumnsMetadata relation, UnaryOperator<Type> rewriteType, UnaryOperator<TypeId> rewriteId)
    {
        return new RelationColumnsMetadata(
                relation.name(),
                relation.materializedViewColumns().map(columns -> rewriteMaterializedColumns(columns, rewriteId)),
                relation.viewColumns().map(columns -> rewriteViewColumns(columns, rewriteId)),
                relation.tableColumns().map(columns -> columns.stream().map(column -> rewrite(column, rewriteType)).collect(toImmutableList())),
                relation.redirected());
    }

    private static List<ConnectorViewDefinition.ViewColumn> rewriteViewColumns(List<ConnectorViewDefinition.ViewColumn> columns, UnaryOperator<TypeId> rewrite)
    {
        return columns.stream()
                .map(column -> new ConnectorViewDefinition.ViewColumn(column.getName(), rewrite.apply(column.getType()), column.getComment()))
                .collect(toImmutableList());
    }

    private static List<ConnectorMaterializedViewDefinition.Column> rewriteMaterializedColumns(List<ConnectorMaterializedViewDefinition.Column> columns, UnaryOperator<TypeId> rewrite)
    {
        return columns.stream()
                .map(column -> new ConnectorMaterializedViewDefinition.Column(column.getName(), rewrite.apply(column.getType()), column.getComment()))
                .collect(toImmutableList());
    }
}
