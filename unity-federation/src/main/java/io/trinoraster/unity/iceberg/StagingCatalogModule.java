package io.trinoraster.unity.iceberg;

import com.google.inject.Binder;
import com.google.inject.Provides;
import com.google.inject.Singleton;
import io.airlift.configuration.AbstractConfigurationAwareModule;
import io.trino.filesystem.TrinoFileSystemFactory;
import io.trino.plugin.iceberg.IcebergFileSystemFactory;
import io.trino.plugin.iceberg.catalog.TrinoCatalog;
import io.trino.plugin.iceberg.catalog.TrinoCatalogFactory;
import io.trino.plugin.iceberg.catalog.rest.IcebergRestCatalogConfig;
import io.trino.plugin.iceberg.catalog.rest.IcebergRestCatalogFileSystemFactory;
import io.trino.plugin.iceberg.catalog.rest.IcebergRestCatalogPropertiesProvider;
import io.trino.plugin.iceberg.catalog.rest.NoneSecurityModule;
import io.trino.plugin.iceberg.catalog.rest.OAuth2SecurityModule;
import io.trino.plugin.iceberg.catalog.rest.TrinoIcebergRestCatalogFactory;
import io.trinoraster.connector.internals.CatalogHooks;
import io.trinoraster.unity.catalog.ServerType;
import io.trinoraster.unity.catalog.UnityConfig;
import io.trinoraster.unity.storage.AzureSignatures;
import org.apache.iceberg.BaseTransaction;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.exceptions.AlreadyExistsException;

import static com.google.inject.Scopes.SINGLETON;
import static com.google.inject.multibindings.OptionalBinder.newOptionalBinder;
import static io.airlift.configuration.ConfigBinder.configBinder;

/**
 * Trino's Iceberg REST catalog, except that a managed table appears only when its rows are committed.
 * Trino creates a table without a location at once, so a failed CREATE TABLE AS would leave it behind, empty.
 */
public final class StagingCatalogModule
        extends AbstractConfigurationAwareModule
{
    @Override
    protected void setup(Binder binder)
    {
        configBinder(binder).bindConfig(IcebergRestCatalogConfig.class);
        boolean signsIn = buildConfigObject(IcebergRestCatalogConfig.class).getSecurity() == IcebergRestCatalogConfig.Security.OAUTH2;
        install(signsIn ? new OAuth2SecurityModule() : new NoneSecurityModule());
        binder.bind(IcebergRestCatalogPropertiesProvider.class).in(SINGLETON);
        binder.bind(TrinoIcebergRestCatalogFactory.class).in(SINGLETON);
        newOptionalBinder(binder, IcebergFileSystemFactory.class).setBinding().to(StagingFileSystemFactory.class).in(SINGLETON);
    }

    @Provides
    @Singleton
    static TrinoCatalogFactory catalogFactory(TrinoIcebergRestCatalogFactory rest, UnityConfig config)
    {
        return identity -> staging(rest.create(identity), config.getServerType());
    }

    @Provides
    @Singleton
    static IcebergRestCatalogFileSystemFactory fileSystemFactory(TrinoFileSystemFactory fileSystems, IcebergRestCatalogConfig config, IcebergRestCatalogPropertiesProvider properties)
    {
        return new IcebergRestCatalogFileSystemFactory(AzureSignatures.byAccount(fileSystems), config, properties);
    }

    private static TrinoCatalog staging(TrinoCatalog catalog, ServerType serverType)
    {
        return new CatalogHooks(catalog)
        {
            @Override
            protected Transaction create(NewTable table)
            {
                if (table.location().isPresent()) {
                    return super.create(acceptable(table));
                }
                BaseTransaction transaction = (BaseTransaction) createOrReplace(table);
                if (transaction.startMetadata() != null) {
                    throw new AlreadyExistsException("Table already exists: %s", table.name());
                }
                return transaction;
            }

            @Override
            protected Transaction createOrReplace(NewTable table)
            {
                return super.createOrReplace(acceptable(table));
            }

            private NewTable acceptable(NewTable table)
            {
                return serverType == ServerType.DATABRICKS ? table.withProperties(DatabricksProperties.withoutDefaults(table.properties())) : table;
            }
        }.asCatalog();
    }
}
