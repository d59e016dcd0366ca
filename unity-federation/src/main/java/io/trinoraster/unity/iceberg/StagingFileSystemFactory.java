package io.trinoraster.unity.iceberg;

import com.google.inject.Inject;
import io.trino.filesystem.Location;
import io.trino.filesystem.TrinoFileSystem;
import io.trino.plugin.iceberg.IcebergFileSystemFactory;
import io.trino.plugin.iceberg.IcebergStorageCredentials;
import io.trino.plugin.iceberg.IcebergTableCredentials;
import io.trino.plugin.iceberg.catalog.rest.IcebergRestCatalogFileSystem;
import io.trino.plugin.iceberg.catalog.rest.IcebergRestCatalogFileSystemFactory;
import io.trino.plugin.iceberg.catalog.rest.IcebergRestCatalogFileSystemLoader;
import io.trino.spi.TrinoException;
import io.trino.spi.security.ConnectorIdentity;
import io.trinoraster.connector.internals.SpiCall;
import io.trinoraster.unity.storage.TableStorage;
import io.trinoraster.unity.storage.TableStorages;
import org.apache.iceberg.exceptions.RESTException;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import static io.trinoraster.unity.catalog.UnityErrorCode.UNITY_CATALOG_ERROR;
import static java.util.Objects.requireNonNull;

/**
 * Trino's file systems with vended credentials, which also outlast their first credentials while a table is being created.
 * The Iceberg endpoint renews by the table's name, which does not exist yet. Unity Catalog's own renews by the id, which names the table's folder.
 */
public final class StagingFileSystemFactory
        implements IcebergFileSystemFactory
{
    private static final Pattern MANAGED_FOLDER = Pattern.compile(".*?/tables/(?<id>\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12})(?=/|$)");

    private final IcebergRestCatalogFileSystemFactory rest;
    private final TableStorages storages;

    @Inject
    public StagingFileSystemFactory(IcebergRestCatalogFileSystemFactory rest, TableStorages storages)
    {
        this.rest = requireNonNull(rest, "rest is null");
        this.storages = requireNonNull(storages, "storages is null");
    }

    @Override
    public TrinoFileSystem create(ConnectorIdentity identity, Map<String, String> fileIoProperties)
    {
        return renewing(identity, rest.create(identity, fileIoProperties));
    }

    @Override
    public TrinoFileSystem create(ConnectorIdentity identity, IcebergTableCredentials tableCredentials)
    {
        return renewing(identity, rest.create(identity, tableCredentials));
    }

    private TrinoFileSystem renewing(ConnectorIdentity identity, TrinoFileSystem fileSystem)
    {
        if (!(fileSystem instanceof IcebergRestCatalogFileSystem vended)) {
            return fileSystem;
        }
        return new IcebergRestCatalogFileSystem(new Loader(identity.getUser(), vended))
        {
            @Override
            public void setCredentials(List<IcebergStorageCredentials> credentials)
            {
                super.setCredentials(credentials);
                vended.setCredentials(credentials);
            }
        };
    }

    private final class Loader
            extends IcebergRestCatalogFileSystemLoader
    {
        private final String user;
        private final TrinoFileSystem vended;
        private final Map<String, TableStorage> staged = new ConcurrentHashMap<>();

        Loader(String user, TrinoFileSystem vended)
        {
            this.user = requireNonNull(user, "user is null");
            this.vended = requireNonNull(vended, "vended is null");
        }

        @Override
        public TrinoFileSystem create(Location location)
        {
            return SpiCall.intercept(TrinoFileSystem.class, call -> {
                try {
                    return call.on(vended);
                }
                catch (RESTException refusal) {
                    // Credentials are renewed before the storage is touched, so the call can be repeated
                    return call.on(byTableId(location, refusal));
                }
            });
        }

        private TrinoFileSystem byTableId(Location location, RESTException refusal)
        {
            Matcher folder = MANAGED_FOLDER.matcher(location.toString());
            if (folder.lookingAt()) {
                try {
                    return staged.computeIfAbsent(folder.group("id"), id -> storages.openStaged(user, id, Location.of(folder.group()))).fileSystem();
                }
                catch (TrinoException e) {
                    refusal.addSuppressed(e);
                }
            }
            throw new TrinoException(
                    UNITY_CATALOG_ERROR,
                    "Unity Catalog did not renew the credentials for %s (%s). If this is a new table, create it first and then INSERT".formatted(location, refusal.getMessage()),
                    refusal);
        }
    }
}
