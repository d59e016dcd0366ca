package io.trinoraster.connector.scan;

import com.google.common.collect.ImmutableList;
import io.trino.spi.Page;
import io.trino.spi.PageBuilder;
import io.trino.spi.block.Block;
import io.trino.spi.connector.ConnectorPageSource;
import io.trino.spi.connector.SourcePage;
import io.trino.spi.type.Type;

import java.util.List;

import static io.trino.spi.block.PageBuilderStatus.DEFAULT_MAX_PAGE_SIZE_IN_BYTES;

/**
 * Gathers a scan's rows into pages of about a megabyte. Trino's readers grow theirs from a single row to some thousands,
 * and a nested-loop join makes a pass over the rasters for each page of geometries.
 */
final class GatheringPageSource
        extends ForwardingPageSource
{
    // Copying writes out every repeat of a value, so a page that the reader holds in a few bytes could take gigabytes
    private static final long LARGEST_COPIED_BYTES = 8L * DEFAULT_MAX_PAGE_SIZE_IN_BYTES;

    private final List<Type> types;
    // Follows the rows that were gathered before it
    private Page waiting;

    GatheringPageSource(ConnectorPageSource delegate, List<Type> types)
    {
        super(delegate);
        this.types = ImmutableList.copyOf(types);
    }

    @Override
    public boolean isFinished()
    {
        return waiting == null && super.isFinished();
    }

    @Override
    public SourcePage getNextSourcePage()
    {
        if (waiting != null) {
            SourcePage next = SourcePage.create(waiting);
            waiting = null;
            return next;
        }
        PageBuilder rows = new PageBuilder(types);
        while (!rows.isFull() && !isFinished()) {
            SourcePage next = super.getNextSourcePage();
            if (next == null) {
                break;
            }
            Page page = next.getPage();
            if (rows.isEmpty() && page.getSizeInBytes() >= DEFAULT_MAX_PAGE_SIZE_IN_BYTES / 2) {
                return next;
            }
            if (page.getSizeInBytes() > LARGEST_COPIED_BYTES) {
                waiting = page;
                break;
            }
            append(page, rows);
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
