package io.trinoraster.map.layers;

import io.trinoraster.map.trino.Job;
import io.trinoraster.map.trino.SqlText;
import io.trinoraster.map.trino.Trino;

import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;

import static io.trinoraster.map.trino.SqlText.identifier;
import static java.util.stream.Collectors.joining;

/**
 * Finds the tables and views that have a raster or a geometry column.
 */
public final class Tables
{
    private Tables() {}

    public static List<String> catalogs(Trino trino, Job job)
            throws SQLException
    {
        return trino.query(job, "SELECT catalog_name FROM system.metadata.catalogs WHERE connector_name NOT IN ('system', 'jmx') ORDER BY 1")
                .rows().stream().map(row -> row.text(0)).toList();
    }

    public static List<Table> in(Trino trino, Job job, String catalog)
            throws SQLException
    {
        String sql =
                """
                SELECT table_schema, table_name, bool_or(data_type = 'raster')
                FROM %s.information_schema.columns
                WHERE regexp_like(data_type, '(?i)^(raster$|geometry|sphericalgeography)')
                GROUP BY 1, 2
                ORDER BY 1, 2
                """.formatted(identifier(catalog));
        return trino.query(job, sql).rows().stream()
                .map(row -> new Table(catalog, row.text(0), row.text(1), (Boolean) row.get(2), selectAll(catalog, row.text(0), row.text(1))))
                .toList();
    }

    private static String selectAll(String... names)
    {
        return "SELECT * FROM " + Stream.of(names).map(SqlText::identifier).collect(joining("."));
    }

    public record Table(String catalog, String schema, String name, boolean rasters, String sql) {}
}
