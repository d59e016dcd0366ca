package io.trinoraster.connector.scan;

import com.google.inject.Binder;
import com.google.inject.Module;
import com.google.inject.Scopes;
import io.trino.plugin.iceberg.IcebergConfig;
import io.trino.plugin.iceberg.ParquetFooterCacheType;
import org.weakref.jmx.ObjectNameBuilder;

import static io.airlift.configuration.ConfigBinder.configBinder;
import static org.weakref.jmx.guice.ExportBinder.newExporter;

public record ScanModule(String catalogName)
        implements Module
{
    @Override
    public void configure(Binder binder)
    {
        // A split reads its file's footer for the headers, and again for the pixels
        configBinder(binder).bindConfigDefaults(IcebergConfig.class, config -> config.setParquetFooterCacheType(ParquetFooterCacheType.MEMORY));
        binder.bind(ParquetFileOpener.class).in(Scopes.SINGLETON);
        binder.bind(PixelFetchStats.class).in(Scopes.SINGLETON);
        newExporter(binder).export(PixelFetchStats.class).as(new ObjectNameBuilder("trino.plugin.raster").withProperty("type", "Pixels").withProperty("name", catalogName).build());
    }
}
