package io.trinoraster.connector;

import io.trino.plugin.base.classloader.ClassLoaderSafeConnectorMergeSink;
import io.trino.plugin.base.classloader.ClassLoaderSafeConnectorPageSink;
import io.trino.plugin.iceberg.IcebergTableHandle;
import io.trino.plugin.iceberg.IcebergWritableTableHandle;
import io.trino.spi.Page;
import io.trino.spi.connector.ConnectorInsertTableHandle;
import io.trino.spi.connector.ConnectorMergeSink;
import io.trino.spi.connector.ConnectorMergeTableHandle;
import io.trino.spi.connector.ConnectorOutputTableHandle;
import io.trino.spi.connector.ConnectorPageSink;
import io.trino.spi.connector.ConnectorPageSinkId;
import io.trino.spi.connector.ConnectorPageSinkProvider;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableCredentials;
import io.trino.spi.connector.ConnectorTableExecuteHandle;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.type.TypeManager;
import io.trinoraster.connector.format.RasterBlocks;
import io.trinoraster.connector.planning.RasterExecuteHandle;
import io.trinoraster.connector.planning.RasterMergeHandle;
import org.apache.iceberg.SchemaParser;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trino.plugin.iceberg.TypeConverter.toTrinoType;

/**
 * Turns rasters into their stored structs on the way to a sink. A table's columns are the first channels of every written page.
 */
record RasterPageSinkProvider(ConnectorPageSinkProvider delegate, TypeManager typeManager)
        implements ConnectorPageSinkProvider
{
    private static final ClassLoader CLASS_LOADER = RasterPageSinkProvider.class.getClassLoader();

    @Override
    public ConnectorPageSink createPageSink(ConnectorTransactionHandle transaction, ConnectorSession session, ConnectorOutputTableHandle table, Optional<ConnectorTableCredentials> credentials, ConnectorPageSinkId id)
    {
        return encoding(delegate.createPageSink(transaction, session, table, credentials, id), ((IcebergWritableTableHandle) table).schemaAsJson());
    }

    @Override
    public ConnectorPageSink createPageSink(ConnectorTransactionHandle transaction, ConnectorSession session, ConnectorInsertTableHandle table, Optional<ConnectorTableCredentials> credentials, ConnectorPageSinkId id)
    {
        return encoding(delegate.createPageSink(transaction, session, table, credentials, id), ((IcebergWritableTableHandle) table).schemaAsJson());
    }

    @Override
    public ConnectorPageSink createPageSink(ConnectorTransactionHandle transaction, ConnectorSession session, ConnectorTableExecuteHandle handle, Optional<ConnectorTableCredentials> credentials, ConnectorPageSinkId id)
    {
        RasterExecuteHandle execute = (RasterExecuteHandle) handle;
        return encoding(delegate.createPageSink(transaction, session, execute.stored(), credentials, id), execute.schemaJson());
    }

    @Override
    public ConnectorMergeSink createMergeSink(ConnectorTransactionHandle transaction, ConnectorSession session, ConnectorMergeTableHandle handle, Optional<ConnectorTableCredentials> credentials, ConnectorPageSinkId id)
    {
        ConnectorMergeTableHandle stored = ((RasterMergeHandle) handle).stored();
        UnaryOperator<Page> encoder = encoder(((IcebergTableHandle) stored.getTableHandle()).getTableSchemaJson());
        return new ClassLoaderSafeConnectorMergeSink(delegate.createMergeSink(transaction, session, stored, credentials, id), CLASS_LOADER)
        {
            @Override
            public void storeMergedRows(Page page)
            {
                super.storeMergedRows(encoder.apply(page));
            }
        };
    }

    private ConnectorPageSink encoding(ConnectorPageSink sink, String schemaJson)
    {
        UnaryOperator<Page> encoder = encoder(schemaJson);
        return new ClassLoaderSafeConnectorPageSink(sink, CLASS_LOADER)
        {
            @Override
            public CompletableFuture<?> appendPage(Page page)
            {
                return super.appendPage(encoder.apply(page));
            }
        };
    }

    private UnaryOperator<Page> encoder(String schemaJson)
    {
        return RasterBlocks.pageEncoder(SchemaParser.fromJson(schemaJson).columns().stream()
                .map(column -> toTrinoType(column.type(), typeManager))
                .collect(toImmutableList()));
    }
}
