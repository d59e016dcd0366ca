package io.trinoraster.connector.node;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableMap;
import com.google.inject.Injector;
import io.airlift.bootstrap.Bootstrap;
import io.trino.plugin.base.jmx.MBeanServerModule;
import io.trino.spi.classloader.ThreadContextClassLoader;
import io.trinoraster.connector.internals.CurrentQuery;
import io.trinoraster.connector.internals.TaskSetup;
import io.trinoraster.connector.outside.OutsideFiles;
import io.trinoraster.connector.outside.RasterNodeConfig;
import io.trinoraster.core.io.FileCache;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.outdb.OutDbReader;
import org.weakref.jmx.guice.MBeanModule;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Supplier;

import static io.airlift.configuration.ConfigurationLoader.loadPropertiesFrom;
import static java.lang.Math.toIntExact;

/**
 * Applies the node's {@code etc/raster.properties}. Functions are global, so this belongs to the plugin and not to a catalog.
 */
public final class RasterNode
{
    private static final Path CONFIG_FILE = Path.of("etc", "raster.properties");
    private static final Supplier<OutsideFiles> FILES = Suppliers.memoize(RasterNode::configure);

    private RasterNode() {}

    /**
     * The first call reads the configuration, and fails if it is wrong.
     */
    public static OutsideFiles start()
    {
        return FILES.get();
    }

    private static OutsideFiles configure()
    {
        Injector injector;
        try {
            injector = createInjector(Files.exists(CONFIG_FILE) ? loadPropertiesFrom(CONFIG_FILE.toString()) : ImmutableMap.of());
        }
        catch (IOException e) {
            throw new UncheckedIOException("Cannot read " + CONFIG_FILE.toAbsolutePath(), e);
        }
        RasterNodeConfig config = injector.getInstance(RasterNodeConfig.class);
        Limits.setMaxValueBytes(config.getMaxValueSize().toBytes());
        MemoryBudget.setLimit(config.getFunctionMemory().toBytes());
        MemoryBudget.tellWorkApartBy(CurrentQuery::work);
        Cancellation.alsoWhen(TaskSetup::isAbandoned);
        OutsideFiles files = injector.getInstance(OutsideFiles.class);
        OutDbReader.install(new OutDbReader(files, injector.getInstance(FileCache.class), toIntExact(config.getReadAhead().toBytes())));
        if (config.isWarmUpEnabled()) {
            WarmUp.start();
        }
        return files;
    }

    static Injector createInjector(Map<String, String> properties)
    {
        try (ThreadContextClassLoader _ = new ThreadContextClassLoader(RasterNode.class.getClassLoader())) {
            return new Bootstrap("io.trino.bootstrap.raster", new MBeanModule(), new MBeanServerModule(), new RasterNodeModule(), new ArchivesModule(properties.keySet()))
                    .doNotInitializeLogging()
                    .disableSystemProperties()
                    .setRequiredConfigurationProperties(properties)
                    .initialize();
        }
    }
}
