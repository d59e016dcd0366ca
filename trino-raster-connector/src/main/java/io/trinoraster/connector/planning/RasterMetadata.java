package io.trinoraster.connector.planning;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterators;
import com.google.common.collect.Maps;
import io.trino.plugin.base.classloader.ClassLoaderSafeConnectorMetadata;
import io.trino.plugin.base.classloader.ClassLoaderSafeIterator;
import io.trino.plugin.iceberg.IcebergTableHandle;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ColumnMetadata;
import io.trino.spi.connector.ColumnPosition;
import io.trino.spi.connector.ColumnSchema;
import io.trino.spi.connector.ConnectorMaterializedViewDefinition;
import io.trino.spi.connector.ConnectorMetadata;
import io.trino.spi.connector.ConnectorOutputTableHandle;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.ConnectorTableLayout;
import io.trino.spi.connector.ConnectorTableMetadata;
import io.trino.spi.connector.ConnectorTableSchema;
import io.trino.spi.connector.ConnectorViewDefinition;
import io.trino.spi.connector.RelationColumnsMetadata;
import io.trino.spi.connector.RetryMode;
import io.trino.spi.connector.SaveMode;
import io.trino.spi.connector.SchemaTableName;
import io.trino.spi.statistics.TableStatisticsMetadata;
import io.trino.spi.type.Type;
import io.trino.spi.type.TypeId;
import io.trino.spi.type.TypeManager;
import io.trinoraster.connector.format.ColumnTypes;
import io.trinoraster.connector.format.StoredField;
import io.trinoraster.connector.format.StoredFormat;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SchemaParser;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trino.plugin.iceberg.TypeConverter.toTrinoType;
import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;
import static java.util.Objects.requireNonNull;

/**
 * Describes tables and views with type {@code raster} where they store its struct, and the other way round when they are defined.
 */
