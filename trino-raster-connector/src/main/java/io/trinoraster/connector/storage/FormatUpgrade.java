package io.trinoraster.connector.storage;

import com.google.common.collect.Lists;
import io.trino.plugin.base.classloader.ClassLoaderSafeConnectorMetadata;
import io.trino.plugin.iceberg.IcebergMergeTableHandle;
import io.trino.plugin.iceberg.IcebergWritableTableHandle;
import io.trino.plugin.iceberg.catalog.TrinoCatalogFactory;
import io.trino.spi.RefreshType;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ConnectorInsertTableHandle;
import io.trino.spi.connector.ConnectorMergeTableHandle;
import io.trino.spi.connector.ConnectorMetadata;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.RetryMode;
import io.trino.spi.type.TypeManager;
import io.trinoraster.connector.format.StoredFormat;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SchemaParser;
import org.apache.iceberg.Table;
import org.apache.iceberg.UpdateSchema;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.types.Types.NestedField;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

import static io.trino.plugin.iceberg.IcebergErrorCode.ICEBERG_COMMIT_ERROR;
import static io.trino.plugin.iceberg.TypeConverter.toIcebergTypeForNewColumn;
import static io.trino.plugin.iceberg.TypeConverter.toTrinoType;
import static io.trino.spi.StandardErrorCode.TRANSACTION_CONFLICT;
import static java.util.Objects.requireNonNull;

/**
 * Gives the raster structs of an older table the fields that the format has gained, before new rasters are written to it.
 * That is a commit of its own, since a change of schema inside the write's would fail beside any other writer.
 */
final class FormatUpgrade
        extends ClassLoaderSafeConnectorMetadata
{
    private static final int ATTEMPTS = 5;

    private final TrinoCatalogFactory catalogs;
    private final TypeManager typeManager;

    FormatUpgrade(ConnectorMetadata delegate, TrinoCatalogFactory catalogs, TypeManager typeManager)
    {
        super(delegate, FormatUpgrade.class.getClassLoader());
        this.catalogs = requireNonNull(catalogs, "catalogs is null");
        this.typeManager = requireNonNull(typeManager, "typeManager is null");
    }

    @Override
    public ConnectorInsertTableHandle beginInsert(ConnectorSession session, ConnectorTableHandle table, List<ColumnHandle> columns, RetryMode retryMode)
    {
        return upgrade(session, (IcebergWritableTableHandle) super.beginInsert(session, table, columns, retryMode));
    }

    @Override
    public ConnectorInsertTableHandle beginRefreshMaterializedView(ConnectorSession session, ConnectorTableHandle table, List<ConnectorTableHandle> sources, boolean hasForeignSources, RetryMode retryMode, RefreshType refreshType)
    {
        return upgrade(session, (IcebergWritableTableHandle) super.beginRefreshMaterializedView(session, table, sources, hasForeignSources, retryMode, refreshType));
    }

    @Override
    public ConnectorMergeTableHandle beginMerge(ConnectorSession session, ConnectorTableHandle table, Map<Integer, Collection<ColumnHandle>> updatedColumns, RetryMode retryMode)
    {
        IcebergMergeTableHandle merge = (IcebergMergeTableHandle) super.beginMerge(session, table, updatedColumns, retryMode);
        return new IcebergMergeTableHandle(merge.getTableHandle(), upgrade(session, merge.getInsertTableHandle()));
    }

    private IcebergWritableTableHandle upgrade(ConnectorSession session, IcebergWritableTableHandle handle)
    {
        Schema planned = SchemaParser.fromJson(handle.schemaAsJson());
        if (StoredFormat.missingFields(planned).isEmpty()) {
            return handle;
        }
        // Not the transaction's catalog, whose table must stay as the statement saw it
        Schema current = addMissingFields(catalogs.create(session.getIdentity()).loadTable(session, handle.name()));
        if (!columnsInSql(current).equals(columnsInSql(planned))) {
            throw new TrinoException(TRANSACTION_CONFLICT, "The columns of %s changed while the statement was planned. Run it again".formatted(handle.name()));
        }
        return StorageMetadata.writing(handle, current, handle.storageProperties());
    }

    private static Schema addMissingFields(Table table)
    {
        for (int attempt = 1; !StoredFormat.missingFields(table.schema()).isEmpty(); attempt++) {
            try {
                UpdateSchema update = table.updateSchema();
                StoredFormat.missingFields(table.schema()).forEach(field -> update.addColumn(field.parent(), field.name(), toIcebergTypeForNewColumn(field.type(), new AtomicInteger(1))));
                update.commit();
            }
            catch (RuntimeException e) {
                if (!(e instanceof CommitFailedException) || attempt == ATTEMPTS) {
                    throw new TrinoException(ICEBERG_COMMIT_ERROR, "Cannot add the raster format's new fields to %s: %s".formatted(table.name(), e.getMessage()), e);
                }
            }
            table.refresh();
        }
        return table.schema();
    }

    private List<List<Object>> columnsInSql(Schema schema)
    {
        return Lists.transform(schema.columns(), (NestedField column) -> List.of(column.fieldId(), StoredFormat.exposedType(toTrinoType(column.type(), typeManager))));
    }
}
