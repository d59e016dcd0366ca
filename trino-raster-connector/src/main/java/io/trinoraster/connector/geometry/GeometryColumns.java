package io.trinoraster.connector.geometry;

import io.trino.spi.TrinoException;
import io.trino.spi.connector.ColumnMetadata;
import io.trino.spi.connector.ColumnPosition;
import io.trino.spi.type.StandardTypes;
import io.trino.spi.type.Type;
import io.trino.spi.type.TypeDescriptor;
import io.trino.spi.type.TypeManager;
import io.trinoraster.connector.format.ColumnTypes;
import io.trinoraster.connector.internals.GeometryTypeTags;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.UpdateSchema;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;

import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trino.geospatial.serde.JtsGeometrySerde.OGC_CRS84_SRID;
import static io.trino.plugin.iceberg.IcebergErrorCode.ICEBERG_COMMIT_ERROR;
import static io.trino.plugin.iceberg.TypeConverter.toIcebergTypeForNewColumn;
import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;
import static java.util.Objects.requireNonNullElse;

/**
 * Maps {@code geometry(srid)} to Iceberg's geometry type with that CRS, and back. Trino alone makes every geometry column CRS84.
 */
public final class GeometryColumns
{
    private GeometryColumns() {}

    public static boolean isSpatial(Type type)
    {
        return isGeometry(type) || type.getBaseName().equals(StandardTypes.SPHERICAL_GEOGRAPHY);
    }

    public static boolean hasSrid(Type type)
    {
        return ColumnTypes.contains(type, SridGeometryType.class::isInstance);
    }

    public static int srid(Types.GeometryType type)
    {
        return StandInSrids.isStandIn(type) ? 0 : CrsNames.srid(type.crs()).orElseThrow();
    }

    public static Type withoutSrids(Type type, TypeManager typeManager)
    {
        return ColumnTypes.replace(type, SridGeometryType.class::isInstance, _ -> typeManager.getType(new TypeDescriptor(StandardTypes.GEOMETRY)));
    }

    public static List<ColumnMetadata> withSrids(List<ColumnMetadata> columns, Supplier<Schema> schema)
    {
        return columns.stream()
                .map(column -> {
                    if (!ColumnTypes.contains(column.getType(), GeometryColumns::isGeometry)) {
                        return column;
                    }
                    Iterator<NestedField> fields = geometryFields(schema.get().caseInsensitiveFindField(column.getName())).iterator();
                    Type type = ColumnTypes.replace(column.getType(), GeometryColumns::isGeometry, geometry -> {
                        int srid = srid((Types.GeometryType) fields.next().type());
                        return srid == 0 ? geometry : new SridGeometryType(srid);
                    });
                    return ColumnMetadata.builderFrom(column).setType(type).build();
                })
                .collect(toImmutableList());
    }

    /**
     * Sets the CRS of the geometry columns of a table that is being created.
     */
    public static void declareSrids(Table table, List<ColumnMetadata> columns)
    {
        Map<Integer, org.apache.iceberg.types.Type> declared = new HashMap<>();
        for (ColumnMetadata column : columns) {
            declared.putAll(declaredTypes(table.schema().caseInsensitiveFindField(column.getName()), column.getType()));
        }
        if (!declared.isEmpty()) {
            // UpdateSchema allows no change of CRS, though the table holds no rows yet
            TableOperations operations = ((HasTableOperations) table).operations();
            operations.commit(operations.current(), withFieldTypes(operations.current(), declared).build());
        }
    }

    public static void addColumn(Table table, ColumnMetadata column, ColumnPosition position, TypeManager typeManager)
    {
        if (!column.isNullable() || column.getDefaultValue().isPresent()) {
            throw new TrinoException(NOT_SUPPORTED, "An added geometry column cannot be NOT NULL or have a default value");
        }
        commit(table, update -> {
            update.addColumn(null, column.getName(), icebergType(column.getType(), typeManager), column.getComment().orElse(null));
            switch (position) {
                case ColumnPosition.First _ -> update.moveFirst(column.getName());
                case ColumnPosition.After after -> update.moveAfter(column.getName(), after.columnName());
                case ColumnPosition.Last _ -> {}
            }
        });
    }

