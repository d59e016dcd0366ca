package io.trinoraster.unity.delta;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import io.trino.plugin.iceberg.IcebergTableProperties;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.ConnectorTableMetadata;
import io.trino.spi.session.PropertyMetadata;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trino.spi.StandardErrorCode.INVALID_TABLE_PROPERTY;
import static java.util.Locale.ENGLISH;

/**
 * The table properties of a Delta table. The Iceberg connector declares all but the type.
 */
public final class DeltaTableProperties
{
    public enum TableType
    {
        ICEBERG,
        DELTA,
    }

    public static final PropertyMetadata<TableType> TYPE = PropertyMetadata.enumProperty("type", "Table format: managed Iceberg, or external Delta", TableType.class, TableType.ICEBERG, false);

    private static final String LOCATION = IcebergTableProperties.LOCATION_PROPERTY;
    private static final String PARTITIONING = IcebergTableProperties.PARTITIONING_PROPERTY;

    private DeltaTableProperties() {}

    public static boolean isDelta(Map<String, Object> properties)
    {
        return properties.get(TYPE.getName()) == TableType.DELTA;
    }

    /**
     * Refuses the properties that only an Iceberg table has.
     */
    public static void check(Map<String, Object> properties, List<PropertyMetadata<?>> declared)
    {
        for (PropertyMetadata<?> property : declared) {
            String name = property.getName();
            if (!ImmutableSet.of(TYPE.getName(), LOCATION, PARTITIONING).contains(name) && !Objects.equals(properties.get(name), property.getDefaultValue())) {
                throw new TrinoException(INVALID_TABLE_PROPERTY, "A Delta table takes the properties type, location and partitioning, and not " + name);
            }
        }
    }

    static Map<String, Object> of(String location, List<String> partitioning)
    {
        ImmutableMap.Builder<String, Object> properties = ImmutableMap.<String, Object>builder().put(TYPE.getName(), TableType.DELTA).put(LOCATION, location);
        if (!partitioning.isEmpty()) {
            properties.put(PARTITIONING, partitioning);
        }
        return properties.buildOrThrow();
    }

    static Optional<String> location(ConnectorTableMetadata table)
    {
        Optional<String> location = IcebergTableProperties.getTableLocation(table.getProperties()).map(CharMatcher.is('/')::trimTrailingFrom);
        // The catalog and Delta's readers take it for a URI, and the object stores for a plain name
        if (location.isPresent() && (!location.orElseThrow().matches("[a-z0-9]+://[^/]*(/[^/\\s%?#]+)+") || (location.orElseThrow() + "/").matches(".*/\\.\\.?/.*"))) {
            throw new TrinoException(INVALID_TABLE_PROPERTY, "The location must be a folder such as s3://bucket/folder, without spaces, %, ?, # or dots for a name: " + location.orElseThrow());
        }
        return location;
    }

    static List<String> partitioning(ConnectorTableMetadata table)
    {
        List<String> names = IcebergTableProperties.getPartitioning(table.getProperties()).stream().map(name -> name.toLowerCase(ENGLISH)).collect(toImmutableList());
        for (String name : names) {
            if (table.getColumns().stream().noneMatch(column -> column.getName().equals(name))) {
                throw new TrinoException(INVALID_TABLE_PROPERTY, "A Delta table is partitioned by plain columns, and has no column " + name);
            }
        }
        if (names.size() >= table.getColumns().size() || ImmutableSet.copyOf(names).size() < names.size()) {
            throw new TrinoException(INVALID_TABLE_PROPERTY, "The partitioning must name each column at most once, and leave one out: " + names);
        }
        return names;
    }
}
