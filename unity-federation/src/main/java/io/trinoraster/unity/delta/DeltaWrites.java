package io.trinoraster.unity.delta;

import com.google.common.collect.Maps;
import com.google.inject.Inject;
import io.airlift.slice.Slice;
import io.delta.kernel.Operation;
import io.delta.kernel.TableManager;
import io.delta.kernel.Transaction;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.exceptions.KernelException;
import io.delta.kernel.expressions.Column;
import io.delta.kernel.internal.SnapshotImpl;
import io.delta.kernel.internal.util.SchemaUtils;
import io.delta.kernel.transaction.DataLayoutSpec;
import io.delta.kernel.types.StructType;
import io.trino.filesystem.FileIterator;
import io.trino.filesystem.Location;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.ColumnMetadata;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableMetadata;
import io.trino.spi.connector.SaveMode;
import io.trino.spi.connector.SchemaNotFoundException;
import io.trino.spi.connector.SchemaTableName;
import io.trinoraster.unity.catalog.StorageScope;
import io.trinoraster.unity.catalog.UnityClient;
import io.trinoraster.unity.catalog.UnityTable;
import io.trinoraster.unity.parquet.ColumnMapping;
import io.trinoraster.unity.parquet.DeltaTypes;
import io.trinoraster.unity.storage.TableStorage;
import io.trinoraster.unity.storage.TableStorages;

import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Function;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trino.spi.StandardErrorCode.INVALID_TABLE_PROPERTY;
import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;
import static java.util.Objects.requireNonNull;

/**
 * Begins writes, and orders the two steps of each, the log's commit and the catalog's entry, so that a failure leaves the old table or none.
 */
public final class DeltaWrites
{
    private final UnityClient client;
    private final TableStorages storages;
    private final DeltaLogs logs;
    private final DeltaTypes types;

    @Inject
    public DeltaWrites(UnityClient client, TableStorages storages, DeltaLogs logs, DeltaTypes types)
    {
        this.client = requireNonNull(client, "client is null");
        this.storages = requireNonNull(storages, "storages is null");
        this.logs = requireNonNull(logs, "logs is null");
        this.types = requireNonNull(types, "types is null");
    }

    record Pending(DeltaWrite write, Consumer<Collection<Slice>> finish) {}

    Pending insert(ConnectorSession session, DeltaSnapshot current)
    {
        WriteRules.checkWritable(current);
        DeltaWrite write = begin(session, StorageScope.writing(current.table()), engine -> current.snapshot().buildUpdateTableTransaction(UnityClient.USER_AGENT, Operation.WRITE).build(engine));
        return new Pending(write, actions -> {
            if (!actions.isEmpty()) {
                write.commit(actions);
            }
        });
    }

    Pending replace(ConnectorSession session, DeltaSnapshot current, ConnectorTableMetadata definition)
    {
        WriteRules.checkWritable(current);
        UnityTable table = current.table();
        if (!DeltaTableProperties.location(definition).orElse(table.location()).equals(table.location())) {
            throw new TrinoException(INVALID_TABLE_PROPERTY, "Table %s lies at %s; drop it to give it another location".formatted(table.name(), table.location()));
        }
        DeltaWrite write = begin(session, StorageScope.writing(table), engine -> replacing(current.snapshot(), definition, engine));
        if (!isListed(table, current.snapshot().getPartitionColumnNames(), write.schema(), write.partitionColumns(), definition.getComment())) {
            // A refusal shows now, and not after the rows are computed
            client.checkCanUpdateDeltaTable(table);
        }
        return new Pending(write, actions -> {
            // The entry comes first, since it can be taken back and a commit cannot
            try {
                list(table, current.snapshot().getPartitionColumnNames(), write.schema(), write.partitionColumns(), definition.getComment());
                write.commit(actions);
            }
            catch (TrinoException e) {
                throw undo(e, "Unity Catalog may list other columns for %s than its log has, until it is replaced again".formatted(table.name()), () -> listFromLog(session, table, write));
            }
        });
    }

    // Another replacement may have won meanwhile, so the columns come from the log as it is now
    private void listFromLog(ConnectorSession session, UnityTable before, DeltaWrite failed)
    {
        client.findTable(before.name()).filter(entry -> entry.id().equals(before.id())).ifPresent(entry -> {
            SnapshotImpl latest = logs.load(session, entry, OptionalLong.empty()).snapshot();
            list(entry, failed.partitionColumns(), latest.getSchema(), latest.getPartitionColumnNames(), before.comment());
        });
    }

    private void list(UnityTable entry, List<String> listedPartitioning, StructType schema, List<String> partitioning, Optional<String> comment)
    {
        if (!isListed(entry, listedPartitioning, schema, partitioning, comment)) {
            client.updateDeltaTable(entry, CatalogColumns.toEndpointJson(schema), partitioning, comment);
        }
    }

    private static boolean isListed(UnityTable entry, List<String> listedPartitioning, StructType schema, List<String> partitioning, Optional<String> comment)
    {
        return CatalogColumns.lists(entry, schema) && listedPartitioning.equals(partitioning) && entry.comment().equals(comment);
    }

