package io.trinoraster.connector.changes;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import io.airlift.slice.Slice;
import io.trino.plugin.iceberg.IcebergColumnHandle;
import io.trino.plugin.iceberg.IcebergMergeTableHandle;
import io.trino.plugin.iceberg.IcebergPageSourceProviderFactory;
import io.trino.plugin.iceberg.IcebergTableCredentials;
import io.trino.plugin.iceberg.IcebergTableHandle;
import io.trino.plugin.iceberg.IcebergWritableTableHandle;
import io.trino.plugin.iceberg.PartitionData;
import io.trino.plugin.iceberg.delete.DeletionVector;
import io.trino.spi.Page;
import io.trino.spi.TrinoException;
import io.trino.spi.block.Block;
import io.trino.spi.connector.ConnectorInsertTableHandle;
import io.trino.spi.connector.ConnectorPageSink;
import io.trino.spi.connector.ConnectorPageSource;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.DynamicFilter;
import io.trino.spi.connector.SourcePage;
import io.trino.spi.predicate.TupleDomain;
import io.trino.spi.type.TypeManager;
import io.trinoraster.connector.format.RasterBlocks;
import io.trinoraster.core.model.Cancellation;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.PartitionSpecParser;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SchemaParser;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.TypeUtil;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

import static com.google.common.base.Verify.verify;
import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trino.memory.context.AggregatedMemoryContext.newSimpleAggregatedMemoryContext;
import static io.trino.plugin.iceberg.IcebergErrorCode.ICEBERG_FILESYSTEM_ERROR;
import static io.trino.plugin.iceberg.IcebergUtil.getColumnHandle;
import static io.trino.plugin.iceberg.IcebergUtil.getTopLevelColumns;
import static io.trino.spi.type.BigintType.BIGINT;
import static java.util.Objects.requireNonNull;
import static org.apache.iceberg.TableProperties.WRITE_TARGET_FILE_SIZE_BYTES;

/**
 * Copies a data file without some rows and without those that are already deleted. The copy keeps the file's
 * partition, order and lineage, and pixels are not decoded.
 */
final class FileRewriter
{
    private final ConnectorSession session;
    private final IcebergTableHandle table;
    private final IcebergWritableTableHandle output;
    private final IcebergTableCredentials credentials;
    private final IcebergPageSourceProviderFactory readers;
    private final Function<ConnectorInsertTableHandle, ConnectorPageSink> writers;
    private final TypeManager typeManager;
    private final Schema tableSchema;
    private final Schema fileSchema;
    private final Consumer<Page> versionCheck;
    private final List<ConnectorPageSink> sinks = new ArrayList<>();

    FileRewriter(
            ConnectorSession session,
            IcebergMergeTableHandle merge,
            IcebergTableCredentials credentials,
            IcebergPageSourceProviderFactory readers,
            Function<ConnectorInsertTableHandle, ConnectorPageSink> writers,
            TypeManager typeManager)
    {
        this.session = requireNonNull(session, "session is null");
        this.table = merge.getTableHandle();
        this.output = merge.getInsertTableHandle();
        this.credentials = requireNonNull(credentials, "credentials is null");
        this.readers = requireNonNull(readers, "readers is null");
        this.writers = requireNonNull(writers, "writers is null");
        this.typeManager = requireNonNull(typeManager, "typeManager is null");
        tableSchema = SchemaParser.fromJson(output.schemaAsJson());
        fileSchema = LineageColumns.areKeptBy(table) ? TypeUtil.join(tableSchema, new Schema(LineageColumns.FIELDS)) : tableSchema;
        versionCheck = RasterBlocks.versionCheck(Lists.transform(getTopLevelColumns(tableSchema, typeManager), IcebergColumnHandle::getType));
    }

