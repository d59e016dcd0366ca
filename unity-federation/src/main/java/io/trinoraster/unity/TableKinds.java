package io.trinoraster.unity;

import com.google.common.collect.ImmutableList;
import io.trino.spi.connector.ColumnMetadata;
import io.trino.spi.connector.ConnectorAccessControl;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorSplit;
import io.trino.spi.connector.ConnectorTableMetadata;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.connector.InMemoryRecordSet;
import io.trino.spi.connector.RecordCursor;
import io.trino.spi.connector.SchemaTableName;
import io.trino.spi.connector.SystemTable;
import io.trino.spi.predicate.TupleDomain;
import io.trinoraster.unity.catalog.UnityClient;
import io.trinoraster.unity.catalog.UnityTable;

import java.util.List;
import java.util.Set;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static io.airlift.slice.Slices.utf8Slice;
import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static java.util.Locale.ENGLISH;
import static java.util.Objects.requireNonNull;

/**
 * The table {@code system.unity_tables}: of what kind each table is.
 */
final class TableKinds
        implements SystemTable
{
    private static final ConnectorTableMetadata METADATA = new ConnectorTableMetadata(new SchemaTableName("system", "unity_tables"), ImmutableList.of(
            new ColumnMetadata("table_schema", VARCHAR),
            new ColumnMetadata("table_name", VARCHAR),
            new ColumnMetadata("kind", VARCHAR),
            new ColumnMetadata("readable", BOOLEAN)));

    private final UnityClient client;

    TableKinds(UnityClient client)
    {
        this.client = requireNonNull(client, "client is null");
    }

    @Override
    public Distribution getDistribution()
    {
        return Distribution.SINGLE_COORDINATOR;
    }

    @Override
    public ConnectorTableMetadata getTableMetadata()
    {
        return METADATA;
    }

    @Override
    public RecordCursor cursor(ConnectorTransactionHandle transaction, ConnectorSession session, TupleDomain<Integer> constraint, Set<Integer> columns, ConnectorSplit split, ConnectorAccessControl accessControl)
    {
        List<UnityTable> tables = client.listSchemas().stream()
                .filter(schema -> constraint.getDomain(0, VARCHAR).includesNullableValue(utf8Slice(schema.toLowerCase(ENGLISH))))
                .flatMap(schema -> client.listTables(schema).stream())
                .collect(toImmutableList());
        Set<SchemaTableName> visible = accessControl.filterTables(null, tables.stream().map(UnityTable::name).collect(toImmutableSet()));
        InMemoryRecordSet.Builder rows = InMemoryRecordSet.builder(METADATA);
        tables.stream()
                .filter(table -> visible.contains(table.name()))
                .forEach(table -> rows.addRow(table.name().getSchemaName(), table.name().getTableName(), kind(table), table.isDelta() || table.isIceberg()));
        return rows.build().cursor();
    }

    private static String kind(UnityTable table)
    {
        if (table.isDelta() && table.properties().containsKey("delta.universalFormat.enabledFormats")) {
            return table.description() + " with UniForm";
        }
        return table.description() + (table.isCatalogManaged() ? " with catalog commits" : "");
    }
}
