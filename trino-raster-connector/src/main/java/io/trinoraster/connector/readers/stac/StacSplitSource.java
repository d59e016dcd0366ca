package io.trinoraster.connector.readers.stac;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import io.trino.spi.connector.ConnectorSplit;
import io.trinoraster.connector.readers.ListingSplitSource;
import io.trinoraster.core.outdb.CatalogEntry;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static java.lang.Math.ceilDiv;
import static java.lang.Math.clamp;
import static java.lang.Math.min;
import static java.util.Objects.requireNonNull;

/**
 * Hands out the assets of a catalog while it is being read.
 */
final class StacSplitSource
        extends ListingSplitSource
{
    // The first assets get a split each, so that their requests overlap. Later ones share, so that a million do not flood the scheduler
    private static final int GROWTH_DIVISOR = 256;
    private static final int MAX_SPLIT_ASSETS = 128;
    private static final long PART_PIXELS = 32 << 20;
    private static final int MAX_PARTS = 1000;

    private final CatalogWalk walk;
    private final PeekingIterator<StacAsset> assets;
    private final StacOptions options;
    private long count;

    StacSplitSource(CatalogWalk walk, StacOptions options)
    {
        this.walk = requireNonNull(walk, "walk is null");
        this.assets = Iterators.peekingIterator(walk);
        this.options = requireNonNull(options, "options is null");
    }

    @Override
    protected List<ConnectorSplit> planNext()
    {
        if (!assets.hasNext()) {
            return ImmutableList.of();
        }
        int parts = parts(assets.peek());
        List<StacAsset> group = new ArrayList<>();
        long size = parts > 1 ? 1 : min(MAX_SPLIT_ASSETS, 1 + count / GROWTH_DIVISOR);
        do {
            group.add(assets.next());
        }
        while (group.size() < size && assets.hasNext() && parts(assets.peek()) == 1);
        count += group.size();
        return IntStream.range(0, parts).mapToObj(part -> new StacSplit(group, part, parts)).collect(toImmutableList());
    }

    private int parts(StacAsset asset)
    {
        if (!options.makesTiles()) {
            return 1;
        }
        return asset.raster().flatMap(CatalogEntry::grid).map(grid -> clamp(ceilDiv(grid.size(), PART_PIXELS), 1, MAX_PARTS)).orElse(1);
    }

    @Override
    public void close()
    {
        super.close();
        walk.close();
    }
}
