package io.trinoraster.connector;

import io.trino.plugin.base.classloader.ClassLoaderSafeConnectorMergeSink;
import io.trino.plugin.base.classloader.ClassLoaderSafeConnectorPageSink;
import io.trino.plugin.iceberg.IcebergMergeTableHandle;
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
import io.trinoraster.connector.changes.CopyOnWriteHandle;
import io.trinoraster.connector.format.RasterBlocks;
import io.trinoraster.connector.geometry.StoredDegrees;
import io.trinoraster.connector.planning.RasterExecuteHandle;
import org.apache.iceberg.Schema;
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
        return encoding(delegate.createPageSink(transaction, session, table, credentials, id), checkingEncoder((IcebergWritableTableHandle) table));
    }

    @Override
    public ConnectorPageSink createPageSink(ConnectorTransactionHandle transaction, ConnectorSession session, ConnectorInsertTableHandle table, Optional<ConnectorTableCredentials> credentials, ConnectorPageSinkId id)
    {
        return encoding(delegate.createPageSink(transaction, session, table, credentials, id), checkingEncoder((IcebergWritableTableHandle) table));
    }

    @Override
    public ConnectorPageSink createPageSink(ConnectorTransactionHandle transaction, ConnectorSession session, ConnectorTableExecuteHandle handle, Optional<ConnectorTableCredentials> credentials, ConnectorPageSinkId id)
    {
        RasterExecuteHandle execute = (RasterExecuteHandle) handle;
        return encoding(delegate.createPageSink(transaction, session, execute.stored(), credentials, id), encoder(SchemaParser.fromJson(execute.schemaJson())));
    }

    @Override
    public ConnectorMergeSink createMergeSink(ConnectorTransactionHandle transaction, ConnectorSession session, ConnectorMergeTableHandle handle, Optional<ConnectorTableCredentials> credentials, ConnectorPageSinkId id)
    {
        IcebergMergeTableHandle merge = handle instanceof CopyOnWriteHandle copying ? copying.merge() : (IcebergMergeTableHandle) handle;
        UnaryOperator<Page> encoder = checkingEncoder(merge.getInsertTableHandle());
        return new ClassLoaderSafeConnectorMergeSink(delegate.createMergeSink(transaction, session, handle, credentials, id), CLASS_LOADER)
        {
            @Override
            public void storeMergedRows(Page page)
            {
                super.storeMergedRows(encoder.apply(page));
            }
        };
    }

    private static ConnectorPageSink encoding(ConnectorPageSink sink, UnaryOperator<Page> encoder)
    {
        return new ClassLoaderSafeConnectorPageSink(sink, CLASS_LOADER)
        {
            @Override
            public CompletableFuture<?> appendPage(Page page)
            {
                return super.appendPage(encoder.apply(page));
            }
        };
    }

    // Only for new rows: a rewrite of files keeps whatever the table holds
    private UnaryOperator<Page> checkingEncoder(IcebergWritableTableHandle table)
    {
        Schema schema = SchemaParser.fromJson(table.schemaAsJson());
        StoredDegrees degrees = new StoredDegrees(schema);
        UnaryOperator<Page> encoder = encoder(schema);
        return page -> {
            degrees.check(page);
            return encoder.apply(page);
        };
    }

    private UnaryOperator<Page> encoder(Schema schema)
    {
        return RasterBlocks.pageEncoder(schema.columns().stream()
                .map(column -> toTrinoType(column.type(), typeManager))
                .collect(toImmutableList()));
    }
}
