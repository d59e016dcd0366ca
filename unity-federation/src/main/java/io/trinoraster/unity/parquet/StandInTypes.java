package io.trinoraster.unity.parquet;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableList;
import io.delta.kernel.exceptions.KernelException;
import io.delta.kernel.internal.types.DataTypeJsonSerDe;
import io.delta.kernel.types.GeographyType;
import io.delta.kernel.types.GeometryType;
import io.delta.kernel.types.StructField;
import io.trinoraster.connector.geometry.CrsNames;

import java.util.Optional;

/**
 * Kernel refuses a whole table for one type that it does not know. So before it sees a schema, such a column gets a type that it knows, and a mark.
 * A {@code void} field is then a string that is always NULL, and any other an error when it is read.
 */
public final class StandInTypes
{
    private static final String VOID = "trino-raster.void";
    private static final String UNREADABLE = "trino-raster.unreadable";
    private static final JsonMapper JSON = new JsonMapper();

    private StandInTypes() {}

    public static String inSchema(String schemaJson)
    {
        JsonNode schema;
        try {
            schema = JSON.readTree(schemaJson);
        }
        catch (JsonProcessingException e) {
            throw new IllegalArgumentException("The schema is no JSON: " + e.getOriginalMessage(), e);
        }
        JsonNode before = schema.deepCopy();
        for (JsonNode column : schema.path("fields")) {
            unreadableType(column).ifPresent(type -> replace((ObjectNode) column, "binary", UNREADABLE, type));
        }
        return schema.equals(before) ? schemaJson : schema.toString();
    }

    static boolean isVoid(StructField field)
    {
        return field.getMetadata().contains(VOID);
    }

    /**
     * The type that keeps a column from being read.
     */
    public static Optional<String> unreadableType(StructField column)
    {
        return Optional.ofNullable(column.getMetadata().getString(UNREADABLE));
    }

    public static boolean occurIn(String schemaJson)
    {
        return schemaJson.contains(VOID) || schemaJson.contains(UNREADABLE);
    }

    // Replaces the void fields on its way
    private static Optional<String> unreadableType(JsonNode field)
    {
        if (field.path("type").asText().equals("void")) {
            replace((ObjectNode) field, "string", VOID, "true");
            return Optional.empty();
        }
        return unreadablePart(field.path("type"));
    }

    private static Optional<String> unreadablePart(JsonNode type)
    {
        if (type.isTextual()) {
            return Optional.of(type.asText()).filter(_ -> !isReadable(type));
        }
        return switch (type.path("type").asText()) {
            case "struct" -> type.path("fields").valueStream().flatMap(field -> unreadableType(field).stream()).findFirst();
            case "array" -> unreadablePart(type.path("elementType"));
            case "map" -> unreadablePart(type.path("keyType")).or(() -> unreadablePart(type.path("valueType")));
            default -> Optional.of(type.path("type").asText());
        };
    }

    private static boolean isReadable(JsonNode name)
    {
        try {
            String schema = "{\"type\":\"struct\",\"fields\":[{\"name\":\"a\",\"type\":%s,\"nullable\":true}]}".formatted(name);
            return switch (DataTypeJsonSerDe.deserializeStructType(schema).at(0).getDataType()) {
                case GeometryType geometry -> CrsNames.srid(geometry.getCRS()).isPresent();
                case GeographyType geography -> CrsNames.srid(geography.getCRS()).isPresent() && geography.getAlgorithm().equalsIgnoreCase(GeographyType.DEFAULT_ALGORITHM);
                default -> true;
            };
        }
        catch (KernelException | IllegalArgumentException _) {
            return false;
        }
    }

    private static void replace(ObjectNode field, String type, String mark, String value)
    {
        // These two describe the parts of the old type
        field.put("type", type).withObjectProperty("metadata").put(mark, value).remove(ImmutableList.of("delta.typeChanges", "__COLLATIONS"));
    }
}
