package io.trinoraster.connector.index;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.airlift.slice.Slice;
import io.airlift.units.DataSize;
import io.trino.plugin.iceberg.IcebergColumnHandle;
import io.trino.spi.Page;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.BucketFunction;
import io.trino.spi.connector.ConnectorPageSink;
import io.trino.spi.type.TypeManager;
import io.trinoraster.connector.index.KeyRanges.Range;
import io.trinoraster.connector.index.RowSorter.Row;
import io.trinoraster.core.model.Cancellation;
import org.apache.iceberg.SchemaParser;
import org.apache.iceberg.TableProperties;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

import static io.airlift.units.DataSize.Unit.MEGABYTE;
import static io.trino.plugin.iceberg.IcebergUtil.getTopLevelColumns;
import static io.trino.spi.StandardErrorCode.GENERIC_INSUFFICIENT_RESOURCES;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.apache.iceberg.TableProperties.PARQUET_ROW_GROUP_SIZE_BYTES;
import static org.apache.iceberg.util.PropertyUtil.propertyAsLong;

/**
 * Sorts all that it is given, then writes it through Iceberg's sinks, one at a time.
 * No file spans two ranges, since this writer's ranges need not be neighbours.
 */
final class ClusteringSink
        implements ConnectorPageSink
{
    private static final long RUN_BYTES = DataSize.of(32, MEGABYTE).toBytes();
    private static final long MAX_PAGE_BYTES = DataSize.of(1, MEGABYTE).toBytes();
    // Iceberg looks at the size of a file only between pages
    private static final int MIN_PAGES_PER_FILE = 8;

    private final Supplier<ConnectorPageSink> icebergSinks;
    private final KeyRanges ranges;
    private final FileSize fileSize;
    private final long rowGroupBytes;
    private final int[] clusteringChannels;
    private final BucketFunction partitions;
    private final HilbertKeys keys;
    private final FlatRows flatRows;

    private final RowSorter sorter = new RowSorter(RUN_BYTES);
    private final Map<Range, Long> unwrittenRows = new HashMap<>();
    private final List<ConnectorPageSink> sinks = new ArrayList<>();
    private final List<Slice> fragments = new ArrayList<>();
    private final List<byte[]> page = new ArrayList<>();
    private long receivedBytes;
    private long largestRowBytes;
    private long pageBytes;
    private long rowsLeftInFile;

    ClusteringSink(ClusteringHandle handle, Supplier<ConnectorPageSink> icebergSinks, TypeManager typeManager)
    {
        this.icebergSinks = requireNonNull(icebergSinks, "icebergSinks is null");
        ranges = handle.ranges();
        fileSize = handle.fileSize();
        rowGroupBytes = Math.min(fileSize.maxBytes(), propertyAsLong(handle.settings().tableStorageProperties(), PARQUET_ROW_GROUP_SIZE_BYTES, TableProperties.PARQUET_ROW_GROUP_SIZE_BYTES_DEFAULT));
        List<IcebergColumnHandle> columns = getTopLevelColumns(SchemaParser.fromJson(handle.settings().schemaAsJson()), typeManager);
        clusteringChannels = handle.columns().all().stream()
                .mapToInt(wanted -> Iterables.indexOf(columns, column -> column.getId() == wanted.getId()))
                .toArray();
        partitions = handle.columns().partitionHash(typeManager.getTypeOperators());
        keys = handle.columns().keys(Lists.transform(handle.columns().all(), IcebergColumnHandle::getType));
        flatRows = new FlatRows(Lists.transform(columns, IcebergColumnHandle::getType), typeManager.getTypeOperators());
    }

    @Override
    public CompletableFuture<?> appendPage(Page input)
    {
        Page clustering = input.getColumns(clusteringChannels);
        List<byte[]> rows = flatRows.flatten(input);
        try {
            for (int position = 0; position < rows.size(); position++) {
                Row row = new Row(partitions.getBucket(clustering, position), keys.keyOf(clustering, position), rows.get(position));
                unwrittenRows.merge(ranges.rangeOf(row.partition(), row.key()), 1L, Long::sum);
                receivedBytes += row.bytes().length;
                largestRowBytes = Math.max(largestRowBytes, row.bytes().length);
                sorter.add(row);
            }
        }
        catch (IOException e) {
            throw sortFailed(e);
        }
        return NOT_BLOCKED;
    }

    /**
     * Includes what {@link #finish} will need, a row group and a row as bytes, as a page and encoded, since the engine does not ask while that runs.
     */
    @Override
    public long getMemoryUsage()
    {
        return sorter.memoryBytes() + Math.min(receivedBytes, rowGroupBytes) + 3 * largestRowBytes;
    }

    @Override
    public long getCompletedBytes()
    {
        return sinks.stream().mapToLong(ConnectorPageSink::getCompletedBytes).sum();
    }

    @Override
    public CompletableFuture<Collection<Slice>> finish()
    {
        try (sorter) {
            sorter.drain(this::write);
        }
        catch (IOException e) {
            throw sortFailed(e);
        }
        return completedFuture(fragments);
    }

    private void write(Row row)
    {
        if (rowsLeftInFile == 0) {
            startFile(ranges.rangeOf(row.partition(), row.key()));
        }
        page.add(row.bytes());
        pageBytes += row.bytes().length;
        rowsLeftInFile--;
        if (rowsLeftInFile == 0 || pageBytes >= Math.min(MAX_PAGE_BYTES, fileSize.maxBytes() / MIN_PAGES_PER_FILE)) {
            Cancellation.poll();
            sinks.getLast().appendPage(flatRows.toPage(page)).join();
            page.clear();
            pageBytes = 0;
        }
        if (rowsLeftInFile == 0) {
            fragments.addAll(sinks.getLast().finish().join());
        }
    }

    // Shares the range's rows evenly. Iceberg's sink itself starts further files at the byte limit.
    private void startFile(Range range)
    {
        long rows = unwrittenRows.get(range);
        rowsLeftInFile = rows / Math.ceilDiv(rows, fileSize.maxRows());
        unwrittenRows.put(range, rows - rowsLeftInFile);
        sinks.add(icebergSinks.get());
    }

    @Override
    public void abort()
    {
        try (sorter) {
            sinks.forEach(ConnectorPageSink::abort);
        }
        catch (IOException e) {
            throw sortFailed(e);
        }
    }

    private static TrinoException sortFailed(IOException cause)
    {
        return new TrinoException(GENERIC_INSUFFICIENT_RESOURCES, "Failed to sort rows in the temporary folder %s: %s".formatted(System.getProperty("java.io.tmpdir"), cause), cause);
    }
}
