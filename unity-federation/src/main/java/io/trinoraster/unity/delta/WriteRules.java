package io.trinoraster.unity.delta;

import io.delta.kernel.internal.SnapshotImpl;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.SchemaTableName;
import io.trinoraster.unity.catalog.UnityTable;
import io.trinoraster.unity.parquet.DeltaTypes;
import io.trinoraster.unity.parquet.DeltaValues;
import io.trinoraster.unity.parquet.StandInTypes;

import java.util.List;
import java.util.Map;
import java.util.Optional;

import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;

/**
 * Which Delta tables this connector may change. Kernel refuses the table features that it lacks itself.
 */
final class WriteRules
{
    private WriteRules() {}

    static void checkExternal(UnityTable table)
    {
        if (!table.isExternal() || table.isCatalogManaged()) {
            throw refusal(table, "it is a managed Delta table, which only its catalog's own commits may change; write an external Delta or a managed Iceberg table");
        }
    }

    static void checkWritable(DeltaSnapshot snapshot)
    {
        Map<String, String> properties = snapshot.snapshot().getTableProperties();
        if (!properties.getOrDefault("delta.universalFormat.enabledFormats", "").isEmpty()
                || properties.entrySet().stream().anyMatch(entry -> entry.getKey().startsWith("delta.enableIcebergCompat") && Boolean.parseBoolean(entry.getValue()))) {
            throw refusal(snapshot.table(), "it is a UniForm table, and its Iceberg metadata would fall behind");
        }
        checkExternal(snapshot.table());
    }

    static void checkReplaceable(SchemaTableName name, SnapshotImpl snapshot)
    {
        if (Boolean.parseBoolean(snapshot.getTableProperties().get("delta.appendOnly"))) {
            throw new TrinoException(NOT_SUPPORTED, "Cannot replace %s: it has delta.appendOnly set".formatted(name));
        }
    }

    static void checkColumns(SchemaTableName table, List<DeltaColumn> columns)
    {
        for (DeltaColumn column : columns) {
            StructField field = column.field();
            Optional<String> obstacle = Optional.empty();
            // The engine checks NOT NULL only for whole columns
            if (hasRequiredPart(field.getDataType())) {
                obstacle = Optional.of("has a NOT NULL part");
            }
            if (field.getMetadata().contains("CURRENT_DEFAULT")) {
                obstacle = Optional.of("has a default value (table feature allowColumnDefaults)");
            }
            if (field.getMetadata().contains("__CHAR_VARCHAR_TYPE_STRING")) {
                obstacle = Optional.of("has a limit on its length");
            }
            if (column.role() == DeltaColumn.Role.PARTITION && !DeltaValues.hasText(column.type())) {
                obstacle = Optional.of("is a partition column of type " + column.type().getDisplayName());
            }
            if (StandInTypes.occurIn(column.schemaJson())) {
                obstacle = Optional.of("has the type " + StandInTypes.unreadableType(field).orElse("void"));
            }
            obstacle.ifPresent(reason -> {
                throw new TrinoException(NOT_SUPPORTED, "Cannot write to %s: column %s %s".formatted(table, column.name(), reason));
            });
            DeltaTypes.toDelta(column.type());
        }
    }

    private static boolean hasRequiredPart(DataType type)
    {
        return switch (type) {
            case StructType struct -> struct.fields().stream().anyMatch(field -> !field.isNullable() || hasRequiredPart(field.getDataType()));
            case ArrayType array -> !array.containsNull() || hasRequiredPart(array.getElementType());
            case MapType map -> !map.isValueContainsNull() || hasRequiredPart(map.getKeyType()) || hasRequiredPart(map.getValueType());
            default -> false;
        };
    }

    static TrinoException refusal(UnityTable table, String reason)
    {
        return new TrinoException(NOT_SUPPORTED, "Cannot write to %s: %s".formatted(table.name(), reason));
    }
}
