package io.trinoraster.connector.scan;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.trino.filesystem.TrinoInput;
import io.trino.filesystem.TrinoInputFile;
import io.trino.parquet.Column;
import io.trino.parquet.DiskRange;
import io.trino.parquet.Field;
import io.trino.parquet.GroupField;
import io.trino.parquet.ParquetCorruptionException;
import io.trino.parquet.ParquetDataSource;
import io.trino.parquet.ParquetDataSourceId;
import io.trino.parquet.ParquetReaderOptions;
import io.trino.parquet.metadata.BlockMetadata;
import io.trino.parquet.metadata.ColumnChunkMetadata;
import io.trino.parquet.metadata.FileMetadata;
import io.trino.parquet.reader.ParquetReader;
import io.trino.parquet.reader.RowGroupInfo;
import io.trino.plugin.base.metrics.FileFormatDataSourceStats;
import io.trino.plugin.hive.parquet.TrinoParquetDataSource;
import io.trino.plugin.iceberg.IcebergColumnHandle;
import io.trino.plugin.iceberg.IcebergParquetColumnIOConverter.FieldContext;
import io.trino.spi.TrinoException;
import io.trino.spi.block.Block;
import io.trino.spi.block.RowBlock;
import io.trino.spi.classloader.ThreadContextClassLoader;
import io.trino.spi.connector.SourcePage;
import io.trino.spi.type.RowType;
import io.trinoraster.connector.format.StoredField;
import org.apache.parquet.io.ColumnIO;
import org.apache.parquet.io.GroupColumnIO;
import org.apache.parquet.schema.MessageType;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trino.memory.context.AggregatedMemoryContext.newSimpleAggregatedMemoryContext;
import static io.trino.parquet.ParquetTypeUtils.getColumnIO;
import static io.trino.parquet.ParquetTypeUtils.getDescriptors;
import static io.trino.parquet.ParquetTypeUtils.lookupColumnById;
import static io.trino.parquet.metadata.PrunedBlockMetadata.createPrunedColumnsMetadata;
import static io.trino.plugin.iceberg.IcebergErrorCode.ICEBERG_BAD_DATA;
import static io.trino.plugin.iceberg.IcebergErrorCode.ICEBERG_CURSOR_ERROR;
import static io.trino.plugin.iceberg.IcebergParquetColumnIOConverter.constructField;
import static java.lang.Math.toIntExact;
import static org.apache.parquet.schema.Type.Repetition.OPTIONAL;
import static org.joda.time.DateTimeZone.UTC;

/**
 * Reads parts of a split's row groups. It holds nothing open between reads, so it needs no closing.
 */
record ParquetFile(TrinoInputFile input, Footer footer, ParquetReaderOptions options, FileFormatDataSourceStats readStats, PixelFetchStats fetchStats)
{
    private static final Set<String> LOCAL_SCHEMES = Set.of("file", "local");

    interface ValuesConsumer
    {
        void accept(StoredField field, int firstRow, Block values);
    }

    interface Reading
    {
        void from(Input input)
                throws IOException;
    }

    /**
     * The open file, which counts what is read of it.
     */
    static final class Input
    {
        private final TrinoInput file;
        private long bytesRead;

        private Input(TrinoInput file)
        {
            this.file = file;
        }

        byte[] read(long position, int length)
                throws IOException
        {
            byte[] bytes = new byte[length];
            read(position, bytes, length);
            return bytes;
        }

        void read(long position, byte[] buffer, int length)
                throws IOException
        {
            file.readFully(position, buffer, 0, length);
            bytesRead += length;
        }

        void check(boolean holds, String otherwise)
                throws ParquetCorruptionException
        {
            if (!holds) {
                throw new ParquetCorruptionException(new ParquetDataSourceId(file.toString()), "%s", otherwise);
            }
        }
    }

    /**
     * Whether a read mostly waits, so that it pays to ask ahead.
     */
    boolean isRemote()
    {
        return input.location().scheme().filter(LOCAL_SCHEMES::contains).isEmpty();
    }

    byte[] readBytes(DiskRange range)
    {
        try (TrinoInput opened = input.newInput()) {
            byte[] bytes = new byte[toIntExact(range.length())];
            opened.readFully(range.offset(), bytes, 0, bytes.length);
            return bytes;
        }
        catch (IOException e) {
            throw failure(e);
        }
    }

