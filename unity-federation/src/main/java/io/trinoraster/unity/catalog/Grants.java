package io.trinoraster.unity.catalog;

import io.trino.spi.TrinoException;
import io.trino.spi.connector.SchemaTableName;

import static io.trino.spi.StandardErrorCode.PERMISSION_DENIED;

/**
 * What each action needs, in the words of a GRANT statement. A server's denial often says only "Access denied".
 */
public final class Grants
{
    private final String catalog;
    private final ServerType serverType;

    public Grants(UnityConfig config)
    {
        catalog = config.getCatalog();
        serverType = config.getServerType();
    }

    public static TrinoException denied(String grants, String reason)
    {
        return new TrinoException(PERMISSION_DENIED, "Access Denied: Unity Catalog asks for %s (%s)".formatted(grants, reason));
    }

    public String useCatalog()
    {
        return "USE CATALOG on " + catalog;
    }

    public String createSchema()
    {
        return "CREATE SCHEMA and " + useCatalog();
    }

    public String useSchema(String schema)
    {
        return "USE SCHEMA%s on %s.%s and %s".formatted(onDatabricks(" and EXTERNAL USE SCHEMA"), catalog, schema, useCatalog());
    }

    public String manageSchema(String schema)
    {
        return "MANAGE on %s.%s, or its ownership, and %s".formatted(catalog, schema, useCatalog());
    }

    public String createTable(String schema)
    {
        return "CREATE TABLE and " + useSchema(schema);
    }

    public String createExternalTable(String schema, String location)
    {
        return "CREATE EXTERNAL TABLE%s on an external location that holds %s, where no other table or volume may lie, and for %s"
                .formatted(onDatabricks(" and EXTERNAL USE LOCATION"), location, createTable(schema));
    }

    public String select(SchemaTableName table)
    {
        return onTable("SELECT", table);
    }

    public String modify(SchemaTableName table)
    {
        return onTable("MODIFY and SELECT", table);
    }

    public String manage(SchemaTableName table)
    {
        return onTable("MANAGE (or ownership)", table);
    }

    private String onTable(String privileges, SchemaTableName table)
    {
        return "%s on %s.%s, with %s".formatted(privileges, catalog, table, useSchema(table.getSchemaName()));
    }

    private String onDatabricks(String text)
    {
        return serverType == ServerType.DATABRICKS ? text : "";
    }
}
