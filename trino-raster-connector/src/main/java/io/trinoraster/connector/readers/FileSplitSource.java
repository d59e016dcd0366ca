package io.trinoraster.connector.readers;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import io.trino.spi.connector.ConnectorSplit;
import io.trino.spi.connector.ConnectorSplitSource;
import io.trinoraster.connector.outside.ListedFile;
import io.trinoraster.connector.outside.OutsideFiles;

import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static java.lang.Math.ceilDiv;
import static java.lang.Math.clamp;
import static java.lang.Math.max;
import static java.lang.Math.min;

/**
 * Lists a location while the query runs, and hands its files out in splits of about equal work. It opens no file.
 */
public final class FileSplitSource
        extends ListingSplitSource
{
    // Splits start small and grow, so that a small folder still reaches every core
    private static final long FIRST_SPLIT_BYTES = 1 << 20;
    private static final long SPLIT_BYTES = 16 << 20;
    private static final int GROWTH_DIVISOR = 8;
    // Opening a file costs about as much as reading this many bytes
    private static final long FILE_COST_BYTES = 64 << 10;
    private static final int MAX_PARTS = 10_000;

    private final Supplier<PeekingIterator<ListedFile>> listing;
    private final boolean dividesFiles;
    private long listedBytes;

    private FileSplitSource(Supplier<Iterator<ListedFile>> listing, boolean dividesFiles)
    {
        this.listing = Suppliers.memoize(() -> Iterators.peekingIterator(listing.get()));
        this.dividesFiles = dividesFiles;
    }

    public static ConnectorSplitSource wholeFiles(OutsideFiles files, FileSet fileSet)
    {
        return wholeFiles(() -> files.list(fileSet.location(), fileSet.selection()));
    }

    public static ConnectorSplitSource wholeFiles(Supplier<Iterator<ListedFile>> listing)
    {
        return new FileSplitSource(listing, false);
    }

    public static ConnectorSplitSource dividingLargeFiles(Supplier<Iterator<ListedFile>> listing)
    {
        return new FileSplitSource(listing, true);
    }

    @Override
    protected List<ConnectorSplit> planNext()
    {
        PeekingIterator<ListedFile> files = listing.get();
        if (!files.hasNext()) {
            return ImmutableList.of();
        }
        if (isDivided(files.peek())) {
            ListedFile file = files.next();
            int count = (int) min(MAX_PARTS, ceilDiv(file.length(), SPLIT_BYTES));
            return IntStream.range(0, count).mapToObj(part -> new FileSplit(ImmutableList.of(file), part, count)).collect(toImmutableList());
        }
        long end = listedBytes + clamp(listedBytes / GROWTH_DIVISOR, FIRST_SPLIT_BYTES, SPLIT_BYTES);
        ImmutableList.Builder<ListedFile> group = ImmutableList.builder();
        do {
            ListedFile file = files.next();
            group.add(file);
            listedBytes += max(file.length(), FILE_COST_BYTES);
        }
        while (files.hasNext() && listedBytes + files.peek().length() < end);
        return ImmutableList.of(new FileSplit(group.build(), 0, 1));
    }

    private boolean isDivided(ListedFile file)
    {
        return dividesFiles && file.length() > SPLIT_BYTES;
    }
}
