package io.trinoraster.connector;

import com.google.inject.Injector;
import io.trino.plugin.base.classloader.ClassLoaderSafeConnectorSplitManager;
import io.trino.spi.NodeManager;
import io.trino.spi.connector.Connector;
import io.trino.spi.connector.ConnectorMetadata;
import io.trino.spi.connector.ConnectorNodePartitioningProvider;
import io.trino.spi.connector.ConnectorPageSinkProvider;
import io.trino.spi.connector.ConnectorPageSourceProviderFactory;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorSplitManager;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.function.FunctionProvider;
import io.trino.spi.function.table.ConnectorTableFunction;
import io.trino.spi.type.TypeManager;
import io.trinoraster.connector.internals.IcebergInternals;
import io.trinoraster.connector.layer.ForwardingConnector;
import io.trinoraster.connector.planning.RasterPlanningMetadata;
import io.trinoraster.connector.scan.ParquetFileOpener;
import io.trinoraster.connector.scan.RasterPageSourceProvider;
import io.trinoraster.connector.scan.RasterSplitManager;

import java.util.Optional;
import java.util.Set;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static java.util.Objects.requireNonNull;

/**
 * The layer next to the engine. It shows stored structs as rasters, pushes spatial predicates into scans, and leaves pixels in their files until they are read.
 */
public final class RasterConnector
        extends ForwardingConnector
{
    private static final ClassLoader CLASS_LOADER = RasterConnector.class.getClassLoader();

    private final Injector injector;
    private final TypeManager typeManager;

    RasterConnector(Connector stored, Injector injector)
    {
        super(stored);
        this.injector = requireNonNull(injector, "injector is null");
        this.typeManager = injector.getInstance(TypeManager.class);
    }

    /**
     * The Guice objects of the Iceberg connector beneath.
     */
    public Injector injector()
    {
        return injector;
    }

    @Override
    public ConnectorMetadata getMetadata(ConnectorSession session, ConnectorTransactionHandle transaction)
    {
        return new RasterPlanningMetadata(super.getMetadata(session, transaction), typeManager);
    }

    @Override
    public ConnectorSplitManager getSplitManager()
    {
        return new ClassLoaderSafeConnectorSplitManager(new RasterSplitManager(super.getSplitManager(), injector.getInstance(IcebergInternals.class), injector.getInstance(NodeManager.class)), CLASS_LOADER);
    }

    @Override
    public ConnectorPageSourceProviderFactory getPageSourceProviderFactory()
    {
        ConnectorPageSourceProviderFactory stored = super.getPageSourceProviderFactory();
        ParquetFileOpener files = injector.getInstance(ParquetFileOpener.class);
        return () -> new RasterPageSourceProvider(stored.createPageSourceProvider(), files, typeManager);
    }

    @Override
    public ConnectorPageSinkProvider getPageSinkProvider()
    {
        return new RasterPageSinkProvider(super.getPageSinkProvider(), typeManager);
    }

    @Override
    public ConnectorNodePartitioningProvider getNodePartitioningProvider()
    {
        return new RasterPartitioningProvider(super.getNodePartitioningProvider());
    }

    @Override
    public Set<ConnectorTableFunction> getTableFunctions()
    {
        return super.getTableFunctions().stream()
                .map(RasterTableChanges::wrap)
                .collect(toImmutableSet());
    }

    @Override
    public Optional<FunctionProvider> getFunctionProvider()
    {
        return super.getFunctionProvider().map(RasterTableChanges::wrap);
    }
}
