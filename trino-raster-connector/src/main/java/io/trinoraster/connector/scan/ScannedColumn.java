package io.trinoraster.connector.scan;

import com.google.common.collect.Sets;
import io.trino.plugin.iceberg.IcebergColumnHandle;
import io.trinoraster.connector.format.StoredField;
import io.trinoraster.connector.planning.RasterColumnHandle;

import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A raster column in one scan of one task: which bands the query has used so far, and what fetching them has cost. Thread-safe.
 */
final class ScannedColumn
{
    private final IcebergColumnHandle base;
    private final Map<StoredField, IcebergColumnHandle> pixelFields = new EnumMap<>(StoredField.class);
    private final Set<StoredField> usedFields = ConcurrentHashMap.newKeySet();
    // A band can be fetched after its split has ended. Then the next split that the engine asks reports it.
    private final AtomicLong unreportedBytes = new AtomicLong();
    private final AtomicLong unreportedNanos = new AtomicLong();

    ScannedColumn(RasterColumnHandle column)
    {
        base = column.stored().getBaseColumn();
        for (StoredField field : StoredField.values()) {
            if (field.holdsPixels()) {
                column.field(field).ifPresent(handle -> pixelFields.put(field, handle));
            }
        }
    }

    /**
     * The table's column: the raster itself, or the row that holds it.
     */
    IcebergColumnHandle base()
    {
        return base;
    }

    Map<StoredField, IcebergColumnHandle> pixelFields()
    {
        return pixelFields;
    }

    void recordUse(StoredField field)
    {
        if (!usedFields.contains(field)) {
            usedFields.add(field);
        }
    }

    Set<StoredField> usedFields()
    {
        return Sets.immutableEnumSet(usedFields);
    }

    void recordRead(long bytes, long nanos)
    {
        unreportedBytes.addAndGet(bytes);
        unreportedNanos.addAndGet(nanos);
    }

    long takeUnreportedBytes()
    {
        return unreportedBytes.getAndSet(0);
    }

    long takeUnreportedNanos()
    {
        return unreportedNanos.getAndSet(0);
    }
}
