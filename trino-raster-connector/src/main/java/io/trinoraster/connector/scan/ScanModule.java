package io.trinoraster.connector.scan;

import com.google.inject.Binder;
import com.google.inject.Module;
import com.google.inject.Scopes;
import io.trino.filesystem.cache.TrinoFileSystemCache;
import io.trino.plugin.iceberg.IcebergConfig;
import io.trino.plugin.iceberg.ParquetFooterCacheType;
import org.weakref.jmx.ObjectNameBuilder;

import static com.google.inject.multibindings.OptionalBinder.newOptionalBinder;
import static io.airlift.configuration.ConfigBinder.configBinder;
import static org.weakref.jmx.guice.ExportBinder.newExporter;

public record ScanModule(String catalogName, boolean cachesOnDisk)
        implements Module
{
    @Override
    public void configure(Binder binder)
    {
        // Iceberg's reader needs the footer that was just read to find the pixels
        configBinder(binder).bindConfigDefaults(IcebergConfig.class, config -> config.setParquetFooterCacheType(ParquetFooterCacheType.MEMORY));
        // Trino's cache on disk reads only the pages that are asked for
        if (!cachesOnDisk) {
            newOptionalBinder(binder, TrinoFileSystemCache.class).setBinding().to(TableFileCache.class).in(Scopes.SINGLETON);
        }
        binder.bind(ParquetFileOpener.class).in(Scopes.SINGLETON);
        binder.bind(PixelFetchStats.class).in(Scopes.SINGLETON);
        newExporter(binder).export(PixelFetchStats.class).as(new ObjectNameBuilder("trino.plugin.raster").withProperty("type", "Pixels").withProperty("name", catalogName).build());
    }
}
