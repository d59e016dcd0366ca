package io.trinoraster.connector.storage;

import com.google.inject.Injector;
import com.google.inject.Key;
import io.airlift.json.JsonCodec;
import io.trino.plugin.base.classloader.ClassLoaderSafeConnectorMetadata;
import io.trino.plugin.base.classloader.ClassLoaderSafeConnectorPageSinkProvider;
import io.trino.plugin.hive.SortingFileWriterConfig;
import io.trino.plugin.iceberg.CommitTaskData;
import io.trino.plugin.iceberg.ForIcebergPlanning;
import io.trino.plugin.iceberg.IcebergConfig;
import io.trino.plugin.iceberg.IcebergFileSystemFactory;
import io.trino.plugin.iceberg.IcebergMetadataFactory;
import io.trino.plugin.iceberg.IcebergPageSinkProvider;
import io.trino.plugin.iceberg.catalog.TrinoCatalogFactory;
import io.trino.spi.PageIndexerFactory;
import io.trino.spi.PageSorter;
import io.trino.spi.catalog.CatalogName;
import io.trino.spi.connector.Connector;
import io.trino.spi.connector.ConnectorMetadata;
import io.trino.spi.connector.ConnectorPageSinkProvider;
import io.trino.spi.connector.ConnectorPageSourceProviderFactory;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.type.TypeManager;
import io.trinoraster.connector.geometry.StandInSrids;
import io.trinoraster.connector.internals.IcebergInternals;
import io.trinoraster.connector.internals.PrivateFields;
import io.trinoraster.connector.layer.ForwardingConnector;

import java.util.concurrent.ExecutorService;

/**
 * The layer next to Iceberg. It decides how tables and files are laid out, and sees a raster as its stored struct.
 */
public final class StorageConnector
        extends ForwardingConnector
{
    private final CatalogName catalogName;
    private final IcebergInternals internals;
    private final TrinoCatalogFactory catalogs;
    private final TypeManager typeManager;
    private final ExecutorService scanExecutor;
    private final ConnectorPageSinkProvider pageSinkProvider;

    public StorageConnector(Connector iceberg, Injector injector)
    {
        super(iceberg);
        PrivateFields.wrapCatalogs(injector.getInstance(IcebergMetadataFactory.class), StorageCatalog::around);
        catalogName = injector.getInstance(CatalogName.class);
        internals = injector.getInstance(IcebergInternals.class);
        catalogs = injector.getInstance(TrinoCatalogFactory.class);
        typeManager = injector.getInstance(TypeManager.class);
        scanExecutor = injector.getInstance(Key.get(ExecutorService.class, ForIcebergPlanning.class));
        pageSinkProvider = new ClassLoaderSafeConnectorPageSinkProvider(
                new IcebergPageSinkProvider(
                        injector.getInstance(IcebergFileSystemFactory.class),
                        injector.getInstance(new Key<JsonCodec<CommitTaskData>>() {}),
                        injector.getInstance(StorageFileWriterFactory.class),
                        injector.getInstance(PageIndexerFactory.class),
                        injector.getInstance(SortingFileWriterConfig.class),
                        injector.getInstance(IcebergConfig.class),
                        typeManager,
                        injector.getInstance(PageSorter.class)),
                StorageConnector.class.getClassLoader());
    }

    @Override
    public ConnectorMetadata getMetadata(ConnectorSession session, ConnectorTransactionHandle transaction)
    {
        return new ClassLoaderSafeConnectorMetadata(
                new FormatUpgrade(new StorageMetadata(super.getMetadata(session, transaction), transaction, catalogName, internals, typeManager, scanExecutor), catalogs, typeManager),
                StorageConnector.class.getClassLoader());
    }

    @Override
    public ConnectorPageSourceProviderFactory getPageSourceProviderFactory()
    {
        ConnectorPageSourceProviderFactory iceberg = super.getPageSourceProviderFactory();
        return () -> StandInSrids.removedFrom(iceberg.createPageSourceProvider());
    }

    @Override
    public ConnectorPageSinkProvider getPageSinkProvider()
    {
        return pageSinkProvider;
    }
}
