package io.trinoraster.connector.scan;

import com.google.common.collect.ImmutableList;
import io.trino.memory.context.LocalMemoryContext;
import io.trino.spi.block.Block;
import io.trino.spi.connector.ConnectorPageSource;
import io.trino.spi.connector.SourcePage;

import java.io.IOException;
import java.util.List;
import java.util.function.Function;

import static java.util.Objects.requireNonNull;

/**
 * Reads a split that has rasters. It adds the bands that they fetch to the scan's memory and bytes read.
 */
final class RasterPageSource
        extends ForwardingPageSource
{
    private final BoundsFilter filter;
    private final List<Function<SourcePage, Block>> columns;
    private final List<SplitPixels> pixels;
    private final LocalMemoryContext memory;

    private long fetchedBytes;
    private long fetchNanos;

    RasterPageSource(ConnectorPageSource stored, BoundsFilter filter, List<Function<SourcePage, Block>> columns, List<SplitPixels> pixels, LocalMemoryContext memory)
    {
        super(stored);
        this.filter = requireNonNull(filter, "filter is null");
        this.columns = ImmutableList.copyOf(columns);
        this.pixels = ImmutableList.copyOf(pixels);
        this.memory = requireNonNull(memory, "memory is null");
    }

    @Override
    public SourcePage getNextSourcePage()
    {
        memory.setBytes(pixels.stream().mapToLong(SplitPixels::retainedBytes).sum());
        SourcePage page = super.getNextSourcePage();
        return page == null || !filter.narrow(page) ? null : new RasterSourcePage(page, columns);
    }

    @Override
    public long getCompletedBytes()
    {
        fetchedBytes += pixels.stream().mapToLong(split -> split.column().takeUnreportedBytes()).sum();
        return super.getCompletedBytes() + fetchedBytes;
    }

    @Override
    public long getReadTimeNanos()
    {
        fetchNanos += pixels.stream().mapToLong(split -> split.column().takeUnreportedNanos()).sum();
        return super.getReadTimeNanos() + fetchNanos;
    }

    @Override
    public void close()
            throws IOException
    {
        pixels.forEach(SplitPixels::release);
        memory.close();
        super.close();
    }
}
