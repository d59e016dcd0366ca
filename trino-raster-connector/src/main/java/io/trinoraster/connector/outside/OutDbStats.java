package io.trinoraster.connector.outside;

import com.google.inject.Inject;
import io.trinoraster.core.io.FileCache;
import org.weakref.jmx.Managed;

import static java.util.Objects.requireNonNull;

/**
 * The node's reads of outside files and its cache of them, for JMX.
 */
public final class OutDbStats
{
    public static final String OBJECT_NAME = "trino.plugin.raster:name=OutDb";

    private final OutsideFiles files;
    private final FileCache cache;

    @Inject
    public OutDbStats(OutsideFiles files, FileCache cache)
    {
        this.files = requireNonNull(files, "files is null");
        this.cache = requireNonNull(cache, "cache is null");
    }

    @Managed
    public long getReads()
    {
        return files.reads();
    }

    @Managed
    public long getBytesRead()
    {
        return files.bytesRead();
    }

    @Managed
    public long getCachedBytes()
    {
        return cache.bytes();
    }

    @Managed
    public long getHeaderHits()
    {
        return cache.headers().hits();
    }

    @Managed
    public long getHeaderMisses()
    {
        return cache.headers().misses();
    }

    @Managed
    public long getBlockHits()
    {
        return cache.blocks().hits();
    }

    @Managed
    public long getBlockMisses()
    {
        return cache.blocks().misses();
    }
}
