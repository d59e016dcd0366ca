package io.trinoraster.connector.storage;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterators;
import io.trino.plugin.base.classloader.ClassLoaderSafeConnectorMetadata;
import io.trino.plugin.base.classloader.ClassLoaderSafeIterator;
import io.trino.plugin.iceberg.IcebergColumnHandle;
import io.trino.plugin.iceberg.IcebergTableHandle;
import io.trino.plugin.iceberg.IcebergTableName;
import io.trino.plugin.iceberg.IcebergWritableTableHandle;
import io.trino.spi.TrinoException;
import io.trino.spi.catalog.CatalogName;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ColumnMetadata;
import io.trino.spi.connector.ColumnPosition;
import io.trino.spi.connector.ConnectorAnalyzeMetadata;
import io.trino.spi.connector.ConnectorMetadata;
import io.trino.spi.connector.ConnectorOutputTableHandle;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.ConnectorTableLayout;
import io.trino.spi.connector.ConnectorTableMetadata;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.connector.ConnectorViewDefinition;
import io.trino.spi.connector.RelationColumnsMetadata;
import io.trino.spi.connector.RetryMode;
import io.trino.spi.connector.SchemaTableName;
import io.trino.spi.connector.SystemTable;
import io.trino.spi.statistics.ColumnStatistics;
import io.trino.spi.statistics.Estimate;
import io.trino.spi.statistics.TableStatistics;
import io.trino.spi.statistics.TableStatisticsMetadata;
import io.trino.spi.type.StandardTypes;
import io.trino.spi.type.Type;
import io.trino.spi.type.TypeManager;
import io.trinoraster.connector.format.ColumnTypes;
import io.trinoraster.connector.format.StoredFormat;
import io.trinoraster.connector.geometry.GeometryColumns;
import io.trinoraster.connector.geometry.GeometryMetadataTables;
import io.trinoraster.connector.internals.IcebergInternals;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SchemaParser;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.function.UnaryOperator;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static org.apache.iceberg.SnapshotSummary.TOTAL_FILE_SIZE_PROP;
import static org.apache.iceberg.SnapshotSummary.TOTAL_RECORDS_PROP;
import static org.apache.iceberg.util.PropertyUtil.propertyAsDouble;

/**
 * Gives tables their raster properties and geometry columns their CRS.
 */
