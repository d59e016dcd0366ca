package io.trinoraster.connector.scan;

import io.trino.spi.block.Block;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ConnectorPageSource;
import io.trino.spi.connector.SourcePage;
import io.trino.spi.metrics.Metrics;
import io.trinoraster.connector.planning.RasterTableHandle;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;

import static com.google.common.collect.ImmutableList.toImmutableList;

/**
 * Reads a split in passes. Each but the last only probes: its first matching row starts the next pass, and without one the split is done.
 * The sources beneath report their buffers to the scan's memory context, and the engine accounts for the pages.
 */
final class RasterPageSource
        implements ConnectorPageSource
{
    private final Iterator<Supplier<Pass>> laterPasses;
    private Pass pass;
    private long probedBytes;
    private long probedNanos;
    private long readPositions;

    RasterPageSource(Iterator<Supplier<Pass>> passes)
    {
        this.pass = passes.next().get();
        this.laterPasses = passes;
    }

    @Override
    public SourcePage getNextSourcePage()
    {
        SourcePage page = pass.source().getNextSourcePage();
        if (page == null) {
            return null;
        }
        readPositions += page.getPositionCount();
        if (!pass.filter().apply(page)) {
            return null;
        }
        if (laterPasses.hasNext()) {
            startNextPass();
            return null;
        }
        return new RasterSourcePage(page, pass.outputs());
    }

    private void startNextPass()
    {
        probedBytes = getCompletedBytes();
        probedNanos = getReadTimeNanos();
        readPositions = 0;
        try {
            close();
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        pass = laterPasses.next().get();
    }

    @Override
    public long getCompletedBytes()
    {
        return probedBytes + pass.source().getCompletedBytes();
    }

    @Override
    public OptionalLong getCompletedPositions()
    {
        // The engine expects a count that never falls
        return OptionalLong.of(laterPasses.hasNext() && !isFinished() ? 0 : readPositions);
    }

    @Override
    public long getReadTimeNanos()
    {
        return probedNanos + pass.source().getReadTimeNanos();
    }

    @Override
    public boolean isFinished()
    {
        return pass.source().isFinished();
    }

    @Override
    public CompletableFuture<?> isBlocked()
    {
        return pass.source().isBlocked();
    }

    @Override
    public Metrics getMetrics()
    {
        return pass.source().getMetrics();
    }

    @Override
    public void close()
            throws IOException
    {
        pass.source().close();
    }

    record Pass(ConnectorPageSource source, ScanFilter filter, List<Function<SourcePage, Block>> outputs)
    {
        static Pass open(RasterTableHandle table, List<ColumnHandle> outputColumns, Function<List<ColumnHandle>, ConnectorPageSource> open)
        {
            ScanColumns columns = new ScanColumns();
            List<Function<SourcePage, Block>> outputs = outputColumns.stream().map(columns::add).collect(toImmutableList());
            ScanFilter filter = new ScanFilter(table, columns);
            return new Pass(open.apply(columns.stored()), filter, outputs);
        }
    }
}
