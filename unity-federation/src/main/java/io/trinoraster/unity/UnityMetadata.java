package io.trinoraster.unity;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterators;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.common.collect.Streams;
import io.trino.plugin.base.classloader.ClassLoaderSafeConnectorMetadata;
import io.trino.plugin.base.classloader.ClassLoaderSafeIterator;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ConnectorInsertTableHandle;
import io.trino.spi.connector.ConnectorMergeTableHandle;
import io.trino.spi.connector.ConnectorMetadata;
import io.trino.spi.connector.ConnectorOutputTableHandle;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.ConnectorTableLayout;
import io.trino.spi.connector.ConnectorTableMetadata;
import io.trino.spi.connector.ConnectorTableVersion;
import io.trino.spi.connector.ConnectorViewDefinition;
import io.trino.spi.connector.RelationColumnsMetadata;
import io.trino.spi.connector.RelationCommentMetadata;
import io.trino.spi.connector.RelationType;
import io.trino.spi.connector.RetryMode;
import io.trino.spi.connector.SaveMode;
import io.trino.spi.connector.SchemaTableName;
import io.trino.spi.connector.SystemTable;
import io.trino.spi.session.PropertyMetadata;
import io.trino.spi.type.Type;
import io.trinoraster.unity.catalog.ServerType;
import io.trinoraster.unity.catalog.UnityClient;
import io.trinoraster.unity.catalog.UnityTable;
import io.trinoraster.unity.delta.DeltaMetadata;
import io.trinoraster.unity.delta.DeltaTableProperties;
import io.trinoraster.unity.iceberg.DatabricksProperties;

import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;

import static com.google.common.collect.ImmutableMap.toImmutableMap;
import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;
import static io.trino.spi.StandardErrorCode.SCHEMA_NOT_EMPTY;
import static java.util.Objects.requireNonNull;

/**
 * The calls that name a table and hold no handle yet: Unity Catalog says which format it has.
 */
