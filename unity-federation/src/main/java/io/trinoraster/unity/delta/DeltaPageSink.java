package io.trinoraster.unity.delta;

import com.google.common.collect.ImmutableList;
import io.airlift.log.Logger;
import io.airlift.slice.Slice;
import io.trino.filesystem.Location;
import io.trino.spi.Page;
import io.trino.spi.PageIndexer;
import io.trino.spi.PageIndexerFactory;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.ConnectorPageSink;
import io.trinoraster.unity.parquet.ParquetFiles;
import io.trinoraster.unity.storage.TableStorage;
import it.unimi.dsi.fastutil.ints.IntArrayList;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.airlift.slice.Slices.utf8Slice;
import static io.trinoraster.unity.catalog.UnityErrorCode.DELTA_TOO_MANY_PARTITIONS;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

/**
 * Writes rows to data files, one open file for each partition. Its fragments are the log's add actions, in JSON.
 */
final class DeltaPageSink
        implements ConnectorPageSink
{
    private static final int MAX_PARTITIONS = 100;
    private static final Logger log = Logger.get(DeltaPageSink.class);

    private final DeltaWriteHandle handle;
    private final TableStorage storage;
    private final ParquetFiles parquet;
    private final int[] partitionChannels;
    private final PageIndexer partitions;
    private final Map<Integer, DataFileWriter> writers = new HashMap<>();
    private final List<Location> written = new ArrayList<>();
    private final List<Slice> actions = new ArrayList<>();

    private long writtenBytes;

    DeltaPageSink(DeltaWriteHandle handle, TableStorage storage, ParquetFiles parquet, PageIndexerFactory indexers)
    {
        this.handle = requireNonNull(handle, "handle is null");
        this.storage = requireNonNull(storage, "storage is null");
        this.parquet = requireNonNull(parquet, "parquet is null");
        List<DeltaColumn> columns = handle.columns();
        partitionChannels = IntStream.range(0, columns.size()).filter(channel -> columns.get(channel).role() == DeltaColumn.Role.PARTITION).toArray();
        partitions = indexers.createPageIndexer(Arrays.stream(partitionChannels).mapToObj(channel -> columns.get(channel).type()).collect(toImmutableList()));
    }

    @Override
    public CompletableFuture<?> appendPage(Page page)
    {
        int[] partitionOfRow = partitions.indexPage(page.getColumns(partitionChannels));
        if (partitions.getMaxIndex() >= MAX_PARTITIONS) {
            throw new TrinoException(DELTA_TOO_MANY_PARTITIONS, "A writer of Delta table %s got more than %s partitions; insert fewer at a time".formatted(handle, MAX_PARTITIONS));
        }
        IntArrayList[] rows = new IntArrayList[partitions.getMaxIndex() + 1];
        Arrays.setAll(rows, _ -> new IntArrayList());
        for (int row = 0; row < partitionOfRow.length; row++) {
            rows[partitionOfRow[row]].add(row);
        }
        return DeltaErrors.writing(handle.scope().table(), () -> {
            for (int partition = 0; partition < rows.length; partition++) {
                int count = rows[partition].size();
                if (count > 0) {
                    append(partition, count == page.getPositionCount() ? page : page.getPositions(rows[partition].elements(), 0, count));
                }
            }
            return NOT_BLOCKED;
        });
    }

    private void append(int partition, Page page)
            throws IOException
    {
        DataFileWriter writer = writers.computeIfAbsent(partition, _ -> new DataFileWriter(handle, storage, parquet, page));
        writer.append(page);
        if (writer.size() >= parquet.targetFileSize()) {
            finish(partition);
        }
    }

    private void finish(int partition)
            throws IOException
    {
        DataFileWriter writer = writers.get(partition);
        written.add(writer.location());
        actions.add(utf8Slice(writer.finish()));
        writtenBytes += writer.size();
        writers.remove(partition);
    }

    @Override
    public CompletableFuture<Collection<Slice>> finish()
    {
        return DeltaErrors.writing(handle.scope().table(), () -> {
            for (int partition : ImmutableList.copyOf(writers.keySet())) {
                finish(partition);
            }
            return completedFuture(ImmutableList.copyOf(actions));
        });
    }

    @Override
    public void abort()
    {
        try {
            for (DataFileWriter writer : writers.values()) {
                writer.abandon().ifPresent(written::add);
            }
            storage.fileSystem().deleteFiles(written);
        }
        catch (IOException e) {
            log.warn(e, "Cannot delete the files of a failed write to %s; VACUUM will", handle);
        }
    }

    @Override
    public long getCompletedBytes()
    {
        return writtenBytes + writers.values().stream().mapToLong(DataFileWriter::size).sum();
    }

    @Override
    public long getMemoryUsage()
    {
        return writers.values().stream().mapToLong(DataFileWriter::retainedBytes).sum();
    }
}
