package io.trinoraster.connector.files;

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
import io.trinoraster.connector.files.FileColumn.Field;

import java.util.List;
import java.util.Optional;

import static io.trinoraster.connector.scan.QueuedPageSource.queueIfLarge;
import static java.util.Objects.requireNonNull;

final class FilesPageSourceProvider
        extends ClassLoaderSafeConnectorPageSourceProvider
{
    private final OutsideFiles files;

    FilesPageSourceProvider(ConnectorPageSourceProvider delegate, OutsideFiles files)
    {
        super(delegate, FilesPageSourceProvider.class.getClassLoader());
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
        if (!(table instanceof FileScan scan)) {
            return super.createPageSource(transaction, session, split, table, tableCredentials, columns, dynamicFilter, memory);
        }
        List<Field> fields = Lists.transform(columns, column -> ((FileColumn) column).field());
        FileSplit fileSplit = (FileSplit) split;
        long largestFile = fileSplit.files().stream().mapToLong(ListedFile::length).max().orElse(0);
        if (scan.rasterOptions().isPresent()) {
            RasterOptions options = scan.rasterOptions().orElseThrow();
            boolean wholeFiles = fields.contains(Field.RAST) && !options.outDb() && options.tileSize().isEmpty();
            return queueIfLarge(new RastersPageSource(files, fileSplit, options, fields, memory), wholeFiles ? largestFile : 0);
        }
        return queueIfLarge(new FilesPageSource(files, fileSplit, fields, memory), fields.contains(Field.CONTENT) ? largestFile : 0);
    }
}
