package io.trinoraster.connector.scan;

import com.google.common.collect.Lists;
import io.trino.memory.context.AggregatedMemoryContext;
import io.trino.plugin.iceberg.IcebergColumnHandle;
import io.trino.plugin.iceberg.IcebergFileFormat;
import io.trino.plugin.iceberg.IcebergSplit;
import io.trino.plugin.iceberg.IcebergTableCredentials;
import io.trino.plugin.iceberg.IcebergTableHandle;
import io.trino.spi.block.Block;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ConnectorPageSource;
import io.trino.spi.connector.ConnectorPageSourceProvider;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorSplit;
import io.trino.spi.connector.ConnectorTableCredentials;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.connector.DynamicFilter;
import io.trino.spi.connector.MemoryContext;
import io.trino.spi.connector.SourcePage;
import io.trino.spi.type.StandardTypes;
import io.trino.spi.type.Type;
import io.trino.spi.type.TypeManager;
import io.trinoraster.connector.planning.RasterColumnHandle;
import io.trinoraster.core.io.BackgroundRequests;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;

import static io.trino.memory.context.AggregatedMemoryContext.newAggregatedMemoryContext;
import static io.trino.plugin.iceberg.IcebergSessionProperties.getParquetSmallFileThreshold;
import static io.trinoraster.connector.scan.QueuedPageSource.queueIfLarge;
import static java.util.Objects.requireNonNull;

public final class RasterPageSourceProvider
        implements ConnectorPageSourceProvider
{
    // In smaller rows the pixels cost no more to read than to keep track of
    private static final long MIN_DEFERRED_ROW_BYTES = 512;
    // S3's client has 500 connections by default
    private static final BackgroundRequests READ_AHEAD = new BackgroundRequests(Math.min(32 * Runtime.getRuntime().availableProcessors(), 256));

    private final ConnectorPageSourceProvider delegate;
    private final ParquetFileOpener files;
    private final TypeManager typeManager;
    // The engine makes a provider for each scan of a task, so its splits learn from each other
    private final Map<RasterColumnHandle, ScannedColumn> scannedColumns = new ConcurrentHashMap<>();

    public RasterPageSourceProvider(ConnectorPageSourceProvider delegate, ParquetFileOpener files, TypeManager typeManager)
    {
        this.delegate = requireNonNull(delegate, "delegate is null");
        this.files = requireNonNull(files, "files is null");
        this.typeManager = requireNonNull(typeManager, "typeManager is null");
    }

    @Override
    public ConnectorPageSource createPageSource(
            ConnectorTransactionHandle transaction,
            ConnectorSession session,
            ConnectorSplit split,
            ConnectorTableHandle table,
            Optional<ConnectorTableCredentials> credentials,
            List<ColumnHandle> columns,
            DynamicFilter dynamicFilter,
            MemoryContext memory)
    {
        if (columns.stream().noneMatch(RasterColumnHandle.class::isInstance)) {
            ConnectorPageSource source = delegate.createPageSource(transaction, session, split, table, credentials, columns, dynamicFilter, memory);
            return table instanceof IcebergTableHandle plain ? gatherIfGeometries(source, plain, columns) : source;
        }
        IcebergSplit fileSplit = (IcebergSplit) split;
        IcebergTableHandle storedTable = (IcebergTableHandle) table;
        boolean defers = canDeferPixels(session, storedTable, fileSplit);
        Optional<ParquetFile> file = Optional.empty();

        ScanColumns stored = new ScanColumns(typeManager);
        List<Function<SourcePage, Block>> outputs = new ArrayList<>();
        List<SplitPixels> pixels = new ArrayList<>();
        for (ColumnHandle column : columns) {
            if (defers && column instanceof RasterColumnHandle raster && RasterColumnHandle.isRaster(raster)) {
                ScannedColumn scanned = scannedColumns.computeIfAbsent(raster, ScannedColumn::new);
                file = file.or(() -> Optional.of(files.open(session, (IcebergTableCredentials) credentials.orElseThrow(), fileSplit, scanned)));
                pixels.add(new SplitPixels(file.orElseThrow(), scanned, READ_AHEAD));
                outputs.add(stored.addHeaders(raster, pixels.getLast()));
            }
            else {
                outputs.add(stored.addWhole(column));
            }
        }
        AggregatedMemoryContext splitMemory = newAggregatedMemoryContext(memory);
        Supplier<ConnectorPageSource> reader = () -> delegate.createPageSource(transaction, session, split, table, credentials, stored.stored(), new StoredDynamicFilter(dynamicFilter), splitMemory.newLocalMemoryContext("reader")::setBytes);
        boolean readsAllRows = readsAllRows(storedTable) && dynamicFilter.getCurrentPredicate().isAll();
        Optional<HeaderReadAhead> headers = file.filter(ParquetFile::isRemote).map(remote -> new HeaderReadAhead(remote, stored.stored(), readsAllRows, READ_AHEAD));
        ConnectorPageSource source = headers.map(ahead -> ahead.whileOpening(reader)).orElseGet(reader);
        BoundsFilter filter = new BoundsFilter(storedTable.getUnenforcedPredicate(), stored.stored());
        return queueIfLarge(new RasterPageSource(source, filter, outputs, pixels, headers, splitMemory.newLocalMemoryContext("pixels")), averageRowBytes(fileSplit));
    }

    private static boolean canDeferPixels(ConnectorSession session, IcebergTableHandle table, IcebergSplit split)
    {
        return split.fileFormat() == IcebergFileFormat.PARQUET
                && split.parquetFileDecryptionData().isEmpty()
                // Files that were added to the table may lack field ids
                && table.getNameMappingJson().isEmpty()
                // Opening a small file reads all of it
                && split.fileSize() > getParquetSmallFileThreshold(session).toBytes()
                && averageRowBytes(split) >= MIN_DEFERRED_ROW_BYTES;
    }

    /**
     * Gathering loads every column, which a filter or a limit might have spared.
     */
    private static ConnectorPageSource gatherIfGeometries(ConnectorPageSource source, IcebergTableHandle table, List<ColumnHandle> columns)
    {
        List<Type> types = Lists.transform(columns, column -> ((IcebergColumnHandle) column).getType());
        if (readsAllRows(table) && types.stream().anyMatch(type -> type.getBaseName().equalsIgnoreCase(StandardTypes.GEOMETRY))) {
            return new GatheringPageSource(source, types);
        }
        return source;
    }

    private static boolean readsAllRows(IcebergTableHandle table)
    {
        return table.getUnenforcedPredicate().isAll() && table.getLimit().isEmpty();
    }

    private static long averageRowBytes(IcebergSplit split)
    {
        return split.fileSize() / Math.max(1, split.fileRecordCount());
    }

    @Override
    public long getMemoryUsage()
    {
        return delegate.getMemoryUsage();
    }
}
