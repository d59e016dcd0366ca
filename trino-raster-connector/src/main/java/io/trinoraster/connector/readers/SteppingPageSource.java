package io.trinoraster.connector.readers;

import io.trino.spi.Page;
import io.trino.spi.PageBuilder;
import io.trino.spi.connector.ConnectorPageSource;
import io.trino.spi.connector.SourcePage;
import io.trino.spi.type.Type;
import io.trinoraster.core.model.Cancellation;

import java.util.List;

import static io.trinoraster.functions.CoreCalls.call;
import static io.trinoraster.functions.CoreCalls.run;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

/**
 * Fills pages in small steps, so that it yields its thread often.
 */
public abstract class SteppingPageSource
        implements ConnectorPageSource
{
    private static final long PAGE_NANOS = MILLISECONDS.toNanos(200);

    protected final PageBuilder page;
    private long readNanos;

    protected SteppingPageSource(List<Type> types)
    {
        page = new PageBuilder(types);
    }

    protected abstract boolean hasStep();

    /**
     * Adds at most one row to the page.
     */
    protected abstract void step();

    @Override
    public final SourcePage getNextSourcePage()
    {
        long start = System.nanoTime();
        while (!isFinished() && !page.isFull() && System.nanoTime() - start < PAGE_NANOS) {
            run(() -> {
                Cancellation.poll();
                step();
            });
        }
        readNanos += System.nanoTime() - start;
        if (page.isEmpty()) {
            return null;
        }
        Page result = page.build();
        page.reset();
        return SourcePage.create(result);
    }

    @Override
    public final long getReadTimeNanos()
    {
        return readNanos;
    }

    @Override
    public final boolean isFinished()
    {
        return !call(this::hasStep);
    }
}
