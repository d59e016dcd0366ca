package io.trinoraster.connector.scan;

import org.weakref.jmx.Managed;

import java.util.concurrent.atomic.LongAdder;

/**
 * The bands that a catalog's rasters have fetched from its tables on this node, for JMX.
 */
public final class PixelFetchStats
{
    private final LongAdder fetches = new LongAdder();
    private final LongAdder bytes = new LongAdder();

    void recordFetch(long fetchedBytes)
    {
        fetches.increment();
        bytes.add(fetchedBytes);
    }

    @Managed
    public long getFetches()
    {
        return fetches.sum();
    }

    @Managed
    public long getBytesFetched()
    {
        return bytes.sum();
    }
}