    public static void addField(Table table, List<String> parentPath, String name, Type type, TypeManager typeManager)
    {
        String parent = table.schema().findColumnName(table.schema().caseInsensitiveFindField(String.join(".", parentPath)).fieldId());
        commit(table, update -> update.addColumn(parent, name, icebergType(type, typeManager)));
    }

    static TableMetadata.Builder withFieldTypes(TableMetadata metadata, Map<Integer, org.apache.iceberg.types.Type> types)
    {
        Schema schema = new Schema(replaceTypes(metadata.schema().asStruct(), types).asStructType().fields(), metadata.schema().identifierFieldIds());
        return TableMetadata.buildFrom(metadata).setCurrentSchema(schema, metadata.lastColumnId());
    }

    private static void commit(Table table, Consumer<UpdateSchema> change)
    {
        try {
            UpdateSchema update = table.updateSchema();
            change.accept(update);
            update.commit();
        }
        catch (RuntimeException e) {
            throw new TrinoException(ICEBERG_COMMIT_ERROR, "Failed to add a geometry column: " + requireNonNullElse(e.getMessage(), e), e);
        }
    }

    private static org.apache.iceberg.types.Type icebergType(Type type, TypeManager typeManager)
    {
        NestedField field = NestedField.optional(0, "column", toIcebergTypeForNewColumn(withoutSrids(type, typeManager), new AtomicInteger(1)));
        return replaceTypes(Types.StructType.of(field), declaredTypes(field, type)).asStructType().fieldType("column");
    }

    /**
     * The Iceberg type, by field id, of each geometry within the field that is declared with a CRS other than the default.
     */
    private static Map<Integer, org.apache.iceberg.types.Type> declaredTypes(NestedField field, Type declaredType)
    {
        Map<Integer, org.apache.iceberg.types.Type> types = new HashMap<>();
        Iterator<NestedField> fields = geometryFields(field).iterator();
        ColumnTypes.find(declaredType, type -> isGeometry(type) || type instanceof SridGeometryType).forEachOrdered(type -> {
            int fieldId = fields.next().fieldId();
            int srid = type instanceof SridGeometryType geometry ? geometry.srid() : GeometryTypeTags.srid(type).orElse(OGC_CRS84_SRID);
            if (srid != OGC_CRS84_SRID) {
                types.put(fieldId, Types.GeometryType.of("EPSG:" + srid));
            }
        });
        return types;
    }

    private static Stream<NestedField> geometryFields(NestedField field)
    {
        if (field.type().isNestedType()) {
            return field.type().asNestedType().fields().stream().flatMap(GeometryColumns::geometryFields);
        }
        return Stream.of(field).filter(leaf -> leaf.type() instanceof Types.GeometryType);
    }

    static org.apache.iceberg.types.Type replaceTypes(org.apache.iceberg.types.Type type, Map<Integer, org.apache.iceberg.types.Type> types)
    {
        if (!type.isNestedType()) {
            return type;
        }
        List<NestedField> fields = type.asNestedType().fields().stream()
                .map(field -> NestedField.from(field).ofType(types.getOrDefault(field.fieldId(), replaceTypes(field.type(), types))).build())
                .collect(toImmutableList());
        NestedField first = fields.getFirst();
        NestedField last = fields.getLast();
        if (type.isListType()) {
            return last.isOptional() ? Types.ListType.ofOptional(last.fieldId(), last.type()) : Types.ListType.ofRequired(last.fieldId(), last.type());
        }
        if (type.isMapType()) {
            return last.isOptional()
                    ? Types.MapType.ofOptional(first.fieldId(), last.fieldId(), first.type(), last.type())
                    : Types.MapType.ofRequired(first.fieldId(), last.fieldId(), first.type(), last.type());
        }
        return Types.StructType.of(fields);
    }

    private static boolean isGeometry(Type type)
    {
        return !(type instanceof SridGeometryType) && type.getBaseName().equals(StandardTypes.GEOMETRY);
    }
}
