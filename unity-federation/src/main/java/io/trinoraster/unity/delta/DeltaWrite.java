package io.trinoraster.unity.delta;

import io.airlift.log.Logger;
import io.airlift.slice.Slice;
import io.delta.kernel.Transaction;
import io.delta.kernel.TransactionCommitResult;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.internal.json.JsonUtils;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.exceptions.ConcurrentWriteException;
import io.delta.kernel.exceptions.MaxCommitRetryLimitReachedException;
import io.delta.kernel.hook.PostCommitHook;
import io.delta.kernel.internal.actions.SingleAction;
import io.delta.kernel.internal.data.TransactionStateRow;
import io.delta.kernel.types.StructType;
import io.delta.kernel.utils.CloseableIterable;
import io.delta.kernel.utils.CloseableIterator;
import io.trino.filesystem.FileEntry;
import io.trino.spi.TrinoException;
import io.trinoraster.unity.catalog.StorageScope;
import io.trinoraster.unity.parquet.ColumnMapping;
import io.trinoraster.unity.parquet.DeltaTypes;
import io.trinoraster.unity.storage.TableStorage;

import java.io.IOException;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.delta.kernel.internal.util.Utils.toCloseableIterator;
import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;
import static io.trino.spi.StandardErrorCode.TRANSACTION_ALREADY_ABORTED;
import static java.util.Objects.requireNonNull;
import static java.util.UUID.randomUUID;

/**
 * A write to a Delta log that has begun, on the coordinator. Until its commit, the table is unchanged.
 */
final class DeltaWrite
{
    static final String FILE_PREFIX = "part-trino-";

    private static final Logger log = Logger.get(DeltaWrite.class);

    private final Transaction transaction;
    private final Engine engine;
    private final TableStorage storage;
    private final DeltaWriteHandle handle;

    // A cancellation rolls back from another thread, and must never delete the files of a commit
    private final AtomicReference<State> state = new AtomicReference<>(State.OPEN);

    private enum State
    {
        OPEN,
        MAY_BE_COMMITTED,
        ROLLED_BACK,
    }

    DeltaWrite(StorageScope scope, Transaction transaction, Engine engine, TableStorage storage, DeltaTypes types)
    {
        this.transaction = requireNonNull(transaction, "transaction is null");
        this.engine = requireNonNull(engine, "engine is null");
        this.storage = requireNonNull(storage, "storage is null");
        if (storage.root().scheme().equals(Optional.of("file"))) {
            throw new TrinoException(NOT_SUPPORTED, "Cannot write to %s: Trino's local file system cannot commit to a Delta log atomically; use S3, Azure or GCS".formatted(scope.table()));
        }
        ColumnMapping mapping = ColumnMapping.of(TransactionStateRow.getConfiguration(transaction.getTransactionState(engine)));
        List<DeltaColumn> columns = DeltaColumn.of(schema(), partitionColumns(), mapping, types);
        WriteRules.checkColumns(scope.table(), columns);
        handle = new DeltaWriteHandle(scope, columns, FILE_PREFIX + HexFormat.of().toHexDigits(randomUUID().getLeastSignificantBits()) + "-");
    }

    DeltaWriteHandle handle()
    {
        return handle;
    }

    StructType schema()
    {
        return transaction.getSchema(engine);
    }

    List<String> partitionColumns()
    {
        return transaction.getPartitionColumns(engine);
    }

    void commit(Collection<Slice> addActions)
    {
        TransactionCommitResult result = DeltaErrors.writing(handle.scope().table(), () -> {
            CloseableIterator<Row> actions = toCloseableIterator(addActions.iterator()).map(action -> JsonUtils.rowFromJson(action.toStringUtf8(), SingleAction.FULL_SCHEMA));
            if (!state.compareAndSet(State.OPEN, State.MAY_BE_COMMITTED)) {
                throw new TrinoException(TRANSACTION_ALREADY_ABORTED, "The write to %s was rolled back".formatted(handle));
            }
            try {
                return transaction.commit(engine, CloseableIterable.inMemoryIterable(actions));
            }
            catch (ConcurrentWriteException | MaxCommitRetryLimitReachedException e) {
                state.set(State.OPEN);
                throw e;
            }
        });
        for (PostCommitHook hook : result.getPostCommitHooks()) {
            if (hook.getType() == PostCommitHook.PostCommitHookType.CHECKPOINT) {
                checkpoint(hook);
            }
        }
    }

    // The write has happened, and a missing checkpoint only slows readers down
    private void checkpoint(PostCommitHook hook)
    {
        try {
            hook.threadSafeInvoke(engine);
        }
        catch (IOException | RuntimeException e) {
            log.warn(e, "Cannot write a checkpoint of %s", handle);
        }
    }

    /**
     * Takes back the first commit of a table that the catalog refused to register.
     */
    void revokeCreation()
            throws IOException
    {
        storage.fileSystem().deleteFile(storage.root().appendPath("_delta_log/%020d.json".formatted(0)));
        state.set(State.OPEN);
    }

    void rollback()
    {
        if (!state.compareAndSet(State.OPEN, State.ROLLED_BACK)) {
            return;
        }
        try {
            storage.fileSystem().deleteFiles(storage.list(storage.root(), handle.filePrefix()).stream()
                    .map(FileEntry::location)
                    .filter(file -> file.fileName().startsWith(handle.filePrefix()))
                    .collect(toImmutableList()));
        }
        catch (IOException | TrinoException e) {
            log.warn(e, "Cannot delete the files of a failed write to %s", handle);
        }
    }
}