    /**
     * Returns Iceberg's fragments for the copy: none if no row is left.
     */
    Collection<Slice> rewrite(ChangedFile file)
    {
        DeletionVector removed = file.removedRows().build().orElseThrow();
        if (removed.cardinality() == file.source().recordCount()) {
            return ImmutableList.of();
        }
        PartitionSpec spec = PartitionSpecParser.fromJson(tableSchema, output.partitionsSpecsAsJson().get(file.specId()));
        ConnectorPageSink sink = writers.apply(oneFileIn(spec));
        sinks.add(sink);
        long dropped = 0;
        try (ConnectorPageSource source = open(file, spec)) {
            while (!source.isFinished()) {
                Cancellation.poll();
                SourcePage page = source.getNextSourcePage();
                if (page != null) {
                    dropped += copy(page.getPage(), removed, sink);
                }
            }
        }
        catch (IOException e) {
            throw new TrinoException(ICEBERG_FILESYSTEM_ERROR, "Failed to rewrite " + file.path(), e);
        }
        verify(dropped == removed.cardinality(), "Found %s of the %s changed rows in %s", dropped, removed.cardinality(), file.path());
        return sink.finish().join();
    }

    private int copy(Page page, DeletionVector removed, ConnectorPageSink sink)
    {
        int columnCount = page.getChannelCount() - 1;
        Block filePositions = page.getBlock(columnCount);
        int[] kept = IntStream.range(0, page.getPositionCount())
                .filter(position -> !removed.isRowDeleted(BIGINT.getLong(filePositions, position)))
                .toArray();
        if (kept.length > 0) {
            Page columns = page.getColumns(IntStream.range(0, columnCount).toArray());
            Page rows = kept.length == page.getPositionCount() ? columns : columns.getPositions(kept, 0, kept.length);
            versionCheck.accept(rows);
            sink.appendPage(rows).join();
        }
        return page.getPositionCount() - kept.length;
    }

    // Without the scan's predicate, which would skip the rows to keep
    private ConnectorPageSource open(ChangedFile file, PartitionSpec spec)
    {
        SourceFile source = file.source();
        List<IcebergColumnHandle> columns = ImmutableList.<IcebergColumnHandle>builder()
                .addAll(getTopLevelColumns(fileSchema, typeManager))
                .add(getColumnHandle(MetadataColumns.ROW_POSITION, typeManager))
                .build();
        return readers.createPageSourceProvider().createPageSource(
                session,
                columns,
                tableSchema,
                spec,
                PartitionData.fromJson(file.partitionJson(), spec),
                source.deletes(),
                DynamicFilter.EMPTY,
                TupleDomain.all(),
                TupleDomain.all(),
                file.path(),
                0,
                source.size(),
                source.size(),
                source.recordCount(),
                source.format(),
                credentials,
                source.dataSequenceNumber(),
                source.firstRowId(),
                table.getNameMappingJson().map(NameMappingParser::fromJson),
                newSimpleAggregatedMemoryContext(),
                Optional.empty());
    }

    // Under the table's newest partitioning, an old file could fall into any number of files
    private IcebergWritableTableHandle oneFileIn(PartitionSpec spec)
    {
        return new IcebergWritableTableHandle(
                output.name(),
                SchemaParser.toJson(fileSchema),
                output.partitionsSpecsAsJson(),
                spec.specId(),
                output.sortFields(),
                output.sortOrderId(),
                spec.fields().stream().map(field -> getColumnHandle(tableSchema.findField(field.sourceId()), typeManager)).collect(toImmutableList()),
                output.outputPath(),
                output.fileFormat(),
                ImmutableMap.<String, String>builder().putAll(output.storageProperties()).put(WRITE_TARGET_FILE_SIZE_BYTES, String.valueOf(Long.MAX_VALUE)).buildKeepingLast());
    }

    long writtenBytes()
    {
        return sinks.stream().mapToLong(ConnectorPageSink::getCompletedBytes).sum();
    }

    void abort()
    {
        sinks.forEach(ConnectorPageSink::abort);
    }
}
