package io.trinoraster.unity.parquet;

import com.google.common.collect.ImmutableList;
import com.google.inject.Inject;
import io.airlift.units.DataSize;
import io.delta.kernel.types.StructField;
import io.trino.filesystem.Location;
import io.trino.filesystem.TrinoInputFile;
import io.trino.memory.context.AggregatedMemoryContext;
import io.trino.parquet.Column;
import io.trino.parquet.ParquetDataSource;
import io.trino.parquet.ParquetReaderOptions;
import io.trino.parquet.ParquetTypeUtils;
import io.trino.parquet.PrimitiveField;
import io.trino.parquet.metadata.ParquetMetadata;
import io.trino.parquet.reader.MetadataReader;
import io.trino.parquet.reader.ParquetReader;
import io.trino.parquet.reader.RowGroupInfo;
import io.trino.parquet.writer.ParquetWriter;
import io.trino.parquet.writer.ParquetWriterOptions;
import io.trino.plugin.base.metrics.FileFormatDataSourceStats;
import io.trino.plugin.hive.TransformConnectorPageSource;
import io.trino.plugin.hive.parquet.ParquetPageSource;
import io.trino.plugin.hive.parquet.ParquetPageSourceFactory;
import io.trino.plugin.hive.parquet.ParquetReaderConfig;
import io.trino.plugin.hive.parquet.ParquetWriterConfig;
import io.trino.spi.NodeVersion;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.ConnectorPageSource;
import io.trino.spi.connector.MemoryContext;
import io.trino.spi.predicate.Domain;
import io.trino.spi.predicate.TupleDomain;
import io.trino.spi.type.Type;
import io.trino.spi.type.TypeOperators;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.io.MessageColumnIO;
import org.apache.parquet.schema.MessageType;
import org.joda.time.DateTimeZone;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

import static com.google.common.base.Throwables.getCausalChain;
import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trino.memory.context.AggregatedMemoryContext.newAggregatedMemoryContext;
import static io.trino.parquet.predicate.PredicateUtils.buildPredicate;
import static io.trino.parquet.predicate.PredicateUtils.getFilteredRowGroups;
import static io.trino.plugin.base.util.Closables.closeAllSuppress;
import static io.trinoraster.unity.catalog.UnityErrorCode.DELTA_READ_ERROR;
import static java.util.Objects.requireNonNull;
import static org.apache.parquet.format.CompressionCodec.SNAPPY;

/**
 * Reads and writes the Parquet files of Delta tables, data and checkpoints alike, with Trino's own Parquet code.
 */
public final class ParquetFiles
{
    public static final TypeOperators TYPE_OPERATORS = new TypeOperators();

    private static final int DOMAIN_COMPACTION_THRESHOLD = 1000;

    private final DeltaTypes types;
    private final ParquetReaderOptions readerOptions;
    private final ParquetWriterConfig writerConfig;
    private final FileFormatDataSourceStats stats;
    private final String trinoVersion;

    @Inject
    public ParquetFiles(DeltaTypes types, ParquetReaderConfig readerConfig, ParquetWriterConfig writerConfig, FileFormatDataSourceStats stats, NodeVersion version)
    {
        this.types = requireNonNull(types, "types is null");
        this.readerOptions = readerConfig.toParquetReaderOptions();
        this.writerConfig = requireNonNull(writerConfig, "writerConfig is null");
        this.stats = requireNonNull(stats, "stats is null");
        this.trinoVersion = version.toString();
    }

    /**
     * The row groups that start within a range of bytes and may match the domains, which are keyed by the index of their field.
     */
    public record Request(TrinoInputFile file, long start, long length, List<StructField> fields, ColumnMapping mapping, Map<Integer, Domain> domains) {}

    /**
     * Gives a channel for each field, and then one with each row's position in the file.
     */
    public ConnectorPageSource read(Request request, MemoryContext memory)
    {
        Location location = request.file().location();
        AggregatedMemoryContext memoryContext = newAggregatedMemoryContext(memory);
        ParquetDataSource source = null;
        try {
            source = ParquetPageSourceFactory.createDataSource(request.file(), OptionalLong.of(request.file().length()), readerOptions, memoryContext, stats);
            return read(request, source, memoryContext);
        }
        catch (IOException | RuntimeException e) {
            closeAllSuppress(e, source);
            throw unreadable(location, e);
        }
    }