abstract class RasterMetadata
        extends ClassLoaderSafeConnectorMetadata
{
    private final TypeManager typeManager;

    RasterMetadata(ConnectorMetadata stored, TypeManager typeManager)
    {
        super(stored, RasterMetadata.class.getClassLoader());
        this.typeManager = requireNonNull(typeManager, "typeManager is null");
    }

    @Override
    public ConnectorTableSchema getTableSchema(ConnectorSession session, ConnectorTableHandle table)
    {
        ConnectorTableSchema schema = super.getTableSchema(session, table);
        List<ColumnSchema> columns = schema.getColumns().stream()
                .map(column -> ColumnSchema.builder()
                        .setName(column.getName())
                        .setType(StoredFormat.exposedType(column.getType()))
                        .setHidden(column.isHidden())
                        .build())
                .collect(toImmutableList());
        return new ConnectorTableSchema(schema.getTable(), columns, schema.getCheckConstraints());
    }

    @Override
    public ConnectorTableMetadata getTableMetadata(ConnectorSession session, ConnectorTableHandle table)
    {
        return ColumnTypes.rewrite(super.getTableMetadata(session, table), StoredFormat::exposedType);
    }

    @Override
    public Map<String, ColumnHandle> getColumnHandles(ConnectorSession session, ConnectorTableHandle table)
    {
        return ImmutableMap.copyOf(Maps.transformValues(super.getColumnHandles(session, table), RasterColumnHandle::wrap));
    }

    @Override
    public ColumnMetadata getColumnMetadata(ConnectorSession session, ConnectorTableHandle table, ColumnHandle column)
    {
        return ColumnTypes.rewrite(super.getColumnMetadata(session, table, RasterColumnHandle.unwrap(column)), StoredFormat::exposedType);
    }

    @Override
    public ClassLoaderSafeIterator<RelationColumnsMetadata> streamRelationColumns(ConnectorSession session, Optional<String> schemaName, UnaryOperator<Set<SchemaTableName>> relationFilter)
    {
        return new ClassLoaderSafeIterator<>(
                Iterators.transform(super.streamRelationColumns(session, schemaName, relationFilter), relation -> ColumnTypes.rewrite(relation, StoredFormat::exposedType, this::exposedId)),
                RasterMetadata.class.getClassLoader());
    }

    @Override
    public void createTable(ConnectorSession session, ConnectorTableMetadata table, SaveMode saveMode)
    {
        super.createTable(session, stored(table), saveMode);
    }

    @Override
    public Optional<ConnectorTableLayout> getNewTableLayout(ConnectorSession session, ConnectorTableMetadata table)
    {
        return super.getNewTableLayout(session, stored(table)).filter(layout -> isHashable(layout, stored(table)));
    }

    @Override
    public Optional<ConnectorTableLayout> getInsertLayout(ConnectorSession session, ConnectorTableHandle table)
    {
        return super.getInsertLayout(session, table).filter(layout -> isHashable(layout, super.getTableMetadata(session, table)));
    }

    // Without a partitioning of the connector's, the engine hashes the whole columns that hold partition fields, and it cannot hash a raster
    private static boolean isHashable(ConnectorTableLayout layout, ConnectorTableMetadata stored)
    {
        return stored.getColumns().stream()
                .filter(column -> layout.getPartitionColumns().contains(column.getName()))
                .flatMap(column -> ColumnTypes.find(column.getType(), StoredFormat::isRaster))
                .allMatch(raster -> layout.getPartitioning().isPresent() && StoredFormat.hasUsualOrder(raster));
    }

    @Override
    public TableStatisticsMetadata getStatisticsCollectionMetadataForWrite(ConnectorSession session, ConnectorTableMetadata table, boolean tableReplace)
    {
        return super.getStatisticsCollectionMetadataForWrite(session, stored(table), tableReplace);
    }

    @Override
    public ConnectorOutputTableHandle beginCreateTable(ConnectorSession session, ConnectorTableMetadata table, Optional<ConnectorTableLayout> layout, RetryMode retryMode, boolean replace)
    {
        return super.beginCreateTable(session, stored(table), layout, retryMode, replace);
    }

    @Override
    public void addColumn(ConnectorSession session, ConnectorTableHandle table, ColumnMetadata column, ColumnPosition position)
    {
        super.addColumn(session, table, ColumnTypes.rewrite(column, StoredFormat::storedType), position);
    }

    @Override
    public void addField(ConnectorSession session, ConnectorTableHandle table, List<String> parentPath, String fieldName, Type type, boolean ignoreExisting)
    {
        StoredFormat.checkFieldName(fieldName);
        super.addField(session, table, parentPath, fieldName, StoredFormat.storedType(type), ignoreExisting);
    }

    @Override
    public void renameField(ConnectorSession session, ConnectorTableHandle table, List<String> fieldPath, String target)
    {
        StoredFormat.checkFieldName(target);
        super.renameField(session, table, fieldPath, target);
    }

    @Override
    public void setColumnType(ConnectorSession session, ConnectorTableHandle table, ColumnHandle column, Type type)
    {
        checkRastersKept(getColumnMetadata(session, table, column).getType(), type);
        super.setColumnType(session, table, RasterColumnHandle.unwrap(column), StoredFormat.storedType(type));
    }

    @Override
    public void setFieldType(ConnectorSession session, ConnectorTableHandle table, List<String> fieldPath, Type type)
    {
        Schema schema = SchemaParser.fromJson(((IcebergTableHandle) table).getTableSchemaJson());
        checkRastersKept(StoredFormat.exposedType(toTrinoType(schema.caseInsensitiveFindField(String.join(".", fieldPath)).type(), typeManager)), type);
        super.setFieldType(session, table, fieldPath, StoredFormat.storedType(type));
    }

    // Iceberg would change a struct into any other by dropping and adding fields
    private static void checkRastersKept(Type from, Type to)
    {
        if (!from.equals(to) && (StoredFormat.holdsRasters(StoredFormat.storedType(from)) || StoredFormat.holdsRasters(StoredFormat.storedType(to)))) {
            throw new TrinoException(NOT_SUPPORTED, "Cannot change type from %s to %s: change the fields beside a raster one by one".formatted(from.getDisplayName(), to.getDisplayName()));
        }
    }

    @Override
    public void setColumnComment(ConnectorSession session, ConnectorTableHandle table, ColumnHandle column, Optional<String> comment)
    {
        super.setColumnComment(session, table, RasterColumnHandle.unwrap(column), comment);
    }

    @Override
    public void setDefaultValue(ConnectorSession session, ConnectorTableHandle table, ColumnHandle column, String defaultValue)
    {
        super.setDefaultValue(session, table, RasterColumnHandle.unwrap(column), defaultValue);
    }

    @Override
    public void dropDefaultValue(ConnectorSession session, ConnectorTableHandle table, ColumnHandle column)
    {
        super.dropDefaultValue(session, table, RasterColumnHandle.unwrap(column));
    }

    @Override
    public void dropNotNullConstraint(ConnectorSession session, ConnectorTableHandle table, ColumnHandle column)
    {
        super.dropNotNullConstraint(session, table, RasterColumnHandle.unwrap(column));
    }

    @Override
    public void renameColumn(ConnectorSession session, ConnectorTableHandle table, ColumnHandle column, String target)
    {
        super.renameColumn(session, table, RasterColumnHandle.unwrap(column), target);
    }

    @Override
    public void dropColumn(ConnectorSession session, ConnectorTableHandle table, ColumnHandle column)
    {
        super.dropColumn(session, table, RasterColumnHandle.unwrap(column));
    }

    @Override
    public void dropField(ConnectorSession session, ConnectorTableHandle table, ColumnHandle column, List<String> fieldPath)
    {
        super.dropField(session, table, RasterColumnHandle.unwrap(column), fieldPath);
    }

    @Override
    public void createView(ConnectorSession session, SchemaTableName name, ConnectorViewDefinition view, Map<String, Object> properties, boolean replace)
    {
        super.createView(session, name, ColumnTypes.rewrite(view, this::storedId), properties, replace);
    }

    @Override
    public void refreshView(ConnectorSession session, SchemaTableName name, ConnectorViewDefinition view)
    {
        super.refreshView(session, name, ColumnTypes.rewrite(view, this::storedId));
    }

    @Override
    public Optional<ConnectorViewDefinition> getView(ConnectorSession session, SchemaTableName name)
    {
        return super.getView(session, name).map(view -> ColumnTypes.rewrite(view, this::exposedId));
    }

    @Override
    public Map<SchemaTableName, ConnectorViewDefinition> getViews(ConnectorSession session, Optional<String> schemaName)
    {
        return ImmutableMap.copyOf(Maps.transformValues(super.getViews(session, schemaName), view -> ColumnTypes.rewrite(view, this::exposedId)));
    }

    @Override
    public void createMaterializedView(ConnectorSession session, SchemaTableName name, ConnectorMaterializedViewDefinition view, Map<String, Object> properties, boolean replace, boolean ignoreExisting)
    {
        super.createMaterializedView(session, name, ColumnTypes.rewrite(view, this::storedId), properties, replace, ignoreExisting);
    }

    @Override
    public Optional<ConnectorMaterializedViewDefinition> getMaterializedView(ConnectorSession session, SchemaTableName name)
    {
        return super.getMaterializedView(session, name).map(view -> ColumnTypes.rewrite(view, this::exposedId));
    }

    @Override
    public Map<SchemaTableName, ConnectorMaterializedViewDefinition> getMaterializedViews(ConnectorSession session, Optional<String> schemaName)
    {
        return ImmutableMap.copyOf(Maps.transformValues(super.getMaterializedViews(session, schemaName), view -> ColumnTypes.rewrite(view, this::exposedId)));
    }

    private static ConnectorTableMetadata stored(ConnectorTableMetadata table)
    {
        return ColumnTypes.rewrite(table, StoredFormat::storedType);
    }

    private TypeId storedId(TypeId id)
    {
        return StoredFormat.storedType(typeManager.getType(id)).getTypeId();
    }

    // Looks at the text first, since another engine's view may have a type that does not resolve
    private TypeId exposedId(TypeId id)
    {
        return id.getId().contains(StoredField.RASTER_FORMAT_VERSION.fieldName()) ? StoredFormat.exposedType(typeManager.getType(id)).getTypeId() : id;
    }
}
