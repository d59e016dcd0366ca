package io.trinoraster.unity.delta;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.delta.kernel.internal.types.DataTypeJsonSerDe;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.BasePrimitiveType;
import io.delta.kernel.types.ByteType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.DecimalType;
import io.delta.kernel.types.IntegerType;
import io.delta.kernel.types.LongType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.ShortType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import io.trinoraster.unity.catalog.UnityTable;
import io.trinoraster.unity.parquet.StandInTypes;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

import static com.google.common.base.CaseFormat.LOWER_CAMEL;
import static com.google.common.base.CaseFormat.LOWER_HYPHEN;
import static java.util.Locale.ENGLISH;
import static java.util.stream.Collectors.joining;

/**
 * A Delta schema in the form of the catalog's own list of columns.
 */
final class CatalogColumns
{
    private static final Pattern NESTED_TYPE_KEY = Pattern.compile("(?<=[{,]\")(elementType|containsNull|keyType|valueType|valueContainsNull)(?=\":)");

    private CatalogColumns() {}

    static ArrayNode toJson(StructType schema, List<String> partitionColumns)
    {
        ArrayNode columns = JsonNodeFactory.instance.arrayNode();
        for (StructField field : schema.fields()) {
            String text = sqlText(field.getDataType());
            int position = columns.size();
            ObjectNode column = columns.addObject()
                    .put("name", field.getName())
                    .put("position", position)
                    .put("nullable", field.isNullable())
                    .put("type_text", text)
                    .put("type_name", typeName(field.getDataType(), text))
                    .put("type_json", DataTypeJsonSerDe.serializeStructField(field));
            if (field.getDataType() instanceof DecimalType decimal) {
                column.put("type_precision", decimal.getPrecision()).put("type_scale", decimal.getScale());
            }
            if (partitionColumns.contains(field.getName())) {
                column.put("partition_index", partitionColumns.indexOf(field.getName()));
            }
            Optional.ofNullable(field.getMetadata().getString("comment")).ifPresent(comment -> column.put("comment", comment));
        }
        return columns;
    }

    /**
     * The Delta endpoint spells the keys of nested types with dashes.
     */
    static String toEndpointJson(StructType schema)
    {
        return NESTED_TYPE_KEY.matcher(schema.toJson()).replaceAll(key -> LOWER_CAMEL.to(LOWER_HYPHEN, key.group()));
    }

    static boolean lists(UnityTable table, StructType schema)
    {
        try {
            return schema(table).equals(schema);
        }
        catch (RuntimeException _) {
            // The catalog takes any text for a column's type
            return false;
        }
    }

    static StructType schema(UnityTable table)
    {
        return DataTypeJsonSerDe.deserializeStructType(StandInTypes.inSchema("{\"type\":\"struct\",\"fields\":[%s]}".formatted(String.join(",", table.fields()))));
    }

    private static String typeName(DataType type, String sqlText)
    {
        String name = type instanceof BasePrimitiveType && !(type instanceof IntegerType) ? type.toString() : sqlText.replaceFirst("(?s)[<(].*", "");
        return name.toUpperCase(ENGLISH);
    }

    private static String sqlText(DataType type)
    {
        return switch (type) {
            case StructType struct -> struct.fields().stream()
                    .map(field -> quoted(field.getName()) + ":" + sqlText(field.getDataType()))
                    .collect(joining(",", "struct<", ">"));
            case ArrayType array -> "array<%s>".formatted(sqlText(array.getElementType()));
            case MapType map -> "map<%s,%s>".formatted(sqlText(map.getKeyType()), sqlText(map.getValueType()));
            case DecimalType decimal -> "decimal(%s,%s)".formatted(decimal.getPrecision(), decimal.getScale());
            case ByteType _ -> "tinyint";
            case ShortType _ -> "smallint";
            case IntegerType _ -> "int";
            case LongType _ -> "bigint";
            default -> type.toString();
        };
    }

    private static String quoted(String name)
    {
        return name.matches("\\w+") ? name : "`" + name.replace("`", "``") + "`";
    }
}