    void read(ScannedColumn column, Reading reading)
    {
        long start = System.nanoTime();
        try (ThreadContextClassLoader _ = new ThreadContextClassLoader(ParquetFile.class.getClassLoader());
                TrinoInput opened = input.newInput()) {
            Input counted = new Input(opened);
            reading.from(counted);
            column.recordRead(counted.bytesRead, System.nanoTime() - start);
            fetchStats.recordFetch(counted.bytesRead);
        }
        catch (IOException | RuntimeException e) {
            throw failure(e);
        }
    }

    void readPixels(ScannedColumn column, Map<StoredField, ColumnChunkMetadata> chunks, int rowCount, ValuesConsumer consumer)
    {
        List<StoredField> fields = ImmutableList.copyOf(chunks.keySet());
        List<IcebergColumnHandle> handles = Lists.transform(fields, column.pixelFields()::get);
        // The caller is any operator of the query, on a thread that knows nothing of this plugin
        try (ThreadContextClassLoader _ = new ThreadContextClassLoader(ParquetFile.class.getClassLoader());
                ParquetDataSource source = new TrinoParquetDataSource(input, options, readStats);
                ParquetReader reader = createReader(source, handles, new BlockMetadata(0, rowCount, ImmutableList.copyOf(chunks.values())))) {
            int firstRow = 0;
            for (SourcePage page = reader.nextPage(); page != null; page = reader.nextPage()) {
                for (int channel = 0; channel < fields.size(); channel++) {
                    consumer.accept(fields.get(channel), firstRow, innermost(page.getBlock(channel), handles.get(channel).getPath().size()));
                }
                firstRow += page.getPositionCount();
            }
            column.recordRead(source.getReadBytes(), source.getReadTimeNanos());
            fetchStats.recordFetch(source.getReadBytes());
        }
        catch (IOException | RuntimeException e) {
            throw failure(e);
        }
    }

    private ParquetReader createReader(ParquetDataSource source, List<IcebergColumnHandle> fields, BlockMetadata rowGroup)
            throws IOException
    {
        FileMetadata metadata = footer.metadata();
        MessageType requested = fields.stream().map(field -> footer.schemaOf(field).orElseThrow()).reduce(MessageType::union).orElseThrow();
        ColumnIO base = getColumnIO(requested, requested).getChild(0);
        return new ParquetReader(
                Optional.ofNullable(metadata.getCreatedBy()),
                fields.stream().map(field -> new Column(field.getName(), withoutSiblings(field, base, field.getPath()))).collect(toImmutableList()),
                false,
                ImmutableList.of(new RowGroupInfo(createPrunedColumnsMetadata(rowGroup, source.getId(), getDescriptors(requested, requested)), 0, Optional.empty())),
                source,
                UTC,
                newSimpleAggregatedMemoryContext(),
                options,
                this::failure,
                Optional.empty(),
                Optional.empty(),
                Optional.empty());
    }

    /**
     * The field inside structs that hold nothing else. The reader would make a block of NULL for each of their other fields.
     */
    private static Field withoutSiblings(IcebergColumnHandle field, ColumnIO column, List<Integer> path)
    {
        if (path.isEmpty()) {
            return constructField(new FieldContext(field.getType(), field.getColumnIdentity()), column).orElseThrow();
        }
        Field child = withoutSiblings(field, lookupColumnById((GroupColumnIO) column, path.getFirst()), path.subList(1, path.size()));
        return new GroupField(RowType.anonymousRow(child.getType()), column.getRepetitionLevel(), column.getDefinitionLevel(), !column.getType().isRepetition(OPTIONAL), ImmutableList.of(Optional.of(child)));
    }

    private static Block innermost(Block values, int depth)
    {
        return depth == 0 ? values : innermost(Iterables.getOnlyElement(RowBlock.getRowFieldsFromBlock(values)), depth - 1);
    }

    private TrinoException failure(Exception cause)
    {
        if (cause instanceof TrinoException known) {
            return known;
        }
        return new TrinoException(cause instanceof ParquetCorruptionException ? ICEBERG_BAD_DATA : ICEBERG_CURSOR_ERROR, "Failed to read pixels from Parquet file " + input.location(), cause);
    }
}
