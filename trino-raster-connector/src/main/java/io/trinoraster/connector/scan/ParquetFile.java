package io.trinoraster.connector.scan;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Maps;
import io.trino.filesystem.TrinoInputFile;
import io.trino.parquet.Column;
import io.trino.parquet.Field;
import io.trino.parquet.ParquetCorruptionException;
import io.trino.parquet.ParquetDataSource;
import io.trino.parquet.ParquetReaderOptions;
import io.trino.parquet.cache.ParquetFooterCache;
import io.trino.parquet.cache.ParquetFooterCacheKey;
import io.trino.parquet.metadata.BlockMetadata;
import io.trino.parquet.metadata.ColumnChunkMetadata;
import io.trino.parquet.metadata.FileMetadata;
import io.trino.parquet.metadata.ParquetMetadata;
import io.trino.parquet.reader.MetadataReader;
import io.trino.parquet.reader.ParquetReader;
import io.trino.parquet.reader.RowGroupInfo;
import io.trino.plugin.base.metrics.FileFormatDataSourceStats;
import io.trino.plugin.hive.parquet.TrinoParquetDataSource;
import io.trino.plugin.iceberg.ColumnIdentity;
import io.trino.plugin.iceberg.IcebergColumnHandle;
import io.trino.plugin.iceberg.IcebergParquetColumnIOConverter.FieldContext;
import io.trino.spi.TrinoException;
import io.trino.spi.block.Block;
import io.trino.spi.block.RowBlock;
import io.trino.spi.classloader.ThreadContextClassLoader;
import io.trino.spi.connector.SourcePage;
import io.trinoraster.connector.format.StoredField;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.io.MessageColumnIO;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

import static com.google.common.collect.ImmutableMap.toImmutableMap;
import static io.trino.memory.context.AggregatedMemoryContext.newSimpleAggregatedMemoryContext;
import static io.trino.parquet.ParquetTypeUtils.getColumnIO;
import static io.trino.parquet.ParquetTypeUtils.getDescriptors;
import static io.trino.parquet.metadata.PrunedBlockMetadata.createPrunedColumnsMetadata;
import static io.trino.plugin.iceberg.IcebergErrorCode.ICEBERG_BAD_DATA;
import static io.trino.plugin.iceberg.IcebergErrorCode.ICEBERG_CURSOR_ERROR;
import static io.trino.plugin.iceberg.IcebergParquetColumnIOConverter.constructField;
import static java.util.Objects.requireNonNull;
import static org.joda.time.DateTimeZone.UTC;

/**
 * Reads the pixel fields of single row groups of a table's data file. It holds nothing open between reads, so it needs no closing.
 */
final class ParquetFile
{
    private final TrinoInputFile input;
    private final long size;
    private final ParquetReaderOptions options;
    private final ParquetFooterCache footers;
    private final FileFormatDataSourceStats readStats;
    private final PixelFetchStats fetchStats;

    // Known once the row groups are
    private volatile FileMetadata metadata;

    interface ValuesConsumer
    {
        void accept(StoredField field, int firstRow, Block values);
    }

    private interface Reading<T>
    {
        T from(ParquetDataSource source)
                throws IOException;
    }

    ParquetFile(TrinoInputFile input, long size, ParquetReaderOptions options, ParquetFooterCache footers, FileFormatDataSourceStats readStats, PixelFetchStats fetchStats)
    {
        this.input = requireNonNull(input, "input is null");
        this.size = size;
        this.options = requireNonNull(options, "options is null");
        this.footers = requireNonNull(footers, "footers is null");
        this.readStats = requireNonNull(readStats, "readStats is null");
        this.fetchStats = requireNonNull(fetchStats, "fetchStats is null");
    }

    List<BlockMetadata> rowGroups(long start, long length, ScannedColumn column)
    {
        return read(column, source -> {
            ParquetMetadata footer = MetadataReader.readFooter(source, options, Optional.empty(), Optional.empty(), footers, new ParquetFooterCacheKey(input.location().toString(), size));
            metadata = footer.getFileMetaData();
            return footer.getBlocks(start, length);
        });
    }

    /**
     * The chunks of those of the column's pixel fields that the file has.
     */
    Map<StoredField, ColumnChunkMetadata> pixelChunks(BlockMetadata rowGroup, ScannedColumn column)
    {
        Map<ColumnPath, ColumnChunkMetadata> byPath = rowGroup.columns().stream().collect(toImmutableMap(ColumnChunkMetadata::getPath, chunk -> chunk, (first, _) -> first));
        Map<StoredField, ColumnChunkMetadata> chunks = new EnumMap<>(StoredField.class);
        column.pixelFields().forEach((field, handle) -> schemaOf(handle).ifPresent(schema -> chunks.put(field, byPath.get(ColumnPath.get(schema.getPaths().getFirst())))));
        return chunks;
    }