final class StorageMetadata
        extends ClassLoaderSafeConnectorMetadata
{
    private final ConnectorTransactionHandle transaction;
    private final CatalogName catalogName;
    private final IcebergInternals internals;
    private final TypeManager typeManager;
    private final ExecutorService scanExecutor;

    StorageMetadata(ConnectorMetadata iceberg, ConnectorTransactionHandle transaction, CatalogName catalogName, IcebergInternals internals, TypeManager typeManager, ExecutorService scanExecutor)
    {
        super(iceberg, StorageMetadata.class.getClassLoader());
        this.transaction = requireNonNull(transaction, "transaction is null");
        this.catalogName = requireNonNull(catalogName, "catalogName is null");
        this.internals = requireNonNull(internals, "internals is null");
        this.typeManager = requireNonNull(typeManager, "typeManager is null");
        this.scanExecutor = requireNonNull(scanExecutor, "scanExecutor is null");
    }

    /**
     * Shows {@code geometry(srid)}. Queries are analyzed against {@link #getTableSchema}, where the type stays the one that functions take.
     */
    @Override
    public ConnectorTableMetadata getTableMetadata(ConnectorSession session, ConnectorTableHandle table)
    {
        ConnectorTableMetadata metadata = super.getTableMetadata(session, table);
        return ColumnTypes.withColumns(metadata, GeometryColumns.withSrids(metadata.getColumns(), () -> SchemaParser.fromJson(((IcebergTableHandle) table).getTableSchemaJson())));
    }

    @Override
    public ClassLoaderSafeIterator<RelationColumnsMetadata> streamRelationColumns(ConnectorSession session, Optional<String> schemaName, UnaryOperator<Set<SchemaTableName>> relationFilter)
    {
        return new ClassLoaderSafeIterator<>(
                Iterators.transform(super.streamRelationColumns(session, schemaName, relationFilter), relation -> relation.tableColumns()
                        .map(columns -> RelationColumnsMetadata.forTable(relation.name(), GeometryColumns.withSrids(columns, () -> load(session, relation.name()).schema())))
                        .orElse(relation)),
                StorageMetadata.class.getClassLoader());
    }

    @Override
    public Optional<ConnectorTableLayout> getNewTableLayout(ConnectorSession session, ConnectorTableMetadata tableMetadata)
    {
        return super.getNewTableLayout(session, withIcebergTypes(tableMetadata));
    }

    @Override
    public ConnectorOutputTableHandle beginCreateTable(ConnectorSession session, ConnectorTableMetadata tableMetadata, Optional<ConnectorTableLayout> layout, RetryMode retryMode, boolean replace)
    {
        IcebergWritableTableHandle handle = (IcebergWritableTableHandle) super.beginCreateTable(session, RasterTableSettings.withDefaults(withIcebergTypes(tableMetadata)), layout, retryMode, replace);
        // Both changes join the transaction that creates the table
        Table table = internals.pendingWrite(transaction, session).table();
        GeometryColumns.declareSrids(table, tableMetadata.getColumns());
        RasterTableSettings.update(table);
        return writing(handle, table.schema(), table.properties());
    }

    static IcebergWritableTableHandle writing(IcebergWritableTableHandle handle, Schema schema, Map<String, String> properties)
    {
        return new IcebergWritableTableHandle(
                handle.name(),
                SchemaParser.toJson(schema),
                handle.partitionsSpecsAsJson(),
                handle.partitionSpecId(),
                handle.sortFields(),
                handle.sortOrderId(),
                handle.partitionColumns(),
                handle.outputPath(),
                handle.fileFormat(),
                properties);
    }

    @Override
    public void addColumn(ConnectorSession session, ConnectorTableHandle table, ColumnMetadata column, ColumnPosition position)
    {
        if (GeometryColumns.hasSrid(column.getType())) {
            GeometryColumns.addColumn(load(session, table), column, position, typeManager);
        }
        else {
            super.addColumn(session, table, column, position);
        }
        updateSettings(session, table);
    }

    @Override
    public void addField(ConnectorSession session, ConnectorTableHandle table, List<String> parentPath, String fieldName, Type type, boolean ignoreExisting)
    {
        if (GeometryColumns.hasSrid(type)) {
            GeometryColumns.addField(load(session, table), parentPath, fieldName, type, typeManager);
        }
        else {
            super.addField(session, table, parentPath, fieldName, type, ignoreExisting);
        }
        updateSettings(session, table);
    }

    @Override
    public void renameColumn(ConnectorSession session, ConnectorTableHandle table, ColumnHandle source, String target)
    {
        super.renameColumn(session, table, source, target);
        updateSettings(session, table);
    }

    @Override
    public void renameField(ConnectorSession session, ConnectorTableHandle table, List<String> fieldPath, String target)
    {
        super.renameField(session, table, fieldPath, target);
        updateSettings(session, table);
    }

    @Override
    public void dropColumn(ConnectorSession session, ConnectorTableHandle table, ColumnHandle column)
    {
        super.dropColumn(session, table, column);
        updateSettings(session, table);
    }

    @Override
    public void dropField(ConnectorSession session, ConnectorTableHandle table, ColumnHandle column, List<String> fieldPath)
    {
        super.dropField(session, table, column, fieldPath);
        updateSettings(session, table);
    }

    @Override
    public void setColumnType(ConnectorSession session, ConnectorTableHandle table, ColumnHandle column, Type type)
    {
        super.setColumnType(session, table, column, type);
        updateSettings(session, table);
    }

    @Override
    public void setFieldType(ConnectorSession session, ConnectorTableHandle table, List<String> fieldPath, Type type)
    {
        super.setFieldType(session, table, fieldPath, type);
        updateSettings(session, table);
    }

    @Override
    public void createView(ConnectorSession session, SchemaTableName viewName, ConnectorViewDefinition definition, Map<String, Object> viewProperties, boolean replace)
    {
        for (ConnectorViewDefinition.ViewColumn column : definition.getColumns()) {
            if (GeometryColumns.hasSrid(typeManager.getType(column.getType()))) {
                throw new TrinoException(NOT_SUPPORTED, "View column '%s' cannot have a type with an SRID: cast it to geometry".formatted(column.getName()));
            }
        }
        super.createView(session, viewName, definition, viewProperties, replace);
    }

    @Override
    public TableStatisticsMetadata getStatisticsCollectionMetadataForWrite(ConnectorSession session, ConnectorTableMetadata tableMetadata, boolean tableReplace)
    {
        // The sketch would get the query's own type, which it does not know
        List<ColumnMetadata> counted = tableMetadata.getColumns().stream().filter(column -> !ColumnTypes.contains(column.getType(), StorageMetadata::isJson)).toList();
        return DistinctValuesSketch.useIn(super.getStatisticsCollectionMetadataForWrite(session, withIcebergTypes(ColumnTypes.withColumns(tableMetadata, counted)), tableReplace));
    }

    @Override
    public ConnectorAnalyzeMetadata getStatisticsCollectionMetadata(ConnectorSession session, ConnectorTableHandle table, Map<String, Object> analyzeProperties)
    {
        ConnectorAnalyzeMetadata metadata = super.getStatisticsCollectionMetadata(session, table, analyzeProperties);
        return new ConnectorAnalyzeMetadata(metadata.getTableHandle(), DistinctValuesSketch.useIn(metadata.getStatisticsMetadata()));
    }

    /**
     * Leaves geometry columns out, since Trino's statistics cannot decode their bounds.
     * Gives rasters the size of a whole row, lest a join take them for small and broadcast them.
     */
    @Override
    public TableStatistics getTableStatistics(ConnectorSession session, ConnectorTableHandle table)
    {
        IcebergTableHandle handle = (IcebergTableHandle) table;
        TableStatistics statistics = super.getTableStatistics(session, handle.withProjectedColumns(handle.getProjectedColumns().stream()
                .filter(column -> !GeometryColumns.isSpatial(column.getType()))
                .collect(toImmutableSet())));
        if (handle.getSnapshotId().isEmpty() || statistics.getRowCount().isUnknown()) {
            return statistics;
        }
        Map<ColumnHandle, ColumnStatistics> columns = new HashMap<>(statistics.getColumnStatistics());
        for (IcebergColumnHandle column : handle.getProjectedColumns()) {
            if (StoredFormat.holdsRasters(column.getType())) {
                double rowBytes = bytesPerRow(load(session, table).snapshot(handle.getSnapshotId().orElseThrow()));
                columns.put(column, ColumnStatistics.builder()
                        .setNullsFraction(Estimate.zero())
                        .setDataSize(Estimate.of(rowBytes * statistics.getRowCount().getValue()))
                        .build());
            }
        }
        return new TableStatistics(statistics.getRowCount(), columns);
    }

    private static double bytesPerRow(Snapshot snapshot)
    {
        Map<String, String> summary = requireNonNullElse(snapshot.summary(), ImmutableMap.of());
        return propertyAsDouble(summary, TOTAL_FILE_SIZE_PROP, 0) / Math.max(1, propertyAsDouble(summary, TOTAL_RECORDS_PROP, 0));
    }

    @Override
    public Optional<SystemTable> getSystemTable(ConnectorSession session, SchemaTableName name)
    {
        return super.getSystemTable(session, name)
                .map(table -> GeometryMetadataTables.replacement(name, () -> loadBaseOf(session, name), typeManager, scanExecutor).orElse(table));
    }

    @Override
    public Optional<ConnectorViewDefinition> getView(ConnectorSession session, SchemaTableName name)
    {
        return super.getView(session, name)
                .map(view -> GeometryMetadataTables.replacementView(catalogName, name, () -> loadBaseOf(session, name), typeManager).orElse(view));
    }

    private void updateSettings(ConnectorSession session, ConnectorTableHandle handle)
    {
        Table table = load(session, handle);
        // The catalog's cache still has the schema from before the change
        table.refresh();
        RasterTableSettings.update(table);
    }

    private BaseTable loadBaseOf(ConnectorSession session, SchemaTableName metadataTable)
    {
        SchemaTableName name = new SchemaTableName(metadataTable.getSchemaName(), IcebergTableName.tableNameFrom(metadataTable.getTableName()));
        return getMaterializedView(session, name)
                .flatMap(_ -> internals.catalog(transaction, session).getMaterializedViewStorageTable(session, name))
                .orElseGet(() -> load(session, name));
    }

    // A json value is its text in a block too, so CREATE TABLE AS stores it without a cast
    private ConnectorTableMetadata withIcebergTypes(ConnectorTableMetadata metadata)
    {
        return ColumnTypes.rewrite(metadata, type -> ColumnTypes.replace(GeometryColumns.withoutSrids(type, typeManager), StorageMetadata::isJson, _ -> VARCHAR));
    }

    private static boolean isJson(Type type)
    {
        return type.getBaseName().equals(StandardTypes.JSON);
    }

    private BaseTable load(ConnectorSession session, ConnectorTableHandle table)
    {
        return load(session, getTableName(session, table));
    }

    private BaseTable load(ConnectorSession session, SchemaTableName name)
    {
        return internals.catalog(transaction, session).loadTable(session, name);
    }
}
