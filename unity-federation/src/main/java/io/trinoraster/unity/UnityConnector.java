package io.trinoraster.unity;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.inject.Injector;
import io.trino.plugin.base.classloader.ClassLoaderSafeConnectorSplitSource;
import io.trino.plugin.base.classloader.ClassLoaderSafeSystemTable;
import io.trino.spi.classloader.ThreadContextClassLoader;
import io.trino.spi.connector.Connector;
import io.trino.spi.connector.ConnectorMetadata;
import io.trino.spi.connector.ConnectorPageSinkProvider;
import io.trino.spi.connector.ConnectorPageSourceProvider;
import io.trino.spi.connector.ConnectorPageSourceProviderFactory;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorSplitManager;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.connector.SystemTable;
import io.trino.spi.session.PropertyMetadata;
import io.trinoraster.connector.layer.ForwardingConnector;
import io.trinoraster.unity.catalog.UnityClient;
import io.trinoraster.unity.catalog.UnityConfig;
import io.trinoraster.unity.delta.DeltaLogs;
import io.trinoraster.unity.delta.DeltaMetadata;
import io.trinoraster.unity.delta.DeltaPageSinkProvider;
import io.trinoraster.unity.delta.DeltaPageSourceProvider;
import io.trinoraster.unity.delta.DeltaTableHandle;
import io.trinoraster.unity.delta.DeltaTableProperties;
import io.trinoraster.unity.iceberg.IcebergDenials;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

import static java.util.Objects.requireNonNull;

/**
 * Connector raster over the catalog's Iceberg endpoint, with the Delta tables beside it.
 */
final class UnityConnector
        extends ForwardingConnector
{
    private final Injector injector;
    private final UnityClient client;
    private final FormatRouter router;
    private final Map<ConnectorTransactionHandle, UnityMetadata> transactions = new ConcurrentHashMap<>();

    UnityConnector(Connector raster, Injector injector)
    {
        super(raster);
        this.injector = requireNonNull(injector, "injector is null");
        client = injector.getInstance(UnityClient.class);
        router = new FormatRouter(new IcebergDenials(injector.getInstance(UnityConfig.class)));
    }

    @Override
    public ConnectorMetadata getMetadata(ConnectorSession session, ConnectorTransactionHandle transaction)
    {
        return transactions.computeIfAbsent(transaction, _ -> {
            DeltaMetadata delta = injector.getInstance(DeltaMetadata.class);
            ConnectorMetadata routed = router.route(ConnectorMetadata.class, delta, Suppliers.memoize(() -> delegate().getMetadata(session, transaction)));
            return new UnityMetadata(routed, delta, client, injector.getInstance(UnityConfig.class).getServerType(), getTableProperties());
        });
    }

    @Override
    public ConnectorSplitManager getSplitManager()
    {
        ConnectorSplitManager delta = (transaction, session, table, dynamicFilterColumns, _) -> new ClassLoaderSafeConnectorSplitSource(
                transactions.get(transaction).delta().splits(session, (DeltaTableHandle) table, dynamicFilterColumns),
                getClass().getClassLoader());
        return router.route(ConnectorSplitManager.class, delta, Suppliers.ofInstance(delegate().getSplitManager()));
    }

    @Override
    public ConnectorPageSourceProviderFactory getPageSourceProviderFactory()
    {
        ConnectorPageSourceProviderFactory iceberg = delegate().getPageSourceProviderFactory();
        ConnectorPageSourceProvider delta = injector.getInstance(DeltaPageSourceProvider.class);
        return () -> router.route(ConnectorPageSourceProvider.class, delta, Suppliers.memoize(iceberg::createPageSourceProvider));
    }

    @Override
    public ConnectorPageSinkProvider getPageSinkProvider()
    {
        return router.route(ConnectorPageSinkProvider.class, injector.getInstance(DeltaPageSinkProvider.class), Suppliers.ofInstance(delegate().getPageSinkProvider()));
    }

    @Override
    public Set<SystemTable> getSystemTables()
    {
        return ImmutableSet.<SystemTable>builder().addAll(delegate().getSystemTables()).add(new ClassLoaderSafeSystemTable(new TableKinds(client), getClass().getClassLoader())).build();
    }

    @Override
    public List<PropertyMetadata<?>> getTableProperties()
    {
        return ImmutableList.<PropertyMetadata<?>>builder().addAll(delegate().getTableProperties()).add(DeltaTableProperties.TYPE).build();
    }

    @Override
    public List<PropertyMetadata<?>> getSessionProperties()
    {
        return ImmutableList.<PropertyMetadata<?>>builder().addAll(delegate().getSessionProperties()).add(DeltaLogs.PARTITION_TIME_ZONE).build();
    }

    @Override
    public void commit(ConnectorTransactionHandle transaction)
    {
        transactions.remove(transaction);
        delegate().commit(transaction);
    }

    @Override
    public void rollback(ConnectorTransactionHandle transaction)
    {
        UnityMetadata metadata = transactions.remove(transaction);
        try (ThreadContextClassLoader _ = new ThreadContextClassLoader(getClass().getClassLoader())) {
            delegate().rollback(transaction);
            if (metadata != null) {
                metadata.delta().rollback();
            }
        }
    }

    @Override
    public void shutdown()
    {
        client.close();
        delegate().shutdown();
    }
}
