package io.trinoraster.connector.scan;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterators;
import io.trino.parquet.metadata.BlockMetadata;
import io.trino.plugin.iceberg.IcebergSplit;
import io.trinoraster.core.codec.StoredRow;

import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;

import static java.lang.Math.toIntExact;
import static java.util.Objects.requireNonNull;

/**
 * Hands a split's rasters the rows from which they fetch their bands. It keeps the rows of the row group that the scan is in,
 * so that a fetch also serves those that are still to come. After that, a row lives as long as its raster.
 */
final class SplitPixels
{
    private static final int ROW_BYTES = 160;

    private final IcebergSplit split;
    private final Supplier<ParquetFile> file;
    private final ScannedColumn column;

    private Iterator<BlockMetadata> rowGroups;
    private RowGroupPixels group;
    private long firstRow;
    private List<StoredRow> rows = ImmutableList.of();

    SplitPixels(IcebergSplit split, Supplier<ParquetFile> file, ScannedColumn column)
    {
        this.split = requireNonNull(split, "split is null");
        this.file = requireNonNull(file, "file is null");
        this.column = requireNonNull(column, "column is null");
    }

    ScannedColumn column()
    {
        return column;
    }

    /**
     * By its number in the file. The numbers must not fall.
     */
    StoredRow row(long number)
    {
        if (number >= firstRow + rows.size()) {
            if (rowGroups == null) {
                rowGroups = file.get().rowGroups(split.start(), split.length(), column).iterator();
            }
            BlockMetadata metadata = Iterators.find(rowGroups, candidate -> number < candidate.fileRowCountOffset() + candidate.rowCount());
            firstRow = metadata.fileRowCountOffset();
            group = new RowGroupPixels(file.get(), metadata, column);
            rows = group.createRows();
        }
        return rows.get(toIntExact(number - firstRow));
    }

    long retainedBytes()
    {
        return group == null ? 0 : (long) ROW_BYTES * rows.size() + group.bytesOf(column.usedFields());
    }

    void release()
    {
        group = null;
        rows = ImmutableList.of();
    }
}
