package io.trinoraster.testing.tables;

import io.trinoraster.local.client.Sql;
import io.trinoraster.local.server.LocalServer;
import io.trinoraster.local.server.Scratch;
import io.trinoraster.prerequisites.Prerequisites;
import io.trinoraster.testing.TestServer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static io.trinoraster.local.client.Sql.row;
import static io.trinoraster.testing.tables.Chips.sum;
import static io.trinoraster.testing.tables.Chips.sumOf;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

/**
 * A server that also has Trino's own Iceberg plugin on the same warehouse, and other catalogs and access rules that the shared server lacks.
 */
@TestInstance(PER_CLASS)
final class TestBesideTrinoIceberg
{
    private static final String RULES =
            """
            {"functions": [{"privileges": ["EXECUTE"]}], "procedures": [{"privileges": ["EXECUTE"]}], "tables": [
              {"user": "denied", "privileges": ["SELECT"], "columns": [{"name": "rast", "allow": false}]},
              {"user": "masked", "privileges": ["SELECT"], "columns": [{"name": "rast", "mask": "IF(id = 1, rast)"}]},
              {"user": "filtered", "privileges": ["SELECT"], "filter": "RS_Intersects(rast, %s)"},
              {"user": "reader", "privileges": ["SELECT"]},
              {"user": "cleaner", "privileges": ["SELECT", "INSERT", "DELETE"], "filter": "RS_Intersects(rast, %1$s)"},
              {"privileges": ["SELECT", "INSERT", "DELETE", "UPDATE", "OWNERSHIP", "GRANT_SELECT"]}]}
            """.formatted(Chips.centre(2));

    private static final Path FIXTURES = Prerequisites.projectRoot().resolve("testing/src/test/resources/fixtures");

    private final Scratch scratch = Scratch.create();
    private final Path filedRoot = scratch.path();
    private final TestServer server = TestServer.start(setup -> setup
            .plugin("iceberg", TestServer.trinoIcebergPlugin())
            .catalogLikeRaster("iceberg", Map.of("connector.name", "iceberg"))
            .catalog("filed", Map.of(
                    "connector.name", "raster",
                    "iceberg.catalog.type", "TESTING_FILE_METASTORE",
                    "iceberg.register-table-procedure.enabled", "true",
                    "hive.metastore.catalog.dir", "local:///metastore",
                    "fs.local.enabled", "true",
                    "local.location", filedRoot.toString()))
            .catalog("plain_filed", Map.of(
                    "connector.name", "iceberg",
                    "iceberg.catalog.type", "TESTING_FILE_METASTORE",
                    "iceberg.register-table-procedure.enabled", "true",
                    "hive.metastore.catalog.dir", "local:///metastore",
                    "fs.local.enabled", "true",
                    "local.location", scratch.folder("untouched").toString()))
            .etcFile("rules.json", RULES)
            .etcFile("access-control.properties", "access-control.name=file\nsecurity.config-file=etc/rules.json\n"));
    private final Sql sql = server.newSchema();
    private final Sql plain = server.connect("other", "iceberg", sql.schema());

    @AfterAll
    void stop()
    {
        server.close();
        scratch.close();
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

        for (String rewrite : List.of("UPDATE copied SET id = id + 1", "ALTER TABLE copied EXECUTE optimize", "ALTER TABLE copied EXECUTE create_spatial_index('image')")) {
            sql.assertFails(rewrite, "NOT_SUPPORTED", "would lose image.added");
        }
        assertThat(sql.update("DELETE FROM copied WHERE id % 2 = 0")).isEqualTo(2);
    }

    @Test
    void testGeometriesOfPlainIceberg()
    {
        plain.execute("CREATE TABLE stops WITH (format_version = 3) AS SELECT ST_Point(8, 47) place");
        sql.execute("INSERT INTO stops VALUES ST_Point(8.5, 47.5)");
        assertThat(sql.value("SELECT count(*) FROM stops WHERE ST_Within(place, ST_GeomFromText('POLYGON ((7 46, 9 46, 9 48, 7 48, 7 46))'))")).isEqualTo(2L);
        assertThat(plain.rows("SELECT lower_bounds, readable_metrics FROM \"stops$files\"")).hasSize(2);
    }

    @Test
    void testIndexFindsKeyByName()
    {
        sql.execute("CREATE TABLE usual AS " + Chips.select(1, 3));
        String type = rasterStructType("usual");
        String firstField = type.substring("row(".length(), type.indexOf(", "));
        String otherFields = type.substring(type.indexOf(", ") + 2, type.length() - 1);
        plain.execute("CREATE TABLE shifted AS SELECT id, CAST(ROW(%s, rast.raster_format_version) AS row(%s, %s)) rast FROM usual"
                .formatted(fieldNames(type).skip(1).map(name -> "rast." + name).collect(joining(", ")), otherFields, firstField));
        plain.execute("CREATE TABLE shifted_parts WITH (partitioning = ARRAY['bucket(\"rast.band_count\", 2)']) AS SELECT * FROM shifted");
        assertThat(sql.update("INSERT INTO shifted_parts SELECT * FROM shifted")).isEqualTo(3);
        sql.execute("SET SESSION task_min_writer_count = 2");
        sql.execute("SET SESSION task_max_writer_count = 2");
        sql.execute("ALTER TABLE shifted EXECUTE create_spatial_index(column_name => 'rast')");
        assertThat(sql.column("SELECT %s FROM shifted ORDER BY id".formatted(sumOf("rast", 2)))).containsExactly(sum(1, 2), sum(2, 2), sum(3, 2));

        plain.execute("ALTER TABLE shifted DROP COLUMN rast.hilbert_key");
        sql.assertFails("ALTER TABLE shifted EXECUTE create_spatial_index(column_name => 'rast')", "RASTER_BAD_DATA", "hilbert_key");
    }

