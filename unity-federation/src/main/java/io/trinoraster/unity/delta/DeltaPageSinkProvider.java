package io.trinoraster.unity.delta;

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
