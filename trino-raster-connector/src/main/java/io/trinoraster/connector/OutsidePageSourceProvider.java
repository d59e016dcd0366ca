package io.trinoraster.connector;

import com.google.common.collect.Lists;
import io.trino.plugin.base.classloader.ClassLoaderSafeConnectorPageSourceProvider;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ConnectorPageSource;
import io.trino.spi.connector.ConnectorPageSourceProvider;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorSplit;
import io.trino.spi.connector.ConnectorTableCredentials;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.connector.DynamicFilter;
import io.trino.spi.connector.MemoryContext;
import io.trinoraster.connector.outside.OutsideFiles;
import io.trinoraster.connector.readers.OutsideScan;
import io.trinoraster.connector.readers.ScanColumn;

import java.util.List;
import java.util.Optional;

import static java.util.Objects.requireNonNull;

final class OutsidePageSourceProvider
        extends ClassLoaderSafeConnectorPageSourceProvider
{
    private final OutsideFiles files;

    OutsidePageSourceProvider(ConnectorPageSourceProvider delegate, OutsideFiles files)
    {
        super(delegate, OutsidePageSourceProvider.class.getClassLoader());
        this.files = requireNonNull(files, "files is null");
    }

    @Override
    public ConnectorPageSource createPageSource(
            ConnectorTransactionHandle transaction,
            ConnectorSession session,
            ConnectorSplit split,
            ConnectorTableHandle table,
            Optional<ConnectorTableCredentials> tableCredentials,
            List<ColumnHandle> columns,
            DynamicFilter dynamicFilter,
            MemoryContext memory)
    {
        if (!(table instanceof OutsideScan scan)) {
            return super.createPageSource(transaction, session, split, table, tableCredentials, columns, dynamicFilter, memory);
        }
        return scan.rows(files, split, Lists.transform(columns, ScanColumn.class::cast), dynamicFilter, memory);
    }
}
