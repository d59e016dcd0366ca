package io.trinoraster.connector.storage;

import com.google.inject.Binder;
import com.google.inject.Module;
import com.google.inject.Scopes;
import io.airlift.units.DataSize;
import io.trino.plugin.hive.parquet.ParquetReaderConfig;
import io.trino.plugin.iceberg.IcebergConfig;
import io.trinoraster.connector.internals.IcebergInternals;

import static io.airlift.configuration.ConfigBinder.configBinder;
import static io.airlift.units.DataSize.Unit.KILOBYTE;

/**
 * Defaults that suit raster tables. A catalog's own settings override them.
 */
public final class StorageModule
        implements Module
{
    @Override
    public void configure(Binder binder)
    {
        configBinder(binder).bindConfigDefaults(IcebergConfig.class, config -> config.setFormatVersion(3));
        // A row group holds each band in well under a megabyte: Trino's defaults would read the unwanted bands between wanted ones
        configBinder(binder).bindConfigDefaults(ParquetReaderConfig.class, config -> config
                .setMaxMergeDistance(DataSize.of(32, KILOBYTE))
                .setSmallFileThreshold(DataSize.of(128, KILOBYTE)));
        binder.bind(StorageFileWriterFactory.class).in(Scopes.SINGLETON);
        binder.bind(IcebergInternals.class).in(Scopes.SINGLETON);
    }
}
