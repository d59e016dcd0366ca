package io.trinoraster.connector.changes;

import com.google.common.collect.ImmutableList;
import com.google.inject.Injector;
import io.trino.plugin.iceberg.IcebergMergeTableHandle;
import io.trino.plugin.iceberg.IcebergPageSourceProviderFactory;
import io.trino.plugin.iceberg.IcebergTableCredentials;
import io.trino.spi.connector.Connector;
import io.trino.spi.connector.ConnectorMergeSink;
import io.trino.spi.connector.ConnectorMergeTableHandle;
import io.trino.spi.connector.ConnectorMetadata;
import io.trino.spi.connector.ConnectorPageSinkId;
import io.trino.spi.connector.ConnectorPageSinkProvider;
import io.trino.spi.connector.ConnectorPageSourceProviderFactory;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableCredentials;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.session.PropertyMetadata;
import io.trino.spi.type.TypeManager;
import io.trinoraster.connector.internals.IcebergInternals;
import io.trinoraster.connector.layer.ForwardingConnector;
import io.trinoraster.connector.layer.ForwardingPageSinkProvider;

import java.util.List;
import java.util.Optional;

/**
 * The layer that adds copy-on-write and Iceberg's own names for row lineage. It sees a raster as its stored struct.
 */
public final class ChangesConnector
        extends ForwardingConnector
{
    private final IcebergInternals internals;
    private final TypeManager typeManager;
    private final IcebergPageSourceProviderFactory fileReaders;

    public ChangesConnector(Connector stored, Injector injector)
    {
        super(stored);
        internals = injector.getInstance(IcebergInternals.class);
        typeManager = injector.getInstance(TypeManager.class);
        fileReaders = injector.getInstance(IcebergPageSourceProviderFactory.class);
    }

    @Override
    public List<PropertyMetadata<?>> getTableProperties()
    {
        return ImmutableList.<PropertyMetadata<?>>builder().addAll(super.getTableProperties()).add(RowChangeModes.PROPERTY).build();
    }

    @Override
    public ConnectorMetadata getMetadata(ConnectorSession session, ConnectorTransactionHandle transaction)
    {
        return new ChangesMetadata(super.getMetadata(session, transaction), transaction, internals);
    }

    @Override
    public ConnectorPageSourceProviderFactory getPageSourceProviderFactory()
    {
        ConnectorPageSourceProviderFactory stored = super.getPageSourceProviderFactory();
        return () -> new SourceFileTagger(stored.createPageSourceProvider());
    }

    @Override
    public ConnectorPageSinkProvider getPageSinkProvider()
    {
        return new ForwardingPageSinkProvider(super.getPageSinkProvider())
        {
            @Override
            public ConnectorMergeSink createMergeSink(ConnectorTransactionHandle transaction, ConnectorSession session, ConnectorMergeTableHandle handle, Optional<ConnectorTableCredentials> credentials, ConnectorPageSinkId id)
            {
                if (!(handle instanceof CopyOnWriteHandle(IcebergMergeTableHandle merge))) {
                    return super.createMergeSink(transaction, session, handle, credentials, id);
                }
                FileRewriter rewriter = new FileRewriter(
                        session,
                        merge,
                        (IcebergTableCredentials) credentials.orElseThrow(),
                        fileReaders,
                        table -> createPageSink(transaction, session, table, credentials, id),
                        typeManager);
                return new CopyOnWriteSink(super.createMergeSink(transaction, session, merge, credentials, id), rewriter);
            }
        };
    }
}
