package io.trinoraster.unity;

import io.airlift.configuration.ConfigurationFactory;
import io.trino.spi.classloader.ThreadContextClassLoader;
import io.trino.spi.connector.Connector;
import io.trino.spi.connector.ConnectorContext;
import io.trino.spi.connector.ConnectorFactory;
import io.trinoraster.connector.RasterConnector;
import io.trinoraster.connector.RasterConnectorFactory;
import io.trinoraster.connector.TableFunctionsConnector;
import io.trinoraster.unity.catalog.UnityConfig;
import io.trinoraster.unity.iceberg.IcebergSettings;
import io.trinoraster.unity.iceberg.StagingCatalogModule;

import java.util.Map;
import java.util.Optional;

public final class UnityConnectorFactory
        implements ConnectorFactory
{
    @Override
    public String getName()
    {
        return "unity";
    }

    @Override
    public Connector create(String catalogName, Map<String, String> config, ConnectorContext context)
    {
        try (ThreadContextClassLoader _ = new ThreadContextClassLoader(getClass().getClassLoader())) {
            Map<String, String> settings = IcebergSettings.of(new ConfigurationFactory(config).build(UnityConfig.class), config);
            RasterConnector raster = RasterConnectorFactory.createConnector(catalogName, settings, context, new UnityModule(), Optional.of(new StagingCatalogModule()));
            return new TableFunctionsConnector(new UnityConnector(raster, raster.injector()), context.getTypeManager());
        }
    }
}