    void readPixels(ScannedColumn column, Map<StoredField, ColumnChunkMetadata> chunks, int rowCount, ValuesConsumer consumer)
    {
        Map<StoredField, IcebergColumnHandle> fields = Maps.toMap(chunks.keySet(), column.pixelFields()::get);
        MessageType requested = fields.values().stream().map(field -> schemaOf(field).orElseThrow()).reduce(MessageType::union).orElseThrow();
        BlockMetadata rowGroup = new BlockMetadata(0, rowCount, ImmutableList.copyOf(chunks.values()));
        long bytes = read(column, source -> {
            try (ParquetReader reader = createReader(source, column.base(), requested, rowGroup)) {
                int firstRow = 0;
                for (SourcePage page = reader.nextPage(); page != null; page = reader.nextPage()) {
                    for (Map.Entry<StoredField, IcebergColumnHandle> field : fields.entrySet()) {
                        consumer.accept(field.getKey(), firstRow, fieldValues(page.getBlock(0), field.getValue()));
                    }
                    firstRow += page.getPositionCount();
                }
                return source.getReadBytes();
            }
        });
        fetchStats.recordFetch(bytes);
    }

    private ParquetReader createReader(ParquetDataSource source, IcebergColumnHandle base, MessageType requested, BlockMetadata rowGroup)
            throws IOException
    {
        MessageColumnIO columns = getColumnIO(metadata.getSchema(), requested);
        Field field = constructField(new FieldContext(base.getType(), base.getColumnIdentity()), columns.getChild(0)).orElseThrow();
        return new ParquetReader(
                Optional.ofNullable(metadata.getCreatedBy()),
                ImmutableList.of(new Column(base.getName(), field)),
                false,
                ImmutableList.of(new RowGroupInfo(createPrunedColumnsMetadata(rowGroup, source.getId(), getDescriptors(metadata.getSchema(), requested)), 0, Optional.empty())),
                source,
                UTC,
                newSimpleAggregatedMemoryContext(),
                options,
                this::failure,
                Optional.empty(),
                Optional.empty(),
                Optional.empty());
    }

    // The caller is any operator of the query, on a thread that knows nothing of this plugin
    private <T> T read(ScannedColumn column, Reading<T> reading)
    {
        try (ThreadContextClassLoader _ = new ThreadContextClassLoader(ParquetFile.class.getClassLoader());
                ParquetDataSource source = new TrinoParquetDataSource(input, options, readStats)) {
            T result = reading.from(source);
            column.recordRead(source.getReadBytes(), source.getReadTimeNanos());
            return result;
        }
        catch (IOException | RuntimeException e) {
            throw failure(e);
        }
    }

    private TrinoException failure(Exception cause)
    {
        if (cause instanceof TrinoException known) {
            return known;
        }
        return new TrinoException(cause instanceof ParquetCorruptionException ? ICEBERG_BAD_DATA : ICEBERG_CURSOR_ERROR, "Failed to read pixels from Parquet file " + input.location(), cause);
    }

    /**
     * The file's schema, cut down to one field and the structs around it. Fields are found by id, since they may have been renamed.
     */
    private Optional<MessageType> schemaOf(IcebergColumnHandle field)
    {
        List<Integer> ids = ImmutableList.<Integer>builder().add(field.getBaseColumnIdentity().getId()).addAll(field.getPath()).build();
        return child(metadata.getSchema(), ids).map(type -> new MessageType(metadata.getSchema().getName(), type));
    }

    private static Optional<Type> child(GroupType group, List<Integer> ids)
    {
        Optional<Type> found = group.getFields().stream().filter(type -> type.getId() != null && type.getId().intValue() == ids.getFirst()).findFirst();
        if (ids.size() == 1) {
            return found;
        }
        return found.map(Type::asGroupType).flatMap(struct -> child(struct, ids.subList(1, ids.size())).map(struct::withNewFields));
    }

    private static Block fieldValues(Block base, IcebergColumnHandle field)
    {
        Block values = base;
        ColumnIdentity struct = field.getBaseColumnIdentity();
        for (int id : field.getPath()) {
            values = RowBlock.getRowFieldsFromBlock(values).get(struct.getChildIndexByFieldId(id));
            struct = struct.getChildByFieldId(id);
        }
        return values;
    }
}
