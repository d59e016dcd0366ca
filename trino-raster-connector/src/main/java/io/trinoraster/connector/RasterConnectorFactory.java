package io.trinoraster.connector;

import com.google.inject.Injector;
import com.google.inject.Module;
import com.google.inject.util.Modules;
import io.trino.plugin.iceberg.IcebergConnector;
import io.trino.plugin.iceberg.IcebergConnectorFactory;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.Connector;
import io.trino.spi.connector.ConnectorContext;
import io.trino.spi.connector.ConnectorFactory;
import io.trinoraster.connector.changes.ChangesConnector;
import io.trinoraster.connector.guard.GuardConnector;
import io.trinoraster.connector.index.IndexConnector;
import io.trinoraster.connector.scan.ScanModule;
import io.trinoraster.connector.storage.StorageConnector;
import io.trinoraster.connector.storage.StorageModule;

import java.util.Map;
import java.util.Optional;

import static io.trino.spi.StandardErrorCode.CONFIGURATION_INVALID;

public class RasterConnectorFactory
        implements ConnectorFactory
{
    @Override
    public String getName()
    {
        return "raster";
    }

    @Override
    public Connector create(String catalogName, Map<String, String> config, ConnectorContext context)
    {
        return new TableFunctionsConnector(createConnector(catalogName, config, context, Modules.EMPTY_MODULE, Optional.empty()));
    }

    /**
     * Builds Trino's Iceberg connector from the given settings and modules, and puts the raster layers around it.
     */
    public static RasterConnector createConnector(String catalogName, Map<String, String> config, ConnectorContext context, Module module, Optional<Module> icebergCatalogModule)
    {
        if ("snowflake".equalsIgnoreCase(config.get("iceberg.catalog.type")) && RasterConnectorFactory.class.getResource("/net/snowflake/client/api/driver/SnowflakeDriver.class") == null) {
            throw new TrinoException(CONFIGURATION_INVALID, "Catalog %s needs Snowflake's driver: unpack the zip trino-raster-snowflake where you unpacked the plugin".formatted(catalogName));
        }
        Module modules = binder -> {
            binder.install(new StorageModule());
            binder.install(new ScanModule(catalogName, Boolean.parseBoolean(config.get("fs.cache.enabled"))));
            binder.install(module);
        };
        IcebergConnector iceberg = (IcebergConnector) IcebergConnectorFactory.createConnector(catalogName, config, context, modules, icebergCatalogModule);
        Injector injector = iceberg.getInjector();
        Connector stored = new IndexConnector(new ChangesConnector(new StorageConnector(iceberg, injector), injector), injector);
        return new RasterConnector(new GuardConnector(stored), injector);
    }
}
