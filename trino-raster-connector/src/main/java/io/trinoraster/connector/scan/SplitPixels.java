package io.trinoraster.connector.scan;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Maps;
import io.trinoraster.connector.format.StoredField;
import io.trinoraster.core.codec.StoredRow;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import static java.lang.Math.min;
import static java.lang.Math.toIntExact;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

/**
 * Hands a split's rasters the rows from which they fetch their bands. It keeps the rows of the row group that the scan is in,
 * and of those that it reads ahead, so that a fetch also serves rows that are still to come. After that, a row lives as long as its raster.
 */
final class SplitPixels
{
    private static final int ROW_BYTES = 160;
    private static final long MAX_BYTES_AHEAD = 24 << 20;

    private final ParquetFile file;
    private final List<RowGroup> rowGroups;
    private final ScannedColumn column;
    private final ExecutorService readAheadThreads;
    private final Map<StoredField, ColumnPath> paths = new EnumMap<>(StoredField.class);
    private final Map<Integer, OpenGroup> open = new HashMap<>();
    private int current;

    SplitPixels(ParquetFile file, ScannedColumn column, ExecutorService readAheadThreads)
    {
        this.file = requireNonNull(file, "file is null");
        this.rowGroups = file.footer().rowGroups();
        this.column = requireNonNull(column, "column is null");
        this.readAheadThreads = requireNonNull(readAheadThreads, "readAheadThreads is null");
    }

    ScannedColumn column()
    {
        return column;
    }

    Footer footer()
    {
        return file.footer();
    }

    /**
     * By its number in the file. The numbers must not fall.
     */
    StoredRow row(long number)
    {
        while (number >= rowGroups.get(current).endRow()) {
            passGroup();
        }
        return open(current).rows.get(toIntExact(number - rowGroups.get(current).firstRow()));
    }

    /**
     * Starts to fetch the bands that the coming row groups will probably need. A fetch that fails is repeated, and reported, by the function that needs it.
     */
    void readAhead()
    {
        if (!file.isRemote()) {
            return;
        }
        Set<StoredField> fields = column.usedFields();
        long bytes = 0;
        int end = current + min(column.groupsToReadAhead(), rowGroups.size() - current);
        for (int index = current; index < end; index++) {
            OpenGroup group = open(index);
            bytes += group.retainedBytes();
            if (bytes > MAX_BYTES_AHEAD) {
                return;
            }
            if (!group.askedFor.equals(fields)) {
                group.askedFor = fields;
                group.fetch.cancel(false);
                group.fetch = readAheadThreads.submit(group.pixels::fetch);
            }
        }
    }

    long retainedBytes()
    {
        return open.values().stream().mapToLong(OpenGroup::retainedBytes).sum();
    }

    void release()
    {
        while (current < rowGroups.size()) {
            passGroup();
        }
    }

    private OpenGroup open(int index)
    {
        return open.computeIfAbsent(index, _ -> {
            if (paths.isEmpty()) {
                column.pixelFields().forEach((field, handle) -> footer().leaves(handle).forEach(path -> paths.put(field, path)));
            }
            RowGroup group = rowGroups.get(index);
            return new OpenGroup(new RowGroupPixels(file, group.rowCount(), Maps.transformValues(paths, group.chunks()::get), column));
        });
    }

    private void passGroup()
    {
        OpenGroup group = open.remove(current);
        if (group != null) {
            group.fetch.cancel(false);
        }
        column.recordPassedGroup();
        current++;
    }

    private final class OpenGroup
    {
        private final RowGroupPixels pixels;
        private final List<StoredRow> rows;
        private Set<StoredField> askedFor = ImmutableSet.of();
        private Future<?> fetch = completedFuture(null);

        OpenGroup(RowGroupPixels pixels)
        {
            this.pixels = pixels;
            this.rows = pixels.createRows();
        }

        long retainedBytes()
        {
            return (long) ROW_BYTES * rows.size() + pixels.bytesOf(column.usedFields());
        }
    }
}
