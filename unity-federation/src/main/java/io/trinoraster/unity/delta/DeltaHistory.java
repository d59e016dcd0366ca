package io.trinoraster.unity.delta;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import io.delta.kernel.internal.SnapshotImpl;
import io.delta.kernel.internal.util.FileNames;
import io.delta.kernel.utils.FileStatus;
import io.trino.filesystem.FileEntry;
import io.trino.spi.block.MapValueBuilder;
import io.trino.spi.block.SqlMap;
import io.trino.spi.connector.ColumnMetadata;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableMetadata;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.connector.InMemoryRecordSet;
import io.trino.spi.connector.RecordCursor;
import io.trino.spi.connector.SchemaTableName;
import io.trino.spi.connector.SystemTable;
import io.trino.spi.predicate.TupleDomain;
import io.trino.spi.type.MapType;
import io.trinoraster.unity.catalog.StorageScope;
import io.trinoraster.unity.parquet.ParquetFiles;
import io.trinoraster.unity.storage.TableStorage;
import io.trinoraster.unity.storage.TableStorages;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.DateTimeEncoding.packDateTimeWithZone;
import static io.trino.spi.type.TimeZoneKey.UTC_KEY;
import static io.trino.spi.type.TimestampWithTimeZoneType.TIMESTAMP_TZ_MILLIS;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static java.util.Objects.requireNonNull;

/**
 * The table {@code t$history}: the commits that the log still holds, newest first.
 */
final class DeltaHistory
        implements SystemTable
{
    private static final JsonMapper JSON = new JsonMapper();
    private static final MapType TEXTS = new MapType(VARCHAR, VARCHAR, ParquetFiles.TYPE_OPERATORS);
    private static final List<ColumnMetadata> COLUMNS = ImmutableList.of(
            new ColumnMetadata("version", BIGINT),
            new ColumnMetadata("timestamp", TIMESTAMP_TZ_MILLIS),
            new ColumnMetadata("user_name", VARCHAR),
            new ColumnMetadata("operation", VARCHAR),
            new ColumnMetadata("operation_parameters", TEXTS),
            new ColumnMetadata("operation_metrics", TEXTS),
            new ColumnMetadata("engine_info", VARCHAR));

    private final SchemaTableName name;
    private final Supplier<DeltaSnapshot> latest;
    private final TableStorages storages;

    DeltaHistory(SchemaTableName name, Supplier<DeltaSnapshot> latest, TableStorages storages)
    {
        this.name = requireNonNull(name, "name is null");
        this.latest = requireNonNull(latest, "latest is null");
        this.storages = requireNonNull(storages, "storages is null");
    }

    @Override
    public Distribution getDistribution()
    {
        return Distribution.SINGLE_COORDINATOR;
    }

    @Override
    public ConnectorTableMetadata getTableMetadata()
    {
        return new ConnectorTableMetadata(name, COLUMNS);
    }

    @Override
    public RecordCursor cursor(ConnectorTransactionHandle transaction, ConnectorSession session, TupleDomain<Integer> constraint)
    {
        DeltaSnapshot snapshot = latest.get();
        TableStorage storage = storages.open(session, StorageScope.reading(snapshot.table()));
        List<Commit> commits = DeltaErrors.reading(name, () -> commits(snapshot.snapshot(), storage)).reversed().stream()
                .filter(commit -> constraint.getDomain(0, BIGINT).includesNullableValue(commit.version()))
                .collect(toImmutableList());
        // Each row costs a request, which a LIMIT spares
        Iterable<List<Object>> rows = Iterables.transform(commits, commit -> DeltaErrors.reading(name, () -> row(commit, information(storage, commit))));
        return new InMemoryRecordSet(Lists.transform(COLUMNS, ColumnMetadata::getType), rows).cursor();
    }

    private static List<Commit> commits(SnapshotImpl snapshot, TableStorage storage)
            throws IOException
    {
        SortedMap<Long, FileStatus> files = new TreeMap<>();
        for (FileEntry file : storage.list(storage.root().appendPath("_delta_log"), "")) {
            if (file.location().fileName().matches("\\d{20}\\.json")) {
                files.put(FileNames.deltaVersion(file.location().toString()), FileStatus.of(file.location().toString(), file.length(), file.lastModified().toEpochMilli()));
            }
        }
        snapshot.getLogSegment().getAllCatalogCommits().forEach(commit -> files.put(commit.getVersion(), commit.getFileStatus()));

        List<Commit> commits = new ArrayList<>();
        // As in time travel, each commit counts as later than the one before
        files.headMap(snapshot.getVersion() + 1).forEach((version, file) ->
                commits.add(new Commit(version, file.getPath(), Math.max(file.getModificationTime(), commits.isEmpty() ? 0 : commits.getLast().fileTime() + 1))));
        return commits;
    }

    private static JsonNode information(TableStorage storage, Commit commit)
            throws IOException
    {
        try (InputStream file = storage.fileSystem().newInputFile(storage.locate(commit.path())).newStream();
                MappingIterator<JsonNode> actions = JSON.readerFor(JsonNode.class).readValues(file)) {
            return Streams.stream(actions).filter(action -> action.has("commitInfo")).findFirst().orElse(MissingNode.getInstance()).path("commitInfo");
        }
    }

    private static List<Object> row(Commit commit, JsonNode information)
    {
        return Arrays.asList(
                commit.version(),
                packDateTimeWithZone(information.path("inCommitTimestamp").asLong(commit.fileTime()), UTC_KEY),
                information.path("userName").textValue(),
                information.path("operation").textValue(),
                texts(information.path("operationParameters")),
                texts(information.path("operationMetrics")),
                information.path("engineInfo").textValue());
    }

    private static SqlMap texts(JsonNode object)
    {
        return MapValueBuilder.buildMapValue(TEXTS, object.size(), (keys, values) -> object.properties().forEach(entry -> {
            VARCHAR.writeString(keys, entry.getKey());
            VARCHAR.writeString(values, entry.getValue().isTextual() ? entry.getValue().asText() : entry.getValue().toString());
        }));
    }

    private record Commit(long version, String path, long fileTime) {}
}
