package io.trinoraster.unity.delta;

import com.google.inject.Inject;
import io.trino.plugin.base.classloader.ClassLoaderSafeConnectorPageSink;
import io.trino.spi.PageIndexerFactory;
import io.trino.spi.connector.ConnectorInsertTableHandle;
import io.trino.spi.connector.ConnectorOutputTableHandle;
import io.trino.spi.connector.ConnectorPageSink;
import io.trino.spi.connector.ConnectorPageSinkId;
import io.trino.spi.connector.ConnectorPageSinkProvider;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableCredentials;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trinoraster.unity.parquet.ParquetFiles;
import io.trinoraster.unity.storage.TableStorages;

import java.util.Optional;

import static java.util.Objects.requireNonNull;

public final class DeltaPageSinkProvider
        implements ConnectorPageSinkProvider
{
    private final TableStorages storages;
    private final ParquetFiles parquet;
    private final PageIndexerFactory indexers;

    @Inject
    public DeltaPageSinkProvider(TableStorages storages, ParquetFiles parquet, PageIndexerFactory indexers)
    {
        this.storages = requireNonNull(storages, "storages is null");
        this.parquet = requireNonNull(parquet, "parquet is null");
        this.indexers = requireNonNull(indexers, "indexers is null");
    }

    @Override
    public ConnectorPageSink createPageSink(
            ConnectorTransactionHandle transaction,
            ConnectorSession session,
            ConnectorOutputTableHandle handle,
            Optional<ConnectorTableCredentials> tableCredentials,
            ConnectorPageSinkId pageSinkId)
    {
        return sink(session, (DeltaWriteHandle) handle);
    }

    @Override
    public ConnectorPageSink createPageSink(
            ConnectorTransactionHandle transaction,
            ConnectorSession session,
            ConnectorInsertTableHandle handle,
            Optional<ConnectorTableCredentials> tableCredentials,
            ConnectorPageSinkId pageSinkId)
    {
        return sink(session, (DeltaWriteHandle) handle);
    }

    private ConnectorPageSink sink(ConnectorSession session, DeltaWriteHandle handle)
    {
        return new ClassLoaderSafeConnectorPageSink(new DeltaPageSink(handle, storages.open(session, handle.scope()), parquet, indexers), getClass().getClassLoader());
    }
}