    @Test
    void testNewerVersionIsRefused()
    {
        sql.execute("CREATE TABLE newer AS " + Chips.select(1, 1));
        rewriteField("newer", "raster_format_version", "3");
        for (String statement : List.of(
                "SELECT RS_Width(rast) FROM newer",
                "SELECT id FROM newer WHERE RS_Intersects(rast, %s)".formatted(Chips.centre(1)),
                "UPDATE newer SET name = 'other'",
                "ALTER TABLE newer EXECUTE create_spatial_index('rast')",
                "ALTER TABLE newer EXECUTE optimize")) {
            sql.assertFails(statement, "NOT_SUPPORTED", "format version 3");
        }
        assertThat(sql.rows("SELECT id, name FROM newer")).containsExactly(row(1L, "chip 1"));

        plain.execute("CREATE TABLE newer_pair AS SELECT n, rast FROM newer, UNNEST(ARRAY[1, 2]) numbers(n)");
        sql.execute("ALTER TABLE newer_pair SET PROPERTIES row_change_mode = 'copy-on-write'");
        sql.assertFails("DELETE FROM newer_pair WHERE n = 1", "NOT_SUPPORTED", "format version 3");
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
    void testPythonReadsStoredRows()
            throws IOException, SQLException
    {
        Path folder = server.newFolder();
        PythonReader.writeFiles(folder);
        sql.execute("CREATE TABLE for_python AS SELECT path, rast FROM TABLE(system.read_rasters(location => '%s', tile_size => 256))".formatted(folder));
        assertThat(PythonReader.check("files", plain, "SELECT path, rast FROM for_python", folder)).containsExactly("13 [0, 1, 2, 3, 4]");
    }

    @Test
    void testPythonReadsTablesOfEarlierBuilds()
            throws IOException, SQLException
    {
        copyFixtures(scratch.folder("untouched"));
        Sql filed = server.newSchema("plain_filed");
        filed.execute("CALL system.register_table(CURRENT_SCHEMA, 'v2', 'local:///v2')");
        assertThat(PythonReader.check("fixtures", filed, "SELECT name, rast FROM v2", server.newFolder())).containsExactly(
                "Band 1 is out-db: its 70 x 3 pixels start at column 0, row 0 of file:///data/scene.tif (band 1, overview 0). Read that file, or store the raster with RS_AsInDB",
                "Format version 3 needs a newer trino_raster.py");
    }

    private static void copyFixtures(Path folder)
            throws IOException
    {
        try (Stream<Path> files = Files.walk(FIXTURES)) {
            for (Path file : files.skip(1).toList()) {
                Files.copy(file, folder.resolve(FIXTURES.relativize(file)));
            }
        }
    }

    @Test
    void testTablesOfEarlierBuilds()
            throws IOException
    {
        copyFixtures(filedRoot);
        Sql filed = server.newSchema("filed");
        List<Double> pixels = IntStream.range(0, 210).mapToObj(index -> (double) (index * index % 101)).toList();
        for (String table : List.of("v2", "v3")) {
            filed.execute("CALL system.register_table(CURRENT_SCHEMA, '%1$s', 'local:///%1$s')".formatted(table));
            assertThat(filed.onlyRow("SELECT count(*), count(rast), count_if(name = 'deleted') FROM " + table)).containsExactly(15L, 14L, 0L);
            assertThat(filed.rows("SELECT DISTINCT RS_Width(rast), RS_Height(rast), RS_UpperLeftX(rast), RS_ScaleY(rast), RS_SRID(rast) FROM %s WHERE RS_Intersects(rast, ST_Point(15.001, 36.1446))".formatted(table)))
                    .containsExactly(row(70, 3, 500000.0, -10.0, 32633));
            assertThat(filed.column("SELECT RS_BandAsArray(rast, 1) FROM %s WHERE regexp_like(name, '[0-9]')".formatted(table))).hasSize(8).containsOnly(pixels);
            assertThat(filed.column("SELECT RS_Count(rast) FROM %s WHERE name IN ('masked', 'nodata') ORDER BY name".formatted(table)))
                    .containsExactly(pixels.stream().filter(value -> value >= 50).count(), pixels.stream().filter(value -> value != 0).count());
            assertThat(filed.onlyRow("SELECT %s, %s FROM %s WHERE name = 'bands'".formatted(sumOf("rast", 16), sumOf("rast", 18), table))).containsExactly(16.0 * 210, 18.0 * 210);
            assertThat(filed.column("SELECT RS_BandAsArray(rast, 1) FROM %s WHERE name IN ('classes', 'smooth') ORDER BY name".formatted(table))).containsExactly(
                    IntStream.range(0, 210).mapToObj(index -> (double) (index % 70 / 20)).toList(),
                    IntStream.range(0, 210).mapToObj(index -> (double) (index % 70 + 1000 * (index / 70))).toList());
            assertThat(filed.column("SELECT RS_BandPath(rast) FROM %s WHERE name = 'reference'".formatted(table))).containsExactly("file:///data/scene.tif");
            assertAcceptsChanges(filed, table);
        }
    }

    private void assertAcceptsChanges(Sql filed, String table)
            throws IOException
    {
        Path folder = server.newFolder();
        // Samples 0 to 3 with a scale of 0.5, which only the format's second version can store or refer to
        Files.writeString(folder.resolve("scaled.asc"), "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n0 1\n2 3\n");
        Files.writeString(folder.resolve("scaled.asc.aux.xml"), "<PAMDataset><PAMRasterBand band='1'><Scale>0.5</Scale></PAMRasterBand></PAMDataset>");
        String reference = "RS_FromPath('%s')".formatted(LocalServer.location(folder.resolve("scaled.asc")));
        String old = "SELECT name, RS_BandAsArray(rast, 1) FROM %s WHERE name NOT IN ('reference', 'null', 'new') ORDER BY name".formatted(table);
        List<List<Object>> before = filed.rows(old);

        // Each table meets another kind of write first
        List<String> writes = List.of(
                "INSERT INTO %s VALUES ('new', %s), ('new', RS_AsInDB(%2$s))".formatted(table, reference),
                "UPDATE %s SET rast = IF(name = 'null', %s, rast) WHERE name IN ('null', 'reference', 'masked')".formatted(table, reference));
        (table.equals("v2") ? writes : writes.reversed()).forEach(filed::execute);
        filed.execute("ALTER TABLE %s EXECUTE optimize".formatted(table));
        filed.execute("ALTER TABLE %s EXECUTE create_spatial_index(column_name => 'rast')".formatted(table));

        assertThat(filed.rows(old)).isEqualTo(before);
        assertThat(filed.column("SELECT RS_BandAsArray(rast, 1) FROM %s WHERE name IN ('new', 'null')".formatted(table))).hasSize(3).containsOnly(List.of(0.0, 0.5, 1.0, 1.5));
        assertThat(filed.column("SELECT RS_BandPath(rast) FROM %s WHERE name = 'reference'".formatted(table))).containsExactly("file:///data/scene.tif");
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

    @Test
    void testAccessControlOfChanges()
    {
        sql.execute("CREATE TABLE changing WITH (row_change_mode = 'copy-on-write') AS " + Chips.select(1, 1));
        sql.execute("INSERT INTO changing " + Chips.select(2, 4));
        List<Object> snapshots = sql.column("SELECT snapshot_id FROM \"changing$snapshots\" ORDER BY committed_at");
        String changes = "SELECT count(rast) FROM TABLE(system.table_changes(current_schema, 'changing', %s, %s))".formatted(snapshots.getFirst(), snapshots.getLast());
        String index = "ALTER TABLE changing EXECUTE create_spatial_index(column_name => 'rast')";

        Sql reader = server.connect("reader", "raster", sql.schema());
        assertThat(reader.value(changes)).isEqualTo(3L);
        reader.assertFails(index, "PERMISSION_DENIED", "changing");
        server.connect("denied", "raster", sql.schema()).assertFails(changes, "PERMISSION_DENIED", "rast");
        server.connect("masked", "raster", sql.schema()).assertFails(changes, "NOT_SUPPORTED", "masking");

        Sql cleaner = server.connect("cleaner", "raster", sql.schema());
        cleaner.assertFails(changes, "NOT_SUPPORTED", "filtering");
        cleaner.assertFails(index, "NOT_SUPPORTED", "row filter");
        // The rewritten file keeps the rows that this user cannot see
        assertThat(cleaner.update("DELETE FROM changing")).isEqualTo(1);
        assertThat(sql.column("SELECT id FROM changing")).containsExactlyInAnyOrder(1L, 3L, 4L);
    }

    private void rewriteField(String table, String field, String value)
    {
        String values = fieldNames(rasterStructType(table))
                .map(name -> name.equals(field) ? value : "rast." + name)
                .collect(joining(", "));
        plain.execute("UPDATE %s SET rast = ROW(%s)".formatted(table, values));
    }

    private String rasterStructType(String table)
    {
        return (String) plain.rows("DESCRIBE " + table).getLast().get(1);
    }

    private static Stream<String> fieldNames(String type)
    {
        // The outer fields are those that stand in no inner parentheses
        String outerFields = type.substring("row(".length(), type.length() - 1).replaceAll("\\([^()]*\\)", "").replaceAll("\\([^()]*\\)", "").replaceAll("\\([^()]*\\)", "");
        return Pattern.compile("\"(\\w+)\"").matcher(outerFields).results().map(name -> name.group(1));
    }
}
