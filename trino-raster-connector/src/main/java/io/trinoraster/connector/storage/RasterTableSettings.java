package io.trinoraster.connector.storage;

import com.google.common.collect.ImmutableMap;
import io.airlift.units.DataSize;
import io.trino.plugin.hive.HiveCompressionOption;
import io.trino.plugin.iceberg.IcebergFileFormat;
import io.trino.spi.connector.ConnectorTableMetadata;
import io.trinoraster.connector.format.StoredField;
import io.trinoraster.connector.format.StoredFormat;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.UpdateProperties;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.airlift.units.DataSize.Unit.MEGABYTE;
import static io.trino.plugin.iceberg.IcebergTableProperties.COMPRESSION_CODEC;
import static io.trino.plugin.iceberg.IcebergTableProperties.getFileFormat;
import static org.apache.iceberg.TableProperties.METRICS_MODE_COLUMN_CONF_PREFIX;
import static org.apache.iceberg.TableProperties.PARQUET_ROW_GROUP_SIZE_BYTES;
import static org.apache.iceberg.TableProperties.WRITE_TARGET_FILE_SIZE_BYTES;

/**
 * The Iceberg properties of a table with rasters. Other engines honour them too.
 */
final class RasterTableSettings
{
    // A look-up reads a whole row group of each band that it needs, and every split parses its file's whole footer
    private static final Map<String, String> SIZES = ImmutableMap.of(
            PARQUET_ROW_GROUP_SIZE_BYTES, String.valueOf(DataSize.of(8, MEGABYTE).toBytes()),
            WRITE_TARGET_FILE_SIZE_BYTES, String.valueOf(DataSize.of(128, MEGABYTE).toBytes()));

    private RasterTableSettings() {}

    /**
     * Turns off Parquet's compression, which can only be chosen for a whole file, since pixels come compressed.
     */
    static ConnectorTableMetadata withDefaults(ConnectorTableMetadata table)
    {
        if (getFileFormat(table.getProperties()) != IcebergFileFormat.PARQUET || table.getColumns().stream().noneMatch(column -> StoredFormat.holdsRasters(column.getType()))) {
            return table;
        }
        Map<String, Object> properties = new HashMap<>(table.getProperties());
        properties.putIfAbsent(COMPRESSION_CODEC, HiveCompressionOption.NONE);
        return new ConnectorTableMetadata(table.getTable(), table.getColumns(), properties, table.getComment(), table.getCheckConstraints());
    }

    /**
     * Brings the properties in line with the schema. Metrics properties name their fields,
     * and one that names a renamed or dropped field makes Iceberg refuse every later change of properties.
     */
    static void update(Table table)
    {
        Schema schema = table.schema();
        Map<String, String> missing = new HashMap<>();
        StoredFormat.rasterStructs(schema).forEach(raster -> {
            missing.putAll(SIZES);
            StoredFormat.fieldIds(raster, StoredField::isSearchKey).forEach(id -> missing.put(METRICS_MODE_COLUMN_CONF_PREFIX + schema.findColumnName(id), "full"));
            StoredFormat.fieldIds(raster, StoredField::holdsPixels).forEach(id -> missing.put(METRICS_MODE_COLUMN_CONF_PREFIX + schema.findColumnName(id), "none"));
        });
        missing.keySet().removeAll(table.properties().keySet());
        List<String> stale = table.properties().keySet().stream()
                .filter(key -> key.startsWith(METRICS_MODE_COLUMN_CONF_PREFIX) && schema.findField(key.substring(METRICS_MODE_COLUMN_CONF_PREFIX.length())) == null)
                .collect(toImmutableList());
        if (missing.isEmpty() && stale.isEmpty()) {
            return;
        }
        UpdateProperties update = table.updateProperties();
        missing.forEach(update::set);
        stale.forEach(update::remove);
        update.commit();
    }
}
