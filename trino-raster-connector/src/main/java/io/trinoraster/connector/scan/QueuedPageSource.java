package io.trinoraster.connector.scan;

import io.trino.spi.connector.ConnectorPageSource;
import io.trino.spi.connector.SourcePage;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.functions.CoreCalls;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;

/**
 * A scan of large rows that waits, without a thread, until the node has memory for it.
 * Trino starts several scans for every query and accounts for a row only once it is loaded, which for such rows is too late.
 */
public final class QueuedPageSource
        extends ForwardingPageSource
{
    // A row lies in the file's buffers, in a block, as a raster, and in the result of a projection
    private static final int COPIES = 4;
    private static final long LARGE_ROW_BYTES = 2 << 20;

    private final long bytes;
    // Taken when the first page is wanted, so that the probe side of a join does not stand before its build side
    private MemoryBudget.Turn turn;

    private QueuedPageSource(ConnectorPageSource delegate, long bytes)
    {
        super(delegate);
        this.bytes = bytes;
    }

    public static ConnectorPageSource queueIfLarge(ConnectorPageSource source, long rowBytes)
    {
        return rowBytes > LARGE_ROW_BYTES ? new QueuedPageSource(source, COPIES * Math.min(rowBytes, Limits.maxValueBytes())) : source;
    }

    @Override
    public SourcePage getNextSourcePage()
    {
        if (turn == null) {
            turn = MemoryBudget.queueScan(bytes);
        }
        if (!turn.started().isDone()) {
            return null;
        }
        CoreCalls.run(() -> MemoryBudget.reserveCopies(bytes));
        return super.getNextSourcePage();
    }

    @Override
    public CompletableFuture<?> isBlocked()
    {
        return turn == null || turn.started().isDone() ? super.isBlocked() : turn.started();
    }

    @Override
    public void close()
            throws IOException
    {
        try (MemoryBudget.Turn _ = turn) {
            super.close();
        }
    }
}
