package io.trinoraster.unity.delta;

import com.google.inject.Inject;
import io.delta.kernel.SnapshotBuilder;
import io.delta.kernel.TableManager;
import io.delta.kernel.internal.SnapshotImpl;
import io.delta.kernel.internal.files.ParsedCatalogCommitData;
import io.delta.kernel.utils.FileStatus;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.session.PropertyMetadata;
import io.trino.spi.type.TimeZoneKey;
import io.trinoraster.unity.catalog.CatalogCommits;
import io.trinoraster.unity.catalog.StorageScope;
import io.trinoraster.unity.catalog.UnityClient;
import io.trinoraster.unity.catalog.UnityTable;
import io.trinoraster.unity.kernel.KernelEngine;
import io.trinoraster.unity.parquet.ColumnMapping;
import io.trinoraster.unity.parquet.DeltaTypes;
import io.trinoraster.unity.parquet.ParquetFiles;
import io.trinoraster.unity.storage.TableStorages;

import java.util.List;
import java.util.OptionalLong;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static java.util.Objects.requireNonNull;

/**
 * Opens Delta logs with Kernel.
 */
public final class DeltaLogs
{
    public static final PropertyMetadata<String> PARTITION_TIME_ZONE = PropertyMetadata.stringProperty(
            "delta_partition_time_zone",
            "Time zone of the program that wrote a Delta table's timestamp partition values without one",
            "UTC",
            TimeZoneKey::getTimeZoneKey,
            false);

    // Kernel narrates each step of each query at INFO. The field keeps the logger, and so its level, alive.
    private static final java.util.logging.Logger KERNEL_LOG = java.util.logging.Logger.getLogger("io.delta.kernel");

    private final UnityClient client;
    private final TableStorages storages;
    private final ParquetFiles parquet;
    private final DeltaTypes types;

    @Inject
    public DeltaLogs(UnityClient client, TableStorages storages, ParquetFiles parquet, DeltaTypes types)
    {
        this.client = requireNonNull(client, "client is null");
        this.storages = requireNonNull(storages, "storages is null");
        this.parquet = requireNonNull(parquet, "parquet is null");
        this.types = requireNonNull(types, "types is null");
        if (KERNEL_LOG.getLevel() == null) {
            KERNEL_LOG.setLevel(java.util.logging.Level.WARNING);
        }
    }

    KernelEngine engine(ConnectorSession session, StorageScope scope)
    {
        return new KernelEngine(storages.open(session, scope), parquet, types);
    }

    DeltaSnapshot load(ConnectorSession session, UnityTable table, OptionalLong version)
    {
        return DeltaErrors.reading(table.name(), () -> {
            KernelEngine engine = engine(session, StorageScope.reading(table));
            SnapshotBuilder builder = TableManager.loadSnapshot(table.location());
            version.ifPresent(builder::atVersion);
            if (table.isCatalogManaged()) {
                CatalogCommits ratified = client.commits(table);
                builder.withMaxCatalogVersion(ratified.latestVersion()).withLogData(ratified.commits().stream()
                        .map(commit -> FileStatus.of(table.location() + "/_delta_log/_staged_commits/" + commit.fileName(), commit.fileSize(), commit.modificationTime()))
                        .map(ParsedCatalogCommitData::forFileStatus)
                        .collect(toImmutableList()));
            }
            SnapshotImpl snapshot = (SnapshotImpl) builder.build(engine);
            ColumnMapping mapping = ColumnMapping.of(snapshot.getTableProperties());
            List<DeltaColumn> columns = DeltaColumn.of(snapshot.getSchema(), snapshot.getPartitionColumnNames(), mapping, types);
            return new DeltaSnapshot(table, snapshot, engine, columns, TimeZoneKey.getTimeZoneKey(session.getProperty(PARTITION_TIME_ZONE.getName(), String.class)).getZoneId());
        });
    }
}
