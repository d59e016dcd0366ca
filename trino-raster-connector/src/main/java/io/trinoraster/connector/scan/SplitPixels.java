package io.trinoraster.connector.scan;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Maps;
import io.trinoraster.connector.format.StoredField;
import io.trinoraster.core.codec.StoredRow;
import io.trinoraster.core.io.BackgroundRequests;
import org.apache.parquet.hadoop.metadata.ColumnPath;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

import static java.lang.Math.min;
import static java.lang.Math.toIntExact;
import static java.util.Objects.requireNonNull;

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
    private final BackgroundRequests background;
    private final Map<StoredField, ColumnPath> paths = new EnumMap<>(StoredField.class);
    private final Map<Integer, OpenGroup> open = new HashMap<>();
    private int current;

    SplitPixels(ParquetFile file, ScannedColumn column, BackgroundRequests background)
    {
        this.file = requireNonNull(file, "file is null");
        this.rowGroups = file.footer().rowGroups();
        this.column = requireNonNull(column, "column is null");
        this.background = requireNonNull(background, "background is null");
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
        OpenGroup group = open(current);
        group.hasRasters = true;
        return group.rows.get(toIntExact(number - rowGroups.get(current).firstRow()));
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
                group.fetches.add(background.start(group.pixels::fetch));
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
        if (group != null && !group.hasRasters) {
            group.fetches.forEach(BackgroundRequests.Request::cancel);
        }
        column.recordPassedGroup();
        current++;
    }

    private final class OpenGroup
    {
        private final RowGroupPixels pixels;
        private final List<StoredRow> rows;
        private final List<BackgroundRequests.Request> fetches = new ArrayList<>();
        private Set<StoredField> askedFor = ImmutableSet.of();
        private boolean hasRasters;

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
