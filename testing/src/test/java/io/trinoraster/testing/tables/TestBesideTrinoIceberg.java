package io.trinoraster.testing.tables;

import io.trinoraster.testing.Sql;
import io.trinoraster.testing.TestServer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

import static io.trinoraster.testing.Sql.row;
import static io.trinoraster.testing.tables.Chips.sum;
import static io.trinoraster.testing.tables.Chips.sumOf;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

/**
 * A server that also has Trino's own Iceberg plugin on the same warehouse, a catalog with materialized views, and access rules.
 */
@TestInstance(PER_CLASS)
final class TestBesideTrinoIceberg
{
    private static final String RULES =
            """
            {"tables": [
              {"user": "denied", "privileges": ["SELECT"], "columns": [{"name": "rast", "allow": false}]},
              {"user": "masked", "privileges": ["SELECT"], "columns": [{"name": "rast", "mask": "IF(id = 1, rast)"}]},
              {"user": "filtered", "privileges": ["SELECT"], "filter": "RS_Intersects(rast, %s)"},
              {"privileges": ["SELECT", "INSERT", "DELETE", "UPDATE", "OWNERSHIP", "GRANT_SELECT"]}]}
            """.formatted(Chips.centre(2));

    private final TestServer server = TestServer.start(setup -> setup
            .plugin("iceberg", TestServer.trinoIcebergPlugin())
            .catalogLikeRaster("iceberg", Map.of("connector.name", "iceberg"))
            .catalog("filed", Map.of(
                    "connector.name", "raster",
                    "iceberg.catalog.type", "TESTING_FILE_METASTORE",
                    "hive.metastore.catalog.dir", "file://${ENV:TRINO_RASTER_DATA}/warehouse/metastore",
                    "fs.local.enabled", "true",
                    "local.location", "/"))
            .etcFile("rules.json", RULES)
            .etcFile("access-control.properties", "access-control.name=file\nsecurity.config-file=etc/rules.json\n"));
    private final Sql sql = server.newSchema();
    private final Sql plain = server.connect("other", "iceberg", sql.schema());

    @AfterAll
    void stop()
    {
        server.close();
    }

    @Test
    void testPlainIcebergReadsAndRewrites()
    {
        sql.execute("CREATE TABLE shared AS " + Chips.select(1, 3));
        assertThat(plain.onlyRow("SELECT id, rast.raster_format_version, rast.width, rast.band_count, rast.pixel_type, rast.srid, rast.upper_left_x FROM shared WHERE rast.min_lon <= 1.25 AND rast.max_lon >= 1.25"))
                .containsExactly(2L, 1, 32, 8, "uint16", 4326, 1.0);

        plain.execute("CREATE TABLE copied AS SELECT id, rast image FROM shared");
        plain.execute("ALTER TABLE copied ADD COLUMN image.added varchar");
        sql.execute("INSERT INTO copied SELECT id, rast FROM (%s)".formatted(Chips.select(4, 4)));
        assertThat(sql.column("SELECT %s FROM copied WHERE id > 2 ORDER BY id".formatted(sumOf("image", 6)))).containsExactly(sum(3, 6), sum(4, 6));
    }

    @Test
    void testNewerVersionIsRefused()
    {
        sql.execute("CREATE TABLE newer AS " + Chips.select(1, 1));
        rewriteField("newer", "raster_format_version", "2");
        for (String statement : List.of(
                "SELECT RS_Width(rast) FROM newer",
                "SELECT id FROM newer WHERE RS_Intersects(rast, %s)".formatted(Chips.centre(1)),
                "UPDATE newer SET name = 'other'",
                "ALTER TABLE newer EXECUTE optimize")) {
            sql.assertFails(statement, "NOT_SUPPORTED", "format version 2");
        }
        assertThat(sql.rows("SELECT id, name FROM newer")).containsExactly(row(1L, "chip 1"));
    }

    @Test
    void testDamageIsNotABadArgument()
    {
        sql.execute("CREATE TABLE damaged AS " + Chips.select(1, 1));
        rewriteField("damaged", "pixels_2", "NULL");
        sql.assertFails("SELECT try(%s) FROM damaged".formatted(sumOf("rast", 2)), "RASTER_BAD_DATA", "pixels_2");
        rewriteField("damaged", "width", "0");
        sql.assertFails("SELECT try(RS_Height(rast)) FROM damaged", "RASTER_BAD_DATA", "width");
    }

    @Test
    void testMaterializedView()
    {
        Sql filed = server.newSchema("filed");
        filed.execute("CREATE TABLE chips AS " + Chips.select(1, 2));
        filed.execute("CREATE MATERIALIZED VIEW late AS SELECT id, rast FROM chips WHERE id > 1");
        filed.execute("CREATE VIEW seen AS SELECT rast FROM late");
        filed.execute("REFRESH MATERIALIZED VIEW late");
        filed.execute("INSERT INTO chips " + Chips.select(3, 3));
        assertThat(filed.column("SELECT %s FROM seen".formatted(sumOf("rast", 2)))).containsExactly(sum(2, 2));
        filed.execute("REFRESH MATERIALIZED VIEW late");
        assertThat(filed.column("SELECT %s FROM late ORDER BY id".formatted(sumOf("rast", 2)))).containsExactly(sum(2, 2), sum(3, 2));
        assertThat(filed.rows("DESCRIBE late").get(1).get(1)).isEqualTo("raster");
    }

    @Test
    void testAccessControl()
    {
        sql.execute("CREATE TABLE guarded AS " + Chips.select(1, 3));
        String byPlace = "SELECT id FROM guarded WHERE RS_Intersects(rast, %s)";
        String sums = "SELECT %s FROM guarded ORDER BY id".formatted(sumOf("rast", 1));

        Sql denied = server.connect("denied", "raster", sql.schema());
        assertThat(denied.column("SELECT id FROM guarded")).hasSize(3);
        denied.assertFails(byPlace.formatted(Chips.centre(1)), "PERMISSION_DENIED", "rast");
        denied.assertFails("SELECT RS_Width(rast) FROM guarded", "PERMISSION_DENIED", "rast");

        Sql masked = server.connect("masked", "raster", sql.schema());
        assertThat(masked.column(sums)).containsExactly(sum(1, 1), null, null);
        assertThat(masked.column(byPlace.formatted(Chips.centre(1)))).containsExactly(1L);
        assertThat(masked.column(byPlace.formatted(Chips.centre(2)))).isEmpty();

        Sql filtered = server.connect("filtered", "raster", sql.schema());
        assertThat(filtered.column(sums)).containsExactly(sum(2, 1));
        assertThat(filtered.value("SELECT count(*) FROM guarded")).isEqualTo(1L);
        assertThat(filtered.column(byPlace.formatted(Chips.centre(3)))).isEmpty();
    }

    private void rewriteField(String table, String field, String value)
    {
        String type = (String) plain.rows("DESCRIBE " + table).getLast().get(1);
        // The outer fields are those that stand in no inner parentheses
        String outerFields = type.substring("row(".length(), type.length() - 1).replaceAll("\\([^()]*\\)", "").replaceAll("\\([^()]*\\)", "").replaceAll("\\([^()]*\\)", "");
        String values = Pattern.compile("\"(\\w+)\"").matcher(outerFields).results()
                .map(name -> name.group(1).equals(field) ? value : "rast." + name.group(1))
                .collect(joining(", "));
        plain.execute("UPDATE %s SET rast = ROW(%s)".formatted(table, values));
    }
}
