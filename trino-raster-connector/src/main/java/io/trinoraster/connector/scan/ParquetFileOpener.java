package io.trinoraster.connector.scan;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.inject.Inject;
import io.airlift.units.DataSize;
import io.trino.filesystem.Location;
import io.trino.filesystem.TrinoFileSystem;
import io.trino.filesystem.TrinoInputFile;
import io.trino.parquet.ParquetCorruptionException;
import io.trino.parquet.ParquetDataSource;
import io.trino.parquet.ParquetReaderOptions;
import io.trino.parquet.cache.ParquetFooterCache;
import io.trino.parquet.cache.ParquetFooterCacheKey;
import io.trino.parquet.reader.MetadataReader;
import io.trino.plugin.base.metrics.FileFormatDataSourceStats;
import io.trino.plugin.hive.parquet.ParquetReaderConfig;
import io.trino.plugin.hive.parquet.TrinoParquetDataSource;
import io.trino.plugin.iceberg.IcebergFileSystemFactory;
import io.trino.plugin.iceberg.IcebergSplit;
import io.trino.plugin.iceberg.IcebergTableCredentials;
import io.trino.spi.TrinoException;
import io.trino.spi.classloader.ThreadContextClassLoader;
import io.trino.spi.connector.ConnectorSession;
import io.trinoraster.core.memory.HeapShare;

import java.io.IOException;
import java.time.Duration;
import java.util.Optional;

import static com.google.common.base.Throwables.throwIfInstanceOf;
import static io.trino.plugin.iceberg.IcebergErrorCode.ICEBERG_BAD_DATA;
import static io.trino.plugin.iceberg.IcebergErrorCode.ICEBERG_CANNOT_OPEN_SPLIT;
import static io.trino.plugin.iceberg.IcebergSessionProperties.isUseFileSizeFromMetadata;
import static java.util.Objects.requireNonNull;

/**
 * Gives a scan access to a data file that does not end with its split, with the same file system and credentials.
 */
public final class ParquetFileOpener
{
    // With a dozen bands. Each has 2 kB of useless statistics in every row group
    private static final int FILE_BYTES_PER_FOOTER_BYTE = 200;
    private static final long LARGEST_FOOTER_GUESS = 1 << 20;

    // Parsing a footer takes longer than reading a band of one of its row groups
    private final Cache<ParquetFooterCacheKey, Footer> parsedFooters = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumWeight(HeapShare.TABLE_FOOTERS.bytes())
            .weigher((ParquetFooterCacheKey _, Footer footer) -> footer.sizeInBytes())
            .expireAfterAccess(Duration.ofMinutes(10))
            .build();
    private final IcebergFileSystemFactory fileSystems;
    private final ParquetReaderOptions options;
    private final ParquetFooterCache footers;
    private final FileFormatDataSourceStats readStats;
    private final PixelFetchStats fetchStats;

    @Inject
    public ParquetFileOpener(IcebergFileSystemFactory fileSystems, ParquetReaderConfig config, ParquetFooterCache footers, FileFormatDataSourceStats readStats, PixelFetchStats fetchStats)
    {
        this.fileSystems = requireNonNull(fileSystems, "fileSystems is null");
        this.options = config.toParquetReaderOptions();
        this.footers = requireNonNull(footers, "footers is null");
        this.readStats = requireNonNull(readStats, "readStats is null");
        this.fetchStats = requireNonNull(fetchStats, "fetchStats is null");
    }

    ParquetFile open(ConnectorSession session, IcebergTableCredentials credentials, IcebergSplit split, ScannedColumn column)
    {
        TrinoFileSystem fileSystem = fileSystems.create(session.getIdentity(), credentials);
        Location location = Location.of(split.path());
        TrinoInputFile input = isUseFileSizeFromMetadata(session) ? fileSystem.newInputFile(location, split.fileSize()) : fileSystem.newInputFile(location);
        return new ParquetFile(input, footer(input, split, column).within(split.start(), split.length()), options, readStats, fetchStats);
    }

    /**
     * A guess that falls short of the footer costs a second request.
     */
    private ParquetReaderOptions footerOptions(IcebergSplit split)
    {
        long guess = Math.min(split.fileSize() / FILE_BYTES_PER_FOOTER_BYTE, LARGEST_FOOTER_GUESS);
        return ParquetReaderOptions.builder(options).withFooterReadSize(DataSize.ofBytes(Math.max(guess, options.getFooterReadSize().toBytes()))).build();
    }

    private Footer footer(TrinoInputFile input, IcebergSplit split, ScannedColumn column)
    {
        ParquetFooterCacheKey key = new ParquetFooterCacheKey(input.location().toString(), split.fileSize());
        Footer footer = parsedFooters.getIfPresent(key);
        if (footer != null) {
            return footer;
        }
        try (ThreadContextClassLoader _ = new ThreadContextClassLoader(ParquetFileOpener.class.getClassLoader());
                ParquetDataSource source = new TrinoParquetDataSource(input, options, readStats)) {
            footer = Footer.of(MetadataReader.readFooter(source, footerOptions(split), Optional.empty(), Optional.empty(), footers, key));
            column.recordRead(source.getReadBytes(), source.getReadTimeNanos());
        }
        catch (IOException | RuntimeException e) {
            throwIfInstanceOf(e, TrinoException.class);
            throw new TrinoException(e instanceof ParquetCorruptionException ? ICEBERG_BAD_DATA : ICEBERG_CANNOT_OPEN_SPLIT, "Failed to open Parquet file %s: %s".formatted(input.location(), e.getMessage()), e);
        }
        parsedFooters.put(key, footer);
        return footer;
    }
}
