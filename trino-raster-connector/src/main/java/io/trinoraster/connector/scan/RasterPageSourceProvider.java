package io.trinoraster.connector.scan;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.trino.plugin.iceberg.IcebergColumnHandle;
import io.trino.plugin.iceberg.IcebergSplit;
import io.trino.plugin.iceberg.IcebergTableHandle;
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
import io.trino.spi.type.StandardTypes;
import io.trino.spi.type.Type;
import io.trinoraster.connector.planning.RasterColumnHandle;
import io.trinoraster.connector.planning.RasterTableHandle;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.connector.scan.QueuedPageSource.queueIfLarge;
import static java.util.Objects.requireNonNull;

public final class RasterPageSourceProvider
        implements ConnectorPageSourceProvider
{
    // Opening a smaller file reads much or all of it, so a second pass would cost more than the first can save
    private static final long MIN_PROBED_FILE_BYTES = 256 * 1024;

    private final ConnectorPageSourceProvider delegate;

    public RasterPageSourceProvider(ConnectorPageSourceProvider delegate)
    {
        this.delegate = requireNonNull(delegate, "delegate is null");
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
        Function<List<ColumnHandle>, ConnectorPageSource> open = stored -> delegate.createPageSource(transaction, session, split, RasterTableHandle.unwrap(table), credentials, stored, dynamicFilter, memory);
        if (!(table instanceof RasterTableHandle) && columns.stream().noneMatch(RasterColumnHandle.class::isInstance)) {
            ConnectorPageSource source = open.apply(columns);
            return table instanceof IcebergTableHandle plain ? gatherIfGeometries(source, plain, columns) : source;
        }
        RasterTableHandle handle = RasterTableHandle.of(table);
        List<Supplier<RasterPageSource.Pass>> passes = new ArrayList<>();
        if (shouldProbe(handle, columns) && ((IcebergSplit) split).fileSize() >= MIN_PROBED_FILE_BYTES) {
            passes.add(() -> RasterPageSource.Pass.open(handle, ImmutableList.of(), open));
        }
        passes.add(() -> RasterPageSource.Pass.open(handle, columns, open));
        return queueIfLarge(new RasterPageSource(passes.iterator()), readsPixels(columns) ? averageRowBytes(split) : 0);
    }

    /**
     * Gathering loads every column, which a filter or a limit might have spared.
     */
    private static ConnectorPageSource gatherIfGeometries(ConnectorPageSource source, IcebergTableHandle table, List<ColumnHandle> columns)
    {
        List<Type> types = Lists.transform(columns, column -> ((IcebergColumnHandle) column).getType());
        boolean readsAllRows = table.getUnenforcedPredicate().isAll() && table.getLimit().isEmpty();
        if (readsAllRows && types.stream().anyMatch(type -> type.getBaseName().equalsIgnoreCase(StandardTypes.GEOMETRY))) {
            return new GatheringPageSource(source, types);
        }
        return source;
    }

    private static long averageRowBytes(ConnectorSplit split)
    {
        return split instanceof IcebergSplit file ? file.fileSize() / Math.max(1, file.fileRecordCount()) : 0;
    }

    /**
     * Iceberg loads all wanted fields of a struct at once, so testing a footprint would load the pixels too.
     * A first pass without them spares the pixels of a split in which nothing matches.
     */
    private static boolean shouldProbe(RasterTableHandle table, List<ColumnHandle> columns)
    {
        List<ColumnHandle> tested = table.conditions().stream().flatMap(condition -> condition.columns().values().stream()).collect(toImmutableList());
        return tested.stream().anyMatch(RasterColumnHandle::isRaster) && !readsPixels(tested) && readsPixels(columns);
    }

    private static boolean readsPixels(List<ColumnHandle> columns)
    {
        return columns.stream().anyMatch(column -> column instanceof RasterColumnHandle raster && raster.needs().readsPixels());
    }

    @Override
    public long getMemoryUsage()
    {
        return delegate.getMemoryUsage();
    }
}
