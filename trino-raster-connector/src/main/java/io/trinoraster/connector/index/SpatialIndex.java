package io.trinoraster.connector.index;

import com.google.common.collect.MapDifference;
import com.google.common.collect.Maps;
import io.airlift.units.DataSize;
import io.trino.plugin.iceberg.IcebergColumnHandle;
import io.trino.spi.TrinoException;
import io.trinoraster.connector.geometry.GeometryBounds;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.UpdateProperties;
import org.apache.iceberg.types.Types;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

import static io.airlift.units.DataSize.Unit.KILOBYTE;
import static io.trino.spi.StandardErrorCode.INVALID_PROCEDURE_ARGUMENT;

/**
 * The column that a table is clustered by and the file size asked for. Table properties keep both, for {@code optimize}.
 */
public record SpatialIndex(int fieldId, Optional<Long> fileBytes)
{
    private static final String FIELD_ID = "write.spatial-index.field-id";
    private static final String FILE_BYTES = "write.spatial-index.target-file-size-bytes";
    private static final DataSize MIN_FILE_SIZE = DataSize.of(1, KILOBYTE);

    static SpatialIndex fromArguments(Map<String, Object> arguments, Collection<IcebergColumnHandle> columns)
    {
        String name = (String) arguments.get(IndexConnector.COLUMN_NAME);
        if (name == null) {
            throw new TrinoException(INVALID_PROCEDURE_ARGUMENT, "create_spatial_index needs the argument column_name");
        }
        IcebergColumnHandle column = columns.stream()
                .filter(candidate -> candidate.getName().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new TrinoException(INVALID_PROCEDURE_ARGUMENT, "Column '%s' does not exist".formatted(name)));
        if (!HilbertKeys.supports(column.getType())) {
            throw new TrinoException(INVALID_PROCEDURE_ARGUMENT, "Column '%s' is neither a raster nor a geometry".formatted(name));
        }
        Optional<DataSize> fileSize = Optional.ofNullable((DataSize) arguments.get(IndexConnector.TARGET_FILE_SIZE));
        if (fileSize.filter(size -> size.compareTo(MIN_FILE_SIZE) < 0).isPresent()) {
            throw new TrinoException(INVALID_PROCEDURE_ARGUMENT, "target_file_size must be at least %s, not %s".formatted(MIN_FILE_SIZE, fileSize.orElseThrow()));
        }
        return new SpatialIndex(column.getId(), fileSize.map(DataSize::toBytes));
    }

    /**
     * The index that a table has, unless its column is gone.
     */
    static Optional<SpatialIndex> fromProperties(Map<String, String> properties, Collection<IcebergColumnHandle> columns)
    {
        return columns.stream()
                .filter(column -> String.valueOf(column.getId()).equals(properties.get(FIELD_ID)) && HilbertKeys.supports(column.getType()))
                .findFirst()
                .map(column -> new SpatialIndex(column.getId(), Optional.ofNullable(properties.get(FILE_BYTES)).map(Long::parseLong)));
    }

    /**
     * The table's properties once it has this index.
     */
    Map<String, String> addTo(Map<String, String> tableProperties, Schema schema)
    {
        Map<String, String> properties = new HashMap<>(tableProperties);
        properties.put(FIELD_ID, String.valueOf(fieldId));
        fileBytes.ifPresentOrElse(bytes -> properties.put(FILE_BYTES, bytes.toString()), () -> properties.remove(FILE_BYTES));
        if (schema.findType(fieldId) instanceof Types.GeometryType) {
            properties.put(GeometryBounds.property(fieldId), "true");
        }
        return properties;
    }

    void storeIn(Table table)
    {
        MapDifference<String, String> difference = Maps.difference(table.properties(), addTo(table.properties(), table.schema()));
        UpdateProperties update = table.updateProperties();
        difference.entriesOnlyOnLeft().keySet().forEach(update::remove);
        difference.entriesOnlyOnRight().forEach(update::set);
        difference.entriesDiffering().forEach((name, values) -> update.set(name, values.rightValue()));
        update.commit();
    }
}
