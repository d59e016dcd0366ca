package io.trinoraster.unity.storage;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.ImmutableMap;
import com.google.inject.Inject;
import io.trino.filesystem.Location;
import io.trino.filesystem.TrinoFileSystemFactory;
import io.trino.filesystem.azure.AzureFileSystemFactory;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.security.ConnectorIdentity;
import io.trinoraster.unity.catalog.Renewing;
import io.trinoraster.unity.catalog.Renewing.Lease;
import io.trinoraster.unity.catalog.StorageScope;
import io.trinoraster.unity.catalog.UnityClient;

import java.time.Duration;
import java.time.InstantSource;
import java.util.Map;
import java.util.function.Supplier;

import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;
import static java.util.Objects.requireNonNull;

/**
 * Opens tables' storage with vended credentials. They are shared within a query and never between queries, so a revoked grant holds from the next query on.
 */
public final class TableStorages
{
    private final UnityClient client;
    private final Map<String, TrinoFileSystemFactory> factories;
    private final Cache<Key, TableStorage> storages = CacheBuilder.newBuilder()
            .maximumSize(1000)
            .expireAfterAccess(Duration.ofMinutes(5))
            .build();

    /**
     * @param factories by scheme, without the Iceberg connector's cache: that keys on the path alone, and a Delta log reuses paths
     */
    @Inject
    public TableStorages(UnityClient client, Map<String, TrinoFileSystemFactory> factories)
    {
        this.client = requireNonNull(client, "client is null");
        this.factories = ImmutableMap.copyOf(factories);
        // Iceberg tables use the same one
        if (factories.get("abfss") instanceof AzureFileSystemFactory azure) {
            AzureSignatures.allowListing(azure);
        }
    }

    public TableStorage open(ConnectorSession session, StorageScope scope)
    {
        return storages.asMap().computeIfAbsent(new Key(session.getQueryId(), scope), _ -> create(session.getUser(), Location.of(scope.location()), () -> client.credentials(scope)));
    }

    /**
     * The storage of a managed table that is being created.
     */
    public TableStorage openStaged(String user, String tableId, Location root)
    {
        return create(user, root, () -> client.stagedCredentials(tableId, root));
    }

    private TableStorage create(String user, Location root, Supplier<Lease<Map<String, String>>> vendor)
    {
        TrinoFileSystemFactory factory = root.scheme().map(factories::get).orElseThrow(() -> new TrinoException(
                NOT_SUPPORTED,
                "This catalog has no file system for %s: set fs.s3.enabled, fs.azure.enabled, fs.gcs.enabled or fs.local.enabled".formatted(root)));
        return new TableStorage(root, new Renewing<>(
                () -> {
                    Lease<Map<String, String>> credentials = vendor.get();
                    return new Lease<>(factory.create(ConnectorIdentity.forUser(user).withExtraCredentials(credentials.value()).build()), credentials.expiry());
                },
                InstantSource.system()));
    }

    private record Key(String queryId, StorageScope scope) {}
}
