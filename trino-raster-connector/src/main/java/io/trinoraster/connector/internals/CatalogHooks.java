package io.trinoraster.connector.internals;

import io.trino.plugin.iceberg.catalog.TrinoCatalog;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.SchemaTableName;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SortOrder;
import org.apache.iceberg.Table;
import org.apache.iceberg.Transaction;

import java.util.List;
import java.util.Map;
import java.util.Optional;

import static java.util.Objects.requireNonNull;

/**
 * The calls to a {@link TrinoCatalog} that a layer may change. All others pass through.
 */
public abstract class CatalogHooks
{
    private final TrinoCatalog catalog;

    public record NewTable(ConnectorSession session, SchemaTableName name, Schema schema, PartitionSpec partitioning, SortOrder order, Optional<String> location, Map<String, String> properties)
    {
        public NewTable withProperties(Map<String, String> others)
        {
            return new NewTable(session, name, schema, partitioning, order, location, others);
        }
    }

    protected CatalogHooks(TrinoCatalog catalog)
    {
        this.catalog = requireNonNull(catalog, "catalog is null");
    }

    protected Transaction create(NewTable table)
    {
        return catalog.newCreateTableTransaction(table.session(), table.name(), table.schema(), table.partitioning(), table.order(), table.location(), table.properties());
    }

    protected Transaction createOrReplace(NewTable table)
    {
        return catalog.newCreateOrReplaceTableTransaction(table.session(), table.name(), table.schema(), table.partitioning(), table.order(), table.location().orElse(null), table.properties());
    }

    protected Transaction beginWrite(Table table)
    {
        return catalog.newTransaction(table);
    }

    protected BaseTable loaded(BaseTable table)
    {
        return table;
    }

    @SuppressWarnings("unchecked")
    public final TrinoCatalog asCatalog()
    {
        return SpiCall.intercept(TrinoCatalog.class, call -> switch (call.method().getName()) {
            case "newCreateTableTransaction" -> create(newTable(call.arguments(), (Optional<String>) call.arguments().get(5)));
            case "newCreateOrReplaceTableTransaction" -> createOrReplace(newTable(call.arguments(), Optional.ofNullable((String) call.arguments().get(5))));
            case "newTransaction" -> beginWrite((Table) call.arguments().getFirst());
            default -> {
                Object result = call.on(catalog);
                yield result instanceof BaseTable table ? loaded(table) : result;
            }
        });
    }

    @SuppressWarnings("unchecked")
    private static NewTable newTable(List<Object> arguments, Optional<String> location)
    {
        return new NewTable(
                (ConnectorSession) arguments.get(0),
                (SchemaTableName) arguments.get(1),
                (Schema) arguments.get(2),
                (PartitionSpec) arguments.get(3),
                (SortOrder) arguments.get(4),
                location,
                (Map<String, String>) arguments.get(6));
    }
}
