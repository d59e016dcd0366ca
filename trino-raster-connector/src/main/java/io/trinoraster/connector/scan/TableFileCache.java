package io.trinoraster.connector.scan;

import com.google.inject.Inject;
import io.trino.filesystem.Location;
import io.trino.filesystem.TrinoInput;
import io.trino.filesystem.TrinoInputFile;
import io.trino.filesystem.TrinoInputStream;
import io.trino.filesystem.cache.TrinoFileSystemCache;
import io.trino.filesystem.memory.MemoryFileSystemCache;
import io.trino.plugin.hive.parquet.ParquetReaderConfig;

import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

import static java.util.Objects.requireNonNull;

/**
 * Stands before the coordinator's metadata cache. That loads any file of some megabytes whole, so a coordinator that also scans
 * would read all bands of such a data file for one of them.
 */
public final class TableFileCache
        implements TrinoFileSystemCache
{
    private final Optional<MemoryFileSystemCache> metadataCache;
    private final long smallFileBytes;

    @Inject
    public TableFileCache(Optional<MemoryFileSystemCache> metadataCache, ParquetReaderConfig config)
    {
        this.metadataCache = requireNonNull(metadataCache, "metadataCache is null");
        this.smallFileBytes = config.getSmallFileThreshold().toBytes();
    }

    @Override
    public TrinoInput cacheInput(TrinoInputFile file, String key)
            throws IOException
    {
        return isCached(file) ? metadataCache.orElseThrow().cacheInput(file, key) : HeaderReadAhead.open(file);
    }

    @Override
    public TrinoInputStream cacheStream(TrinoInputFile file, String key)
            throws IOException
    {
        return isCached(file) ? metadataCache.orElseThrow().cacheStream(file, key) : file.newStream();
    }

    @Override
    public long cacheLength(TrinoInputFile file, String key)
            throws IOException
    {
        return isCached(file) ? metadataCache.orElseThrow().cacheLength(file, key) : file.length();
    }

    @Override
    public void expire(Location location)
            throws IOException
    {
        expire(List.of(location));
    }

    @Override
    public void expire(Collection<Location> locations)
            throws IOException
    {
        if (metadataCache.isPresent()) {
            metadataCache.get().expire(locations);
        }
    }

    // A small file is read whole in any case
    private boolean isCached(TrinoInputFile file)
            throws IOException
    {
        return metadataCache.isPresent() && !(file.location().path().endsWith(".parquet") && file.length() > smallFileBytes);
    }
}
