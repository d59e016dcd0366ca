package io.trinoraster.connector.scan;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import io.trino.plugin.iceberg.IcebergColumnHandle;
import io.trinoraster.connector.format.StoredField;
import io.trinoraster.connector.planning.RasterColumnHandle;

import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;

/**
 * A raster column in one scan of one task: which bands and row groups the query has used so far, and what fetching them has cost. Thread-safe.
 */
final class ScannedColumn
{
    private final Map<StoredField, IcebergColumnHandle> headerFields = new EnumMap<>(StoredField.class);
    private final Map<StoredField, IcebergColumnHandle> pixelFields = new EnumMap<>(StoredField.class);
    private final AtomicReference<Set<StoredField>> usedFields = new AtomicReference<>(ImmutableSet.of());
    private final AtomicInteger usedGroups = new AtomicInteger();
    private final AtomicInteger passedGroups = new AtomicInteger();
    // A band can be fetched after its split has ended. Then the next split that the engine asks reports it.
    private final AtomicLong unreportedBytes = new AtomicLong();
    private final AtomicLong unreportedNanos = new AtomicLong();

    ScannedColumn(RasterColumnHandle column)
    {
        for (StoredField field : StoredField.values()) {
            if (field != StoredField.HILBERT_KEY) {
                column.field(field).ifPresent(handle -> (field.holdsPixels() ? pixelFields : headerFields).put(field, handle));
            }
        }
    }

    Map<StoredField, IcebergColumnHandle> headerFields()
    {
        return headerFields;
    }

    Map<StoredField, IcebergColumnHandle> pixelFields()
    {
        return pixelFields;
    }

    void recordUse(StoredField field)
    {
        if (!usedFields().contains(field)) {
            usedFields.updateAndGet(fields -> Sets.immutableEnumSet(Sets.union(fields, ImmutableSet.of(field))));
        }
    }

    Set<StoredField> usedFields()
    {
        return usedFields.get();
    }

    void recordUsedGroup()
    {
        usedGroups.incrementAndGet();
    }

    void recordPassedGroup()
    {
        passedGroups.incrementAndGet();
    }

    /**
     * For how many row groups a split may fetch pixels before they are asked for. It grows while the query uses nearly every
     * row group, so what is fetched in vain stays in proportion to what was needed.
     */
    int groupsToReadAhead()
    {
        int used = usedGroups.get();
        return used > 1 && 4L * used > 3L * passedGroups.get() ? 2 * used : 0;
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
