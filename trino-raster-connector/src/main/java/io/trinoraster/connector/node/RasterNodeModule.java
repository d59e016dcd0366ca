package io.trinoraster.connector.node;

import com.google.inject.Binder;
import com.google.inject.Key;
import com.google.inject.Scopes;
import com.google.inject.multibindings.MapBinder;
import io.airlift.configuration.AbstractConfigurationAwareModule;
import io.opentelemetry.api.OpenTelemetry;
import io.trino.filesystem.TrinoFileSystemFactory;
import io.trino.filesystem.azure.AzureFileSystemFactory;
import io.trino.filesystem.azure.AzureFileSystemModule;
import io.trino.filesystem.gcs.GcsFileSystemFactory;
import io.trino.filesystem.gcs.GcsFileSystemModule;
import io.trino.filesystem.manager.FileSystemConfig;
import io.trino.filesystem.s3.FileSystemS3;
import io.trino.filesystem.s3.S3FileSystemModule;
import io.trinoraster.connector.outside.FileLocation;
import io.trinoraster.connector.outside.OutDbStats;
import io.trinoraster.connector.outside.OutsideFiles;
import io.trinoraster.connector.outside.RasterNodeConfig;
import io.trinoraster.core.io.FileCache;

import static com.google.inject.multibindings.MapBinder.newMapBinder;
import static org.weakref.jmx.guice.ExportBinder.newExporter;

/**
 * Binds the file systems one by one, since Trino's module for all of them needs a catalog and may add a cache that keys on the path alone.
 */
final class RasterNodeModule
        extends AbstractConfigurationAwareModule
{
    @Override
    protected void setup(Binder binder)
    {
        binder.bind(FileCache.class).toInstance(new FileCache(buildConfigObject(RasterNodeConfig.class).getCacheSize().toBytes()));
        binder.bind(OpenTelemetry.class).toInstance(OpenTelemetry.noop());
        binder.bind(OutsideFiles.class).in(Scopes.SINGLETON);
        binder.bind(OutDbStats.class).in(Scopes.SINGLETON);
        newExporter(binder).export(OutDbStats.class).as(OutDbStats.OBJECT_NAME);

        FileSystemConfig config = buildConfigObject(FileSystemConfig.class);
        if (config.isCacheEnabled() || config.isHadoopEnabled()) {
            binder.addError("raster.properties does not support fs.cache.enabled or fs.hadoop.enabled");
        }
        MapBinder<String, TrinoFileSystemFactory> objectStores = newMapBinder(binder, String.class, TrinoFileSystemFactory.class);
        if (config.isS3Enabled()) {
            install(new S3FileSystemModule());
            objectStores.addBinding("s3").to(Key.get(TrinoFileSystemFactory.class, FileSystemS3.class));
        }
        if (config.isGcsEnabled()) {
            install(new GcsFileSystemModule());
            objectStores.addBinding("gs").to(GcsFileSystemFactory.class);
        }
        if (config.isAzureEnabled()) {
            install(new AzureFileSystemModule());
            FileLocation.AZURE_SCHEMES.forEach(scheme -> objectStores.addBinding(scheme).to(AzureFileSystemFactory.class));
        }
    }
}
