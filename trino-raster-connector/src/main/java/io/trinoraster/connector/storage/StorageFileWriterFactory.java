package io.trinoraster.connector.storage;

import com.google.inject.Inject;
import io.trino.filesystem.Location;
import io.trino.filesystem.TrinoFileSystem;
import io.trino.plugin.base.metrics.FileFormatDataSourceStats;
import io.trino.plugin.hive.orc.OrcWriterConfig;
import io.trino.plugin.hive.parquet.ParquetWriterConfig;
import io.trino.plugin.iceberg.IcebergConfig;
import io.trino.plugin.iceberg.IcebergFileFormat;
import io.trino.plugin.iceberg.IcebergFileWriter;
import io.trino.plugin.iceberg.IcebergFileWriterFactory;
import io.trino.spi.NodeVersion;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.type.TypeManager;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.Schema;

import java.util.Map;

/**
 * Iceberg's file writers, reporting no bounds for pixel fields, and bounds for the geometry columns that ask for them.
 */
public final class StorageFileWriterFactory
        extends IcebergFileWriterFactory
{
    @Inject
    public StorageFileWriterFactory(TypeManager types, NodeVersion version, FileFormatDataSourceStats statistics, IcebergConfig iceberg, OrcWriterConfig orc, ParquetWriterConfig parquet)
    {
        super(types, version, statistics, iceberg, orc, parquet);
    }

    @Override
    public IcebergFileWriter createDataFileWriter(TrinoFileSystem fileSystem, Location path, Schema schema, ConnectorSession session, IcebergFileFormat format, MetricsConfig metrics, Map<String, String> properties)
    {
        return new BoundsFileWriter(super.createDataFileWriter(fileSystem, path, schema, session, format, metrics, properties), schema, properties);
    }
}
