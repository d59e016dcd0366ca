package io.trinoraster.unity.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableSet;
import io.trino.spi.connector.SchemaTableName;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static com.google.common.collect.ImmutableMap.toImmutableMap;
import static java.util.Locale.ENGLISH;

/**
 * A table's entry in the catalog.
 *
 * @param storedSchema the schema's name in the letter case that the server keeps, as is storedName
 * @param fields each column as a field of a Spark schema in JSON
 */
public record UnityTable(
        String storedSchema,
        String storedName,
        String id,
        String type,
        String format,
        String location,
        Optional<String> comment,
        Map<String, String> properties,
        List<String> fields)
{
    // Databricks reports the format of its managed Iceberg tables as DELTA
    private static final Set<String> ICEBERG_KINDS = ImmutableSet.of("TABLE_DELTA_ICEBERG_MANAGED", "TABLE_ICEBERG_UNIFORM_MANAGED");
    private static final Set<String> ICEBERG_FORMATS = ImmutableSet.of("ICEBERG", "DELTA_UNIFORM_ICEBERG");

    static UnityTable fromJson(JsonNode table)
    {
        String kind = table.path("securable_kind").asText(table.at("/securable_kind_manifest/securable_kind").asText());
        return new UnityTable(
                table.path("schema_name").asText(),
                table.path("name").asText(),
                table.path("table_id").asText(),
                table.path("table_type").asText(),
                ICEBERG_KINDS.contains(kind) ? "ICEBERG" : table.path("data_source_format").asText(""),
                CharMatcher.is('/').trimTrailingFrom(table.path("storage_location").asText("")),
                Optional.ofNullable(table.path("comment").textValue()).filter(comment -> !comment.isEmpty()),
                table.path("properties").propertyStream().collect(toImmutableMap(Map.Entry::getKey, entry -> entry.getValue().asText())),
                table.path("columns").valueStream()
                        .sorted(Comparator.comparingInt(column -> column.path("position").asInt()))
                        .map(column -> column.path("type_json").asText())
                        .collect(toImmutableList()));
    }

    public SchemaTableName name()
    {
        return new SchemaTableName(storedSchema, storedName);
    }

    public boolean isIceberg()
    {
        return ICEBERG_FORMATS.contains(format);
    }

    public boolean isDelta()
    {
        return format.equals("DELTA") && !location.isEmpty();
    }

    /**
     * A materialized view counts as a table if its rows can be read.
     */
    public boolean isView()
    {
        return type.endsWith("VIEW") && !isDelta() && !isIceberg();
    }

    public boolean isExternal()
    {
        return type.equals("EXTERNAL");
    }

    /**
     * Whether the catalog, and not the log alone, knows the newest commits.
     */
    public boolean isCatalogManaged()
    {
        return properties.containsKey("delta.feature.catalogManaged");
    }

    /**
     * As in "managed table of format DELTA" or "view".
     */
    public String description()
    {
        String words = type.toLowerCase(ENGLISH).replace('_', ' ');
        return format.isEmpty() ? words : "%s table of format %s".formatted(words, format);
    }
}
