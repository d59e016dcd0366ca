package io.trinoraster.connector.internals;

import com.google.inject.Inject;
import io.trino.plugin.iceberg.IcebergMetadata;
import io.trino.plugin.iceberg.IcebergTransactionManager;
import io.trino.plugin.iceberg.catalog.TrinoCatalog;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTransactionHandle;
import org.apache.iceberg.Transaction;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

import static java.util.Objects.requireNonNull;

/**
 * The two objects of a running Iceberg transaction that Trino keeps private. The plugin runs on one Trino version only.
 */
public final class IcebergInternals
{
    private static final VarHandle CATALOG = field("catalog", TrinoCatalog.class);
    private static final VarHandle TRANSACTION = field("transaction", Transaction.class);

    private final IcebergTransactionManager transactions;

    @Inject
    public IcebergInternals(IcebergTransactionManager transactions)
    {
        this.transactions = requireNonNull(transactions, "transactions is null");
    }

    /**
     * The catalog of this transaction, whose cache already holds the tables that the query names.
     */
    public TrinoCatalog catalog(ConnectorTransactionHandle transaction, ConnectorSession session)
    {
        return (TrinoCatalog) CATALOG.get(transactions.get(transaction, session.getIdentity()));
    }

    /**
     * The write that has begun and is not yet committed.
     */
    public Transaction pendingWrite(ConnectorTransactionHandle transaction, ConnectorSession session)
    {
        return (Transaction) TRANSACTION.get(transactions.get(transaction, session.getIdentity()));
    }

    private static VarHandle field(String name, Class<?> type)
    {
        try {
            return MethodHandles.privateLookupIn(IcebergMetadata.class, MethodHandles.lookup()).findVarHandle(IcebergMetadata.class, name, type);
        }
        catch (ReflectiveOperationException e) {
            throw new LinkageError("IcebergMetadata has no field " + name, e);
        }
    }
}