    private ConnectorPageSource read(Request request, ParquetDataSource source, AggregatedMemoryContext memoryContext)
            throws IOException
    {
        ParquetMetadata footer = ShreddedKeys.escapeIn(MetadataReader.readFooter(source, readerOptions, Optional.empty(), Optional.empty()), source.getId());
        MessageType fileSchema = footer.getFileMetaData().getSchema();
        MessageType requested = new MessageType(fileSchema.getName(), request.fields().stream()
                .flatMap(field -> request.mapping().find(fileSchema, field).stream())
                .distinct()
                .collect(toImmutableList()));
        MessageColumnIO root = ParquetTypeUtils.getColumnIO(fileSchema, requested);

        List<Column> columns = new ArrayList<>();
        Map<ColumnDescriptor, Domain> domains = new HashMap<>();
        TransformConnectorPageSource.Builder channels = TransformConnectorPageSource.builder();
        for (int index = 0; index < request.fields().size(); index++) {
            StructField field = request.fields().get(index);
            Type type = types.toTrino(field.getDataType());
            Optional<FileField> found = request.mapping().find(fileSchema, field)
                    .flatMap(column -> FileField.resolve(field.getDataType(), type, root.getChild(column.getName()), request.mapping()));
            if (found.isEmpty()) {
                channels.constantValue(type.createNullBlock());
                continue;
            }
            FileField fileField = found.orElseThrow();
            channels.column(columns.size(), fileField.conversion().map(_ -> block -> fileField.convert(type, block)));
            columns.add(new Column(field.getName(), fileField.field()));
            if (request.domains().containsKey(index) && fileField.conversion().isEmpty() && fileField.field() instanceof PrimitiveField primitive) {
                domains.put(primitive.getDescriptor(), request.domains().get(index));
            }
        }
        channels.column(columns.size());

        Map<List<String>, ColumnDescriptor> descriptors = ParquetTypeUtils.getDescriptors(fileSchema, requested);
        TupleDomain<ColumnDescriptor> predicate = readerOptions.isIgnoreStatistics() ? TupleDomain.all() : TupleDomain.withColumnDomains(domains);
        List<RowGroupInfo> rowGroups = getFilteredRowGroups(
                request.start(),
                request.length(),
                source,
                footer,
                ImmutableList.of(predicate),
                ImmutableList.of(buildPredicate(requested, predicate, descriptors, DateTimeZone.UTC)),
                descriptors,
                DateTimeZone.UTC,
                DOMAIN_COMPACTION_THRESHOLD,
                readerOptions);
        return channels.build(new ParquetPageSource(new ParquetReader(
                Optional.ofNullable(footer.getFileMetaData().getCreatedBy()),
                columns,
                true,
                rowGroups,
                source,
                DateTimeZone.UTC,
                memoryContext,
                readerOptions,
                exception -> unreadable(request.file().location(), exception),
                Optional.empty(),
                Optional.empty(),
                Optional.empty())));
    }

    public long targetFileSize()
    {
        return writerConfig.getRowGroupSize().toBytes();
    }

    /**
     * The writer emits nothing until it is closed, or holds twice the target size.
     */
    public ParquetWriter writer(OutputStream output, List<StructField> fields, ColumnMapping mapping)
    {
        FileSchema schema = new FileSchema(fields, mapping, types);
        ParquetWriterOptions options = ParquetWriterOptions.builder()
                .setMaxBlockSize(DataSize.ofBytes(Math.min(2 * targetFileSize(), Integer.MAX_VALUE)))
                .setMaxPageSize(writerConfig.getPageSize())
                // Spark reads this encoding only in its vectorized reader, and older readers not at all
                .setUseDeltaLengthByteArrayEncoding(false)
                .build();
        return new ParquetWriter(output, schema.message(), schema.leafTypes(), options, SNAPPY, trinoVersion, Optional.empty(), Optional.empty());
    }

    private static TrinoException unreadable(Location location, Exception cause)
    {
        if (cause instanceof TrinoException categorized) {
            return categorized;
        }
        if (getCausalChain(cause).stream().anyMatch(failure -> failure instanceof FileNotFoundException || failure instanceof NoSuchFileException)) {
            return new TrinoException(DELTA_READ_ERROR, "File %s does not exist, though the table's log names it. VACUUM deletes the files of earlier versions".formatted(location), cause);
        }
        return new TrinoException(DELTA_READ_ERROR, "Cannot read %s: %s".formatted(location, cause.getMessage()), cause);
    }
}