final class UnityMetadata
        extends ClassLoaderSafeConnectorMetadata
{
    private final UnityClient client;
    private final ServerType serverType;
    private final DeltaMetadata delta;
    private final List<PropertyMetadata<?>> tableProperties;
    private final Map<SchemaTableName, Optional<UnityTable>> tables = new ConcurrentHashMap<>();

    UnityMetadata(ConnectorMetadata routed, DeltaMetadata delta, UnityClient client, ServerType serverType, List<PropertyMetadata<?>> tableProperties)
    {
        super(routed, UnityMetadata.class.getClassLoader());
        this.delta = requireNonNull(delta, "delta is null");
        this.client = requireNonNull(client, "client is null");
        this.serverType = requireNonNull(serverType, "serverType is null");
        this.tableProperties = ImmutableList.copyOf(tableProperties);
    }

    DeltaMetadata delta()
    {
        return delta;
    }

    @Override
    public List<String> listSchemaNames(ConnectorSession session)
    {
        return client.listSchemas();
    }

    @Override
    public boolean schemaExists(ConnectorSession session, String schema)
    {
        return client.findSchema(schema).isPresent();
    }

    @Override
    public void dropSchema(ConnectorSession session, String schema, boolean cascade)
    {
        // Otherwise CASCADE would drop the Iceberg tables, and then fail
        list(Optional.of(schema)).values().stream().filter(table -> !table.isIceberg()).findFirst().ifPresent(table -> {
            throw new TrinoException(SCHEMA_NOT_EMPTY, "Cannot drop schema %s: drop %s first, which is no Iceberg table".formatted(schema, table.name()));
        });
        super.dropSchema(session, schema, cascade);
    }

    @Override
    public List<SchemaTableName> listTables(ConnectorSession session, Optional<String> schema)
    {
        return ImmutableList.copyOf(list(schema).keySet());
    }

    @Override
    public Map<SchemaTableName, RelationType> getRelationTypes(ConnectorSession session, Optional<String> schema)
    {
        return ImmutableMap.copyOf(Maps.transformValues(list(schema), table -> table.isView() ? RelationType.VIEW : RelationType.TABLE));
    }

    @Override
    public boolean isView(ConnectorSession session, SchemaTableName name)
    {
        return find(name).filter(UnityTable::isView).isPresent();
    }

    @Override
    public void createView(ConnectorSession session, SchemaTableName name, ConnectorViewDefinition definition, Map<String, Object> properties, boolean replace)
    {
        throw new TrinoException(NOT_SUPPORTED, "Connector unity does not create views. Create the view in a catalog that holds views: it can read these tables");
    }

    @Override
    public void dropView(ConnectorSession session, SchemaTableName name)
    {
        throw new TrinoException(NOT_SUPPORTED, "Connector unity only lists views. Drop %s in Unity Catalog".formatted(name));
    }

    @Override
    public ClassLoaderSafeIterator<RelationCommentMetadata> streamRelationComments(ConnectorSession session, Optional<String> schema, UnaryOperator<Set<SchemaTableName>> filter)
    {
        Map<SchemaTableName, UnityTable> listed = list(schema);
        Set<SchemaTableName> visible = filter.apply(listed.keySet());
        Iterator<RelationCommentMetadata> comments = visible.stream()
                .map(listed::get)
                // The open-source server keeps an Iceberg table's comment among its properties
                .map(table -> RelationCommentMetadata.forRelation(table.name(), table.comment().or(() -> Optional.ofNullable(table.properties().get("comment")))))
                .iterator();
        return new ClassLoaderSafeIterator<>(comments, getClass().getClassLoader());
    }

    @Override
    public ClassLoaderSafeIterator<RelationColumnsMetadata> streamRelationColumns(ConnectorSession session, Optional<String> schema, UnaryOperator<Set<SchemaTableName>> filter)
    {
        Map<SchemaTableName, UnityTable> listed = list(schema);
        Set<SchemaTableName> visible = filter.apply(listed.keySet());
        Iterator<RelationColumnsMetadata> otherTables = visible.stream()
                .map(listed::get)
                .filter(table -> !table.isIceberg())
                .flatMap(table -> delta.listedColumns(table).map(columns -> RelationColumnsMetadata.forTable(table.name(), columns)).stream())
                .iterator();
        Set<SchemaTableName> icebergNames = Sets.filter(visible, name -> listed.get(name).isIceberg());
        Iterator<RelationColumnsMetadata> icebergTables = icebergNames.stream()
                .map(SchemaTableName::getSchemaName)
                .distinct()
                .flatMap(name -> Streams.stream(super.streamRelationColumns(session, Optional.of(name), names -> Sets.intersection(names, icebergNames))))
                .iterator();
        return new ClassLoaderSafeIterator<>(Iterators.concat(otherTables, icebergTables), getClass().getClassLoader());
    }

    @Override
    public ConnectorTableHandle getTableHandle(ConnectorSession session, SchemaTableName name, Optional<ConnectorTableVersion> startVersion, Optional<ConnectorTableVersion> endVersion)
    {
        UnityTable table = find(name).orElse(null);
        if (table == null) {
            return null;
        }
        if (table.isIceberg()) {
            return super.getTableHandle(session, name, startVersion, endVersion);
        }
        return delta.handle(session, table, endVersion);
    }

    @Override
    public Optional<SystemTable> getSystemTable(ConnectorSession session, SchemaTableName name)
    {
        int suffix = name.getTableName().lastIndexOf('$');
        if (suffix < 1) {
            return Optional.empty();
        }
        return find(new SchemaTableName(name.getSchemaName(), name.getTableName().substring(0, suffix))).flatMap(table -> {
            // The Iceberg endpoint shows a UniForm table too, but as of its last conversion
            if (table.isIceberg()) {
                return super.getSystemTable(session, name);
            }
            return table.isDelta() && name.getTableName().endsWith("$history") ? Optional.of(delta.history(session, table, name)) : Optional.empty();
        });
    }

    @Override
    public Optional<Type> getSupportedType(ConnectorSession session, Map<String, Object> properties, Type type)
    {
        return DeltaTableProperties.isDelta(properties) ? delta.getSupportedType(session, properties, type) : super.getSupportedType(session, properties, type);
    }

    @Override
    public void createTable(ConnectorSession session, ConnectorTableMetadata definition, SaveMode saveMode)
    {
        checkDefinition(definition);
        super.createTable(session, withDefaults(definition), saveMode);
        tables.remove(definition.getTable());
    }

    @Override
    public ConnectorOutputTableHandle beginCreateTable(ConnectorSession session, ConnectorTableMetadata definition, Optional<ConnectorTableLayout> layout, RetryMode retryMode, boolean replace)
    {
        checkDefinition(definition);
        return super.beginCreateTable(session, withDefaults(definition), layout, retryMode, replace);
    }

    @Override
    public void setTableProperties(ConnectorSession session, ConnectorTableHandle handle, Map<String, Optional<Object>> properties)
    {
        if (properties.containsKey(DeltaTableProperties.TYPE.getName())) {
            throw new TrinoException(NOT_SUPPORTED, "A table's type cannot be changed");
        }
        super.setTableProperties(session, handle, properties);
    }

    @Override
    public ConnectorInsertTableHandle beginInsert(ConnectorSession session, ConnectorTableHandle handle, List<ColumnHandle> columns, RetryMode retryMode)
    {
        checkCanModify(session, handle);
        return super.beginInsert(session, handle, columns, retryMode);
    }

    @Override
    public ConnectorMergeTableHandle beginMerge(ConnectorSession session, ConnectorTableHandle handle, Map<Integer, Collection<ColumnHandle>> updatedColumns, RetryMode retryMode)
    {
        checkCanModify(session, handle);
        return super.beginMerge(session, handle, updatedColumns, retryMode);
    }

    private void checkCanModify(ConnectorSession session, ConnectorTableHandle handle)
    {
        find(getTableName(session, handle)).filter(UnityTable::isIceberg).ifPresent(client::checkCanModify);
    }

    private ConnectorTableMetadata withDefaults(ConnectorTableMetadata definition)
    {
        return serverType == ServerType.DATABRICKS && !DeltaTableProperties.isDelta(definition.getProperties()) ? DatabricksProperties.withCompression(definition) : definition;
    }

    private void checkDefinition(ConnectorTableMetadata definition)
    {
        if (DeltaTableProperties.isDelta(definition.getProperties())) {
            DeltaTableProperties.check(definition.getProperties(), tableProperties);
            return;
        }
        find(definition.getTable()).filter(table -> !table.isIceberg()).ifPresent(table -> {
            throw new TrinoException(NOT_SUPPORTED, "An Iceberg table cannot replace the %s %s; an external Delta table is replaced WITH (type = 'DELTA')".formatted(table.description(), table.name()));
        });
    }

    private Optional<UnityTable> find(SchemaTableName name)
    {
        return tables.computeIfAbsent(name, client::findTable);
    }

    private Map<SchemaTableName, UnityTable> list(Optional<String> schema)
    {
        List<String> schemas = schema.map(name -> client.findSchema(name).stream().toList()).orElseGet(client::listSchemas);
        return schemas.stream()
                .flatMap(name -> client.listTables(name).stream())
                .collect(toImmutableMap(UnityTable::name, table -> table, (_, last) -> last));
    }
}
