package io.trinoraster.local.check;

import com.google.common.base.CharMatcher;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

import static io.trinoraster.local.client.Sql.literal;
import static java.util.Objects.requireNonNull;
import static java.util.UUID.randomUUID;

/**
 * The statements that show what a schema of connector unity allows. The connector's errors name the missing grant or setting.
 */
final class SchemaCheck
{
    static final String CONNECT = "connect to Trino";

    private final Connection connection;
    private final Steps steps;
    private final String catalog;
    private final String schema;

    SchemaCheck(Connection connection, Steps steps, String catalog, String schema)
    {
        this.connection = requireNonNull(connection, "connection is null");
        this.steps = requireNonNull(steps, "steps is null");
        this.catalog = requireNonNull(catalog, "catalog is null");
        this.schema = requireNonNull(schema, "schema is null");
    }

    /**
     * Returns whether the further steps can be tried.
     */
    boolean enter()
    {
        List<List<String>> schemas = new ArrayList<>();
        return steps.run(CONNECT, () -> rows("SELECT 1"))
                && steps.run("find catalog " + catalog, () -> require(
                rows("SELECT connector_name FROM system.metadata.catalogs WHERE catalog_name = " + literal(catalog)).contains(List.of("unity")),
                "Trino has no such catalog with connector.name=unity. Add etc/catalog/%s.properties on every node".formatted(catalog)))
                && steps.run("sign in to Unity Catalog and list schemas", () -> schemas.addAll(rows("SHOW SCHEMAS FROM " + quoted(catalog))))
                && steps.run("find schema " + schema, () -> require(schemas.contains(List.of(schema)), "it does not exist, or the principal lacks USE SCHEMA on it"));
    }

    void read()
    {
        List<List<String>> kinds = new ArrayList<>();
        String firstOfEach = "SELECT kind, min(table_name), readable FROM %s.system.unity_tables WHERE table_schema = %s GROUP BY kind, readable ORDER BY kind";
        if (steps.run("list tables", () -> kinds.addAll(rows(firstOfEach.formatted(quoted(catalog), literal(schema))))) && kinds.isEmpty()) {
            steps.skip("read", "the schema has no table, or the principal lacks SELECT on all of them");
        }
        for (List<String> kind : kinds) {
            String step = "read %s (%s)".formatted(kind.get(1), kind.getFirst());
            if (Boolean.parseBoolean(kind.getLast())) {
                // The values stay on the server
                steps.run(step, () -> rows("EXPLAIN ANALYZE SELECT * FROM %s LIMIT 1".formatted(qualified(kind.get(1)))));
            }
            else {
                steps.skip(step, "only Delta and Iceberg tables can be read");
            }
        }
    }

    void writeIceberg()
    {
        String name = scratchName();
        String table = qualified(name);
        if (!write("create managed Iceberg table " + name, "CREATE TABLE %s AS SELECT 1 n, RS_MakeEmptyRaster(1, 'B', 2, 2, 0, 0, 1) rast".formatted(table))) {
            return;
        }
        write("insert", "INSERT INTO %s (n) VALUES 2, 3".formatted(table));
        write("delete", "DELETE FROM %s WHERE n = 2".formatted(table));
        steps.run("read back", () -> require(rows("SELECT sum(RS_Count(rast, 1)) FROM " + table).equals(List.of(List.of("4"))), "the raster is not as it was written"));
        write("add a geometry column", "ALTER TABLE %s ADD COLUMN place geometry(4326)".formatted(table));
        write("replace", "CREATE OR REPLACE TABLE %s AS SELECT 1 n".formatted(table));
        write("drop " + name, "DROP TABLE " + table);
    }

    void writeDelta(String parent)
    {
        String name = scratchName();
        String table = qualified(name);
        String location = CharMatcher.is('/').trimTrailingFrom(parent) + "/" + name;
        String definition = "TABLE %s WITH (type = 'DELTA', location = %s) AS SELECT ".formatted(table, literal(location));
        if (!write("create external Delta table " + name, "CREATE " + definition + "1 n")) {
            return;
        }
        write("insert", "INSERT INTO %s VALUES 2".formatted(table));
        write("replace", "CREATE OR REPLACE " + definition + "3 n");
        steps.run("read back", () -> require(rows("SELECT n FROM " + table).equals(List.of(List.of("3"))), "the rows are not those of the replacement"));
        write("replace with other columns", "CREATE OR REPLACE " + definition + "'a' text");
        write("drop %s, whose files stay at %s".formatted(name, location), "DROP TABLE " + table);
    }

    private boolean write(String step, String sql)
    {
        return steps.run(step, () -> {
            try (Statement statement = connection.createStatement()) {
                statement.executeLargeUpdate(sql);
            }
        });
    }

    private List<List<String>> rows(String sql)
            throws SQLException
    {
        try (Statement statement = connection.createStatement(); ResultSet results = statement.executeQuery(sql)) {
            List<List<String>> rows = new ArrayList<>();
            while (results.next()) {
                List<String> row = new ArrayList<>();
                for (int column = 1; column <= results.getMetaData().getColumnCount(); column++) {
                    row.add(results.getString(column));
                }
                rows.add(row);
            }
            return rows;
        }
    }

    private static void require(boolean condition, String otherwise)
            throws SQLException
    {
        if (!condition) {
            throw new SQLException(otherwise);
        }
    }

    private static String scratchName()
    {
        return "trino_raster_check_" + HexFormat.of().toHexDigits(randomUUID().getLeastSignificantBits());
    }

    private String qualified(String table)
    {
        return String.join(".", quoted(catalog), quoted(schema), quoted(table));
    }

    private static String quoted(String name)
    {
        return '"' + name.replace("\"", "\"\"") + '"';
    }
}