    /**
     * Returns the failure to throw, which says what is left if the undoing fails too.
     */
    private static TrinoException undo(TrinoException failure, String stateOtherwise, Runnable undoing)
    {
        // A cancelled statement must tidy up too
        boolean interrupted = Thread.interrupted();
        try {
            undoing.run();
            return failure;
        }
        catch (TrinoException e) {
            failure.addSuppressed(e);
            return new TrinoException(failure::getErrorCode, failure.getMessage() + ". " + stateOtherwise, failure);
        }
        finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    Pending create(ConnectorSession session, ConnectorTableMetadata definition, SaveMode saveMode)
    {
        SchemaTableName name = definition.getTable();
        String schema = client.findSchema(name.getSchemaName()).orElseThrow(() -> new SchemaNotFoundException(name.getSchemaName()));
        String location = DeltaTableProperties.location(definition)
                .orElseThrow(() -> new TrinoException(INVALID_TABLE_PROPERTY, "A Delta table needs a location, since only external Delta tables can be written"));
        StorageScope scope = StorageScope.creating(name, location);
        Consumer<DeltaWrite> register = write -> client.createExternalDeltaTable(schema, name, location, CatalogColumns.toJson(write.schema(), write.partitionColumns()), definition.getComment());

        TableStorage storage = storages.open(session, scope);
        if (DeltaErrors.writing(name, () -> isVacant(storage))) {
            DeltaWrite write = begin(session, scope, engine -> TableManager.buildCreateTableTransaction(location, schema(definition), UnityClient.USER_AGENT)
                    .withDataLayoutSpec(layout(definition))
                    .build(engine));
            return new Pending(write, actions -> {
                write.commit(actions);
                try {
                    register.accept(write);
                }
                catch (TrinoException e) {
                    undoUnlessRegistered(write, e);
                }
            });
        }

        if (saveMode != SaveMode.REPLACE || DeltaErrors.writing(name, () -> !storage.fileSystem().listFiles(storage.root().appendPath("_delta_log")).hasNext())) {
            throw new TrinoException(INVALID_TABLE_PROPERTY, "Location %s is not empty; if a dropped Delta table lies there, CREATE OR REPLACE replaces it".formatted(location));
        }
        DeltaWrite write = begin(session, scope, engine -> replacing((SnapshotImpl) TableManager.loadSnapshot(location).build(engine), definition, engine));
        return new Pending(write, actions -> {
            // The entry comes first here: the catalog refuses it if the log is another table's
            register.accept(write);
            try {
                write.commit(actions);
            }
            catch (TrinoException e) {
                throw undo(e, "Unity Catalog may still list %s, with the rows of the dropped table".formatted(name), () -> client.dropTable(schema, name.getTableName()));
            }
        });
    }

    // The entry may exist although its answer was lost
    private void undoUnlessRegistered(DeltaWrite write, TrinoException failure)
    {
        StorageScope scope = write.handle().scope();
        try {
            if (client.findTable(scope.table()).filter(table -> table.location().equals(scope.location())).isPresent()) {
                return;
            }
            write.revokeCreation();
        }
        catch (IOException | TrinoException e) {
            failure.addSuppressed(e);
        }
        throw failure;
    }

    // VACUUM deletes whatever else lies in a table's folder. Leftovers of a write that crashed are no loss, nor are the markers of folders.
    private static boolean isVacant(TableStorage storage)
            throws IOException
    {
        FileIterator files = storage.fileSystem().listFiles(storage.root());
        while (files.hasNext()) {
            Location file = files.next().location();
            if (!file.path().endsWith("/") && !file.fileName().startsWith(DeltaWrite.FILE_PREFIX)) {
                return false;
            }
        }
        return true;
    }

    private DeltaWrite begin(ConnectorSession session, StorageScope scope, Function<Engine, Transaction> transaction)
    {
        return DeltaErrors.writing(scope.table(), () -> {
            TableStorage storage = storages.open(session, scope);
            // A missing grant shows now, and not after the rows are computed
            storage.fileSystem();
            Engine engine = logs.engine(session, scope);
            return new DeltaWrite(scope, transaction.apply(engine), engine, storage, types);
        });
    }

    private static Transaction replacing(SnapshotImpl current, ConnectorTableMetadata definition, Engine engine)
    {
        WriteRules.checkReplaceable(definition.getTable(), current);
        return current.buildReplaceTableTransaction(schema(definition), UnityClient.USER_AGENT)
                // A log cannot change its column mapping
                .withTableProperties(Maps.filterKeys(current.getTableProperties(), ColumnMapping.PROPERTY::equals))
                .withDataLayoutSpec(layout(definition))
                .build(engine);
    }

    private static StructType schema(ConnectorTableMetadata definition)
    {
        for (ColumnMetadata column : definition.getColumns()) {
            if (column.getDefaultValue().isPresent()) {
                throw new TrinoException(NOT_SUPPORTED, "Column %s of a Delta table cannot have a default value".formatted(column.getName()));
            }
        }
        StructType schema = new StructType(definition.getColumns().stream().map(DeltaColumn::toField).collect(toImmutableList()));
        try {
            SchemaUtils.validateSchema(schema, false, false, false);
        }
        catch (KernelException e) {
            throw new TrinoException(NOT_SUPPORTED, e.getMessage(), e);
        }
        return schema;
    }

    private static DataLayoutSpec layout(ConnectorTableMetadata definition)
    {
        List<Column> columns = DeltaTableProperties.partitioning(definition).stream().map(Column::new).collect(toImmutableList());
        return columns.isEmpty() ? DataLayoutSpec.noDataLayout() : DataLayoutSpec.partitioned(columns);
    }
}
