package io.trinoraster.connector.scan;

import com.google.inject.Inject;
import io.trino.filesystem.Location;
import io.trino.filesystem.TrinoFileSystem;
import io.trino.filesystem.TrinoInputFile;
import io.trino.parquet.ParquetReaderOptions;
import io.trino.parquet.cache.ParquetFooterCache;
import io.trino.plugin.base.metrics.FileFormatDataSourceStats;
import io.trino.plugin.hive.parquet.ParquetReaderConfig;
import io.trino.plugin.iceberg.IcebergFileSystemFactory;
import io.trino.plugin.iceberg.IcebergSplit;
import io.trino.plugin.iceberg.IcebergTableCredentials;
import io.trino.spi.connector.ConnectorSession;

import static io.trino.plugin.iceberg.IcebergSessionProperties.isUseFileSizeFromMetadata;
import static java.util.Objects.requireNonNull;

/**
 * Gives a scan access to a data file that does not end with its split, with the same file system and credentials.
 */
public final class ParquetFileOpener
{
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

    ParquetFile open(ConnectorSession session, IcebergTableCredentials credentials, IcebergSplit split)
    {
        TrinoFileSystem fileSystem = fileSystems.create(session.getIdentity(), credentials);
        Location location = Location.of(split.path());
        TrinoInputFile input = isUseFileSizeFromMetadata(session) ? fileSystem.newInputFile(location, split.fileSize()) : fileSystem.newInputFile(location);
        return new ParquetFile(input, split.fileSize(), options, footers, readStats, fetchStats);
    }
}
