package io.trinoraster.connector.index;

import com.google.common.collect.ImmutableMap;
import com.google.common.primitives.Longs;
import io.airlift.units.DataSize;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;

import java.util.Map;
import java.util.Optional;

import static io.airlift.units.DataSize.Unit.MEGABYTE;
import static org.apache.iceberg.SnapshotSummary.TOTAL_FILE_SIZE_PROP;
import static org.apache.iceberg.SnapshotSummary.TOTAL_RECORDS_PROP;
import static org.apache.iceberg.TableProperties.WRITE_TARGET_FILE_SIZE_BYTES;
import static org.apache.iceberg.util.PropertyUtil.propertyAsLong;

/**
 * A clustered file ends at whichever limit it reaches first.
 */
public record FileSize(long maxBytes, long maxRows)
{
    // A query over 1% of the area then meets about 3% of the files
    private static final int WANTED_FILES = 512;
    // Below these, opening a file costs more than skipping saves
    private static final int MIN_ROWS = 256;
    private static final int MIN_BYTES = 8 * 1024;
    private static final long DEFAULT_MAX_BYTES = DataSize.of(128, MEGABYTE).toBytes();

    static FileSize choose(SpatialIndex index, Map<String, String> tableProperties, Totals table)
    {
        return index.fileBytes()
                .map(bytes -> new FileSize(bytes, Long.MAX_VALUE))
                .orElseGet(() -> new FileSize(
                        propertyAsLong(tableProperties, WRITE_TARGET_FILE_SIZE_BYTES, DEFAULT_MAX_BYTES),
                        Longs.max(table.rows() / WANTED_FILES, MIN_ROWS, (long) (MIN_BYTES / table.rowBytes()))));
    }

    double expectedRows(Totals table)
    {
        return Math.clamp(maxBytes / table.rowBytes(), 1, maxRows);
    }

    record Totals(long rows, long bytes)
    {
        static Totals of(Table table)
        {
            Map<String, String> summary = Optional.ofNullable(table.currentSnapshot()).map(Snapshot::summary).orElse(ImmutableMap.of());
            return new Totals(propertyAsLong(summary, TOTAL_RECORDS_PROP, 0), propertyAsLong(summary, TOTAL_FILE_SIZE_PROP, 0));
        }

        double rowBytes()
        {
            return Math.max(1, (double) bytes / Math.max(1, rows));
        }
    }
}
