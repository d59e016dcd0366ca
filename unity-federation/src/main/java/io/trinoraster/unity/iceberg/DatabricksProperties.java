package io.trinoraster.unity.iceberg;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import io.trino.plugin.hive.HiveCompressionOption;
import io.trino.plugin.iceberg.IcebergTableProperties;
import io.trino.spi.connector.ConnectorTableMetadata;
import org.apache.iceberg.TableProperties;

import java.util.HashMap;
import java.util.Map;

/**
 * Databricks chooses the file format and compression of a managed Iceberg table itself, and reserves their properties.
 */
public final class DatabricksProperties
{
    // Iceberg's own defaults, so leaving them out changes nothing
    private static final Map<String, String> DEFAULTS = ImmutableMap.of(TableProperties.DEFAULT_FILE_FORMAT, "parquet", TableProperties.PARQUET_COMPRESSION, "zstd");

    private DatabricksProperties() {}

    /**
     * Keeps connector raster from choosing another compression for a table with rasters.
     */
    public static ConnectorTableMetadata withCompression(ConnectorTableMetadata table)
    {
        Map<String, Object> properties = new HashMap<>(table.getProperties());
        properties.putIfAbsent(IcebergTableProperties.COMPRESSION_CODEC, HiveCompressionOption.ZSTD);
        return new ConnectorTableMetadata(table.getTable(), table.getColumns(), properties, table.getComment(), table.getCheckConstraints());
    }

    static Map<String, String> withoutDefaults(Map<String, String> properties)
    {
        return ImmutableMap.copyOf(Maps.filterEntries(properties, entry -> !entry.getValue().equalsIgnoreCase(DEFAULTS.get(entry.getKey()))));
    }
}
