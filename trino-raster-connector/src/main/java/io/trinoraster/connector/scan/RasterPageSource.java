package io.trinoraster.connector.scan;

import com.google.common.collect.ImmutableList;
import io.trino.memory.context.LocalMemoryContext;
import io.trino.spi.block.Block;
import io.trino.spi.connector.ConnectorPageSource;
import io.trino.spi.connector.SourcePage;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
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
    private final Optional<HeaderReadAhead> headers;
    private final LocalMemoryContext memory;

    private long fetchedBytes;
    private long fetchNanos;

    RasterPageSource(ConnectorPageSource stored, BoundsFilter filter, List<Function<SourcePage, Block>> columns, List<SplitPixels> pixels, Optional<HeaderReadAhead> headers, LocalMemoryContext memory)
    {
        super(stored);
        this.filter = requireNonNull(filter, "filter is null");
        this.columns = ImmutableList.copyOf(columns);
        this.pixels = ImmutableList.copyOf(pixels);
        this.headers = requireNonNull(headers, "headers is null");
        this.memory = requireNonNull(memory, "memory is null");
    }

    @Override
    public SourcePage getNextSourcePage()
    {
        pixels.forEach(SplitPixels::readAhead);
        memory.setBytes(pixels.stream().mapToLong(SplitPixels::retainedBytes).sum() + headers.map(HeaderReadAhead::retainedBytes).orElse(0L));
        SourcePage page = super.getNextSourcePage();
        return page == null || !RasterSourcePage.reading(() -> filter.narrow(page)) ? null : new RasterSourcePage(page, columns);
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
        headers.ifPresent(HeaderReadAhead::release);
        memory.close();
        super.close();
    }
}
