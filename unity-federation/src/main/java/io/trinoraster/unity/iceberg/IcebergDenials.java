package io.trinoraster.unity.iceberg;

import io.trino.plugin.iceberg.IcebergTableHandle;
import io.trino.plugin.iceberg.IcebergWritableTableHandle;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.ConnectorTableMetadata;
import io.trino.spi.connector.SchemaTableName;
import io.trinoraster.unity.catalog.Grants;
import io.trinoraster.unity.catalog.UnityConfig;
import org.apache.iceberg.exceptions.ForbiddenException;
import org.apache.iceberg.exceptions.NotAuthorizedException;

import java.util.List;
import java.util.Optional;

import static com.google.common.base.Throwables.getCausalChain;
import static io.trinoraster.unity.catalog.UnityErrorCode.UNITY_SIGN_IN_FAILED;

/**
 * Names the grant behind a denial of the Iceberg endpoint.
 */
public final class IcebergDenials
{
    private final Grants grants;

    public IcebergDenials(UnityConfig config)
    {
        grants = new Grants(config);
    }

    /**
     * @param operation the name of the SPI method that failed
     */
    public Throwable explain(String operation, List<Object> arguments, Throwable failure)
    {
        for (Throwable cause : getCausalChain(failure)) {
            if (cause instanceof ForbiddenException) {
                return Grants.denied(needed(operation, arguments), cause.getMessage());
            }
            if (cause instanceof NotAuthorizedException) {
                return new TrinoException(UNITY_SIGN_IN_FAILED, "Unity Catalog refused the sign-in (%s)".formatted(cause.getMessage()), cause);
            }
        }
        return failure;
    }

    private String needed(String operation, List<Object> arguments)
    {
        Optional<SchemaTableName> table = arguments.stream().flatMap(argument -> tableName(argument).stream()).findFirst();
        if (table.isEmpty()) {
            return switch (operation) {
                case "createSchema" -> grants.createSchema();
                case "dropSchema", "renameSchema" -> grants.manageSchema((String) arguments.get(1));
                default -> grants.useCatalog();
            };
        }
        SchemaTableName name = table.orElseThrow();
        return switch (operation) {
            case "createTable", "beginCreateTable", "finishCreateTable" -> grants.createTable(name.getSchemaName()) + ", or to replace a table, MODIFY on it";
            case "dropTable", "renameTable" -> grants.manage(name);
            default -> operation.startsWith("get") ? grants.select(name) : grants.modify(name);
        };
    }

    private static Optional<SchemaTableName> tableName(Object argument)
    {
        return switch (argument) {
            case SchemaTableName name -> Optional.of(name);
            case ConnectorTableMetadata table -> Optional.of(table.getTable());
            case IcebergTableHandle table -> Optional.of(table.getSchemaTableName());
            case IcebergWritableTableHandle table -> Optional.of(table.name());
            case null, default -> Optional.empty();
        };
    }
}
