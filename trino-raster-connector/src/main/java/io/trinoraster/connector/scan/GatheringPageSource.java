package io.trinoraster.connector.scan;

import com.google.common.collect.ImmutableList;
import io.trino.spi.Page;
import io.trino.spi.PageBuilder;
import io.trino.spi.block.Block;
import io.trino.spi.connector.ConnectorPageSource;
import io.trino.spi.connector.SourcePage;
import io.trino.spi.type.Type;

import java.util.List;

/**
 * Makes one page of a scan's first ones, which Trino's readers grow from a single row. A nested-loop join copies every raster
 * once for each page of the geometries that it meets.
 */
final class GatheringPageSource
        extends ForwardingPageSource
{
    // The pages of 1, 2, 4 and so on rows, up to the first full one
    private static final int GROWING_PAGES_ROWS = 8191;

    private final List<Type> types;
    private boolean gathered;

    GatheringPageSource(ConnectorPageSource delegate, List<Type> types)
    {
        super(delegate);
        this.types = ImmutableList.copyOf(types);
    }

    @Override
    public SourcePage getNextSourcePage()
    {
        if (gathered) {
            return super.getNextSourcePage();
        }
        gathered = true;
        PageBuilder rows = new PageBuilder(types);
        while (!rows.isFull() && rows.getPositionCount() < GROWING_PAGES_ROWS && !isFinished()) {
            SourcePage next = super.getNextSourcePage();
            if (next == null) {
                break;
            }
            append(next.getPage(), rows);
        }
        return rows.isEmpty() ? null : SourcePage.create(rows.build());
    }

    private static void append(Page page, PageBuilder rows)
    {
        rows.declarePositions(page.getPositionCount());
        for (int channel = 0; channel < page.getChannelCount(); channel++) {
            Block block = page.getBlock(channel);
            rows.getBlockBuilder(channel).appendBlockRange(block, 0, block.getPositionCount());
        }
    }
}
