package io.trinoraster.local.server;

import com.google.common.collect.ImmutableMap;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;

/**
 * The two tables of an Iceberg JDBC catalog, which Trino expects to find, and the schema {@code default}.
 */
final class SqliteCatalog
{
    private SqliteCatalog() {}

    /**
     * The settings of a Trino catalog with {@code catalog.db} and its tables in this folder.
     */
    static Map<String, String> properties(Path folder)
    {
        return ImmutableMap.of(
                "connector.name", "raster",
                "iceberg.catalog.type", "jdbc",
                "iceberg.jdbc-catalog.catalog-name", "raster",
                "iceberg.jdbc-catalog.driver-class", "org.sqlite.JDBC",
                "iceberg.jdbc-catalog.connection-url", "jdbc:sqlite:" + folder.resolve("catalog.db"),
                "iceberg.jdbc-catalog.default-warehouse-dir", LocalServer.location(folder),
                "fs.local.enabled", "true",
                "local.location", "/");
    }

    static void create(Path file)
    {
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
                Statement statement = connection.createStatement()) {
            // Readers then never wait for a commit
            statement.execute("PRAGMA journal_mode = WAL");
            statement.execute(
                    """
                    CREATE TABLE IF NOT EXISTS iceberg_tables (
                        catalog_name VARCHAR(255) NOT NULL,
                        table_namespace VARCHAR(255) NOT NULL,
                        table_name VARCHAR(255) NOT NULL,
                        metadata_location VARCHAR(1000),
                        previous_metadata_location VARCHAR(1000),
                        iceberg_type VARCHAR(5),
                        PRIMARY KEY (catalog_name, table_namespace, table_name))
                    """);
            statement.execute(
                    """
                    CREATE TABLE IF NOT EXISTS iceberg_namespace_properties (
                        catalog_name VARCHAR(255) NOT NULL,
                        namespace VARCHAR(255) NOT NULL,
                        property_key VARCHAR(255),
                        property_value VARCHAR(1000),
                        PRIMARY KEY (catalog_name, namespace, property_key))
                    """);
            statement.execute("INSERT OR IGNORE INTO iceberg_namespace_properties VALUES ('raster', 'default', 'exists', 'true')");
        }
        catch (SQLException e) {
            throw new IllegalStateException("Cannot create the catalog in %s: %s".formatted(file, e.getMessage()), e);
        }
    }
}
