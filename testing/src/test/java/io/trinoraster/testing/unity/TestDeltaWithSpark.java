package io.trinoraster.testing.unity;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import io.trinoraster.local.client.Sql;
import io.trinoraster.local.server.ChildProcess;
import io.trinoraster.local.server.Scratch;
import io.trinoraster.prerequisites.Prerequisites;
import io.trinoraster.testing.Service;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestInstance.Lifecycle;
import org.junit.jupiter.api.function.ThrowingConsumer;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

import static io.trinoraster.local.client.Sql.row;
import static io.trinoraster.prerequisites.Prerequisites.projectRoot;
import static io.trinoraster.prerequisites.Prerequisites.sharedData;
import static io.trinoraster.testing.unity.UnityFixture.delta;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Locale.ENGLISH;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

/**
 * Spark runs once. It reads the golden tables' expected rows and the tables that the connector wrote, and writes tables with newer features.
 */
@TestInstance(Lifecycle.PER_CLASS)
final class TestDeltaWithSpark
{
    private static final String ALL_TYPES =
            """
            SELECT true a, TINYINT '-1' b, SMALLINT '2' c, 3 d, BIGINT '4' e, REAL '1.1' f, 2.2e0 g, DECIMAL '1.25' h, DECIMAL '123456789012.345' i,
                DECIMAL '-1234567890123456789012.5' j, 'zürich = 5%/x' k, DATE '1969-12-31' l, TIMESTAMP '2020-01-02 03:04:05.123456' m,
                TIMESTAMP '2020-01-02 03:04:05.123456 +01:00' n, X'00ff' o, ARRAY[1, NULL] p, MAP(ARRAY['k'], ARRAY[ARRAY[1.5]]) q,
                CAST(ROW(1, ROW('x')) AS ROW(one integer, two ROW(three varchar))) r, 0 s
            """;
    private static final String ALL_TYPES_TEXT = "[true, -1, 2, 3, 4, %s, %s, 1.25, 123456789012.345, -1234567890123456789012.5, zürich = 5%%/x, 1969-12-31, "
            .formatted(Double.toHexString(1.1f), Double.toHexString(2.2)) + "2020-01-02T03:04:05.123456, 2020-01-02T02:04:05.123456Z, 00ff, [1, null], [k=[1.5]], [1, [x]], 0]";

    private final List<String> statements = new ArrayList<>();
    private final List<DynamicTest> checks = new ArrayList<>();
    private final Scratch scratch = Scratch.create();

    private UnityFixture fixture;
    private Sql sql;

    @TestFactory
    List<DynamicTest> testAgainstSpark()
            throws IOException
    {
        Path archive = sharedData().resolve("delta/golden-tables.tar.gz");
        Prerequisites.java17();
        fixture = UnityFixture.shared();
        sql = fixture.newSchema();
        Path golden = scratch.folder("golden");
        ChildProcess.start(scratch.folder("tar"), ImmutableMap.of(), ImmutableList.of("tar", "-xzf", archive.toString(), "-C", golden.toString())).awaitSuccess();

        goldenTables(golden);
        writtenByConnector(golden);
        writtenBySpark();
        everyType();

        Files.write(scratch.path().resolve("statements"), statements);
        Service.SPARK_DELTA.start(scratch.path(), ImmutableMap.of(), ImmutableList.of("-Xmx1g", "-XX:TieredStopAtLevel=1", projectRoot().resolve("testing/services/spark-delta/io/trinoraster/services/DeltaJobs.java").toString())).awaitSuccess();
        return checks;
    }

    @AfterAll
    void cleanUp()
    {
        scratch.close();
    }

    private void goldenTables(Path golden)
            throws IOException
    {
        try (Stream<Path> listing = Files.list(golden)) {
            List<Path> tables = listing.sorted().toList();
            assertThat(tables).hasSize(22);
            for (Path table : tables) {
                String name = table.getFileName().toString().toLowerCase(ENGLISH);
                install(table, name);
                spark(name, "SELECT * FROM parquet.`%s`".formatted(table.resolve("expected")), expected -> {
                    // This one table was written in California, and its log does not say so
                    sql.execute("SET SESSION unity.delta_partition_time_zone = '%s'".formatted(name.equals("data-reader-partition-values") ? "America/Los_Angeles" : "UTC"));
                    assertThat(rows("SELECT * FROM \"%s\"".formatted(name))).containsExactlyInAnyOrderElementsOf(expected);
                });
            }
        }
        ManagedDeltaTables.copy(fixture.unity(), golden.resolve("time-travel-schema-changes-b/delta"), sql.schema(), "managed");
        spark("catalog-managed commits", "SELECT * FROM parquet.`%s`".formatted(golden.resolve("time-travel-schema-changes-b/expected")), expected -> {
            assertThat(rows("SELECT * FROM managed")).containsExactlyInAnyOrderElementsOf(expected);
            assertThat(sql.rows("SELECT count(*) FROM managed FOR VERSION AS OF 0")).containsExactly(row(10L));
        });
    }

    private void writtenByConnector(Path golden)
            throws IOException
    {
        String nulls = "[" + "null, ".repeat(18) + "1]";
        String byEach = Stream.of("abcdefghijklmn".split("")).map(Sql::literal).collect(joining(", ", "partitioning = ARRAY[", "]"));
        sql.execute("CREATE TABLE plain %s AS %s".formatted(delta(sql, "plain"), ALL_TYPES));
        sql.execute("CREATE TABLE partitioned %s AS %s".formatted(delta(sql, "partitioned", byEach), ALL_TYPES));
        for (String table : ImmutableList.of("plain", "partitioned")) {
            sql.execute("INSERT INTO %s (s) VALUES 1".formatted(table));
            spark("all types, " + table, "SELECT * FROM " + path(table), found -> assertThat(found).containsExactlyInAnyOrder(ALL_TYPES_TEXT, nulls).hasSameElementsAs(rows("SELECT * FROM " + table)));
        }
        spark("our statistics",
                "SELECT s FROM %s WHERE f > 1 AND j < 0 AND k > 'z' AND l < DATE '1970-01-01' AND m = TIMESTAMP_NTZ '2020-01-02 03:04:05.123456' AND n = TIMESTAMP '2020-01-02 02:04:05.123456'".formatted(path("plain")),
                found -> assertThat(found).containsExactly("[0]"));

        sql.execute("CREATE TABLE long_lived %s AS SELECT 'old' text".formatted(delta(sql, "long_lived")));
        sql.execute("CREATE OR REPLACE TABLE long_lived WITH (type = 'DELTA') AS SELECT 1 n");
        for (int version = 2; version <= 10; version++) {
            sql.execute("INSERT INTO long_lived VALUES " + version);
        }
        Files.delete(fixture.folder(sql, "long_lived").resolve("_delta_log/00000000000000000001.json"));
        spark("replaced, and our checkpoint", "SELECT count(*), sum(n) FROM " + path("long_lived"), found -> assertThat(found).containsExactly("[10, 55]"));

        for (String source : ImmutableList.of("table-with-columnmapping-mode-name", "data-reader-timestamp_ntz-id-mode")) {
            String table = source.replace('-', '_');
            install(golden.resolve(source), table);
            List<String> before = rows("SELECT * FROM " + table);
            sql.execute("INSERT INTO %1$s SELECT * FROM %1$s".formatted(table));
            spark("insert into " + source, "SELECT * FROM " + path(table), found -> assertThat(found).containsExactlyInAnyOrderElementsOf(Iterables.concat(before, before)));
        }
    }

    private void writtenBySpark()
    {
        create("vectors", "TBLPROPERTIES ('delta.enableDeletionVectors' = 'true') AS SELECT id, md5(string(id)) text FROM range(0, 5000, 1, 1)");
        spark("deletion vector over several splits", "DELETE FROM %s WHERE id %% 3 = 0".formatted(path("vectors")), _ -> {
            fixture.register(sql, "vectors");
            fixture.unity().grant(UnityServer.READER, "table/" + UnityFixture.fullName(sql, "vectors"), "SELECT");
            try (Sql guest = fixture.guest(sql)) {
                assertThat(guest.column("SELECT id FROM vectors ORDER BY id")).isEqualTo(LongStream.range(0, 5000).filter(id -> id % 3 != 0).boxed().toList());
                assertThat(guest.value("SELECT count(*) FROM vectors")).isEqualTo(3333L);
                assertThat(guest.column("SELECT id FROM vectors WHERE id BETWEEN 4001 AND 4003 ORDER BY id")).containsExactly(4001L, 4003L);
            }
        });

        create("structs",
                "TBLPROPERTIES ('delta.checkpoint.writeStatsAsJson' = 'false', 'delta.checkpoint.writeStatsAsStruct' = 'true', 'delta.checkpointInterval' = '1') "
                        + "AS SELECT id, timestamp_micros(id) time FROM range(0, 40, 1, 4)");
        spark("statistics that a checkpoint holds as structs", "INSERT INTO %s VALUES (NULL, NULL)".formatted(path("structs")), _ -> {
            fixture.register(sql, "structs");
            assertThat(fixture.folder(sql, "structs").resolve("_delta_log/00000000000000000001.checkpoint.parquet")).exists();
            assertThat(fixture.filesRead(sql, "SELECT count(*) FROM structs WHERE id = 15 AND time = TIMESTAMP '1970-01-01 00:00:00.000015 UTC'", 1)).isEqualTo(1);
            assertThat(fixture.filesRead(sql, "SELECT count(*) FROM structs WHERE time IS NULL", 1)).isEqualTo(1);
        });

        create("voids", "TBLPROPERTIES ('delta.checkpointInterval' = '1') AS SELECT 1 id, NULL nothing, named_struct('a', 2, 'b', NULL) pair");
        spark("void columns, in commits and in a checkpoint", "INSERT INTO %s (id) VALUES (2)".formatted(path("voids")), _ -> {
            fixture.register(sql, "voids");
            assertThat(fixture.folder(sql, "voids").resolve("_delta_log/00000000000000000001.checkpoint.parquet")).exists();
            assertThat(rows("SELECT * FROM voids FOR VERSION AS OF 0")).containsExactly("[1, null, [2, null]]");
            assertThat(rows("SELECT * FROM voids WHERE nothing IS NULL")).containsExactlyInAnyOrder("[1, null, [2, null]]", "[2, null, null]");
            assertThat(fixture.folder(sql, "voids").resolve("_delta_log/00000000000000000001.crc").toFile().delete()).isTrue();
            assertThat(sql.value("SELECT count(*) FROM voids")).isEqualTo(2L);
        });

        create("evolved",
                "TBLPROPERTIES ('delta.enableTypeWidening' = 'true', 'delta.feature.timestampNtz' = 'supported', 'delta.columnMapping.mode' = 'name') "
                        + "AS SELECT 1 a, 2 b, DATE '2020-01-02' c, 1.5 d, 1.1f e, "
                        + "named_struct('x', array(3), 'y', map('k', 4)) f, parse_json('{\"k\": [1]}') v UNION ALL SELECT NULL, NULL, NULL, NULL, NULL, NULL, NULL");
        statements.add("ALTER TABLE %s ALTER COLUMN a TYPE double, b TYPE decimal(22, 2), c TYPE timestamp_ntz, d TYPE decimal(25, 3), e TYPE double, f.x.element TYPE double, f.y.value TYPE decimal(12, 1)".formatted(path("evolved")));
        spark("widened and renamed columns, and variant", "ALTER TABLE %s RENAME COLUMN f.x TO renamed".formatted(path("evolved")), _ -> {
            fixture.register(sql, "evolved");
            assertThat(rows("SELECT a, b, c, d, e, f.renamed, f.y, json_format(CAST(v AS json)) FROM evolved")).containsExactlyInAnyOrder(
                    "[0x1.0p0, 2.00, 2020-01-02T00:00, 1.500, %s, [0x1.8p1], [k=4.0], {\"k\":[1]}]".formatted(Double.toHexString(1.1f)),
                    "[" + "null, ".repeat(7) + "null]");
            assertThat(sql.value("SELECT count(*) FROM evolved WHERE e > 1.1e0 AND b = 2 AND d = 1.5")).isEqualTo(1L);
        });
    }

    private void everyType()
    {
        RandomColumns columns = new RandomColumns(12);
        String plain = "TBLPROPERTIES ('delta.enableVariantShredding' = 'false')";
        String shredded = "TBLPROPERTIES ('delta.enableVariantShredding' = 'true')";
        sameAsSpark("types", plain, columns.everyType());
        sameAsSpark("variants", plain, columns.variants());
        sameAsSpark("shredded", shredded, columns.objects());
        statements.add("SET spark.sql.variant.inferShreddingSchema = false");
        statements.add("SET spark.sql.variant.forceShreddingSchemaForTest = key bigint, list array<bigint>, sub struct<a: boolean>");
        sameAsSpark("shredded_as_told", shredded, columns.variant());

        String fields = "a tinyint, b smallint, c int, d float, e double, f decimal(7, 2), g decimal(30, 2), h string, i binary, j date, k timestamp, l timestamp_ntz";
        String values = "1Y, 2S, 3, 1.5F, 2.5D, 1.25, 12345678901234567890123.25, 'ü', X'00ff', DATE '1969-12-31', TIMESTAMP '2020-01-02 03:04:05.123456', TIMESTAMP_NTZ '2020-01-02 03:04:05.123456'";
        statements.add("SET spark.sql.variant.forceShreddingSchemaForTest = " + fields);
        create("scalars", shredded + " AS SELECT to_variant_object(CAST(struct(%s) AS struct<%s>)) v".formatted(values, fields));
        spark("shredded values of each type", "SELECT s.* FROM (SELECT CAST(v AS struct<%s>) s FROM %s)".formatted(fields, path("scalars")), expected -> {
            fixture.register(sql, "scalars");
            String row = "row(%s)".formatted(fields.replace("float", "real").replace("string", "varchar").replace("binary", "varbinary")
                    .replace("timestamp,", "timestamp(6) with time zone,").replace("timestamp_ntz", "timestamp(6)"));
            assertThat(rows("SELECT CAST(v AS %s).* FROM scalars".formatted(row))).isEqualTo(expected);
        });
    }

    // More rows than a row group holds
    private void sameAsSpark(String table, String properties, String columns)
    {
        create(table, "%s AS SELECT id, %s FROM range(0, 1100, 1, 1)".formatted(properties, columns));
        spark("nested and with NULLs: " + table, "SELECT *, c0 IS NULL, to_json(c0) FROM " + path(table), expected -> {
            fixture.register(sql, table);
            Path file = fixture.folder(sql, table).resolve(fixture.files(sql, table).getLast());
            assertThat(Files.readString(file, ISO_8859_1).contains("typed_value")).as("is shredded").isEqualTo(table.startsWith("shredded"));
            assertThat(expected).hasSize(1100);
            List<String> found = rows("SELECT *, c0 IS NULL, json_format(CAST(c0 AS json)) FROM %s ORDER BY id".formatted(table));
            assertThat(found).hasSameSizeAs(expected);
            for (int id = 0; id < found.size(); id++) {
                assertThat(found.get(id)).isEqualTo(expected.get(id));
            }
        });
    }

    private void create(String table, String definition)
    {
        statements.add("CREATE TABLE %s USING DELTA %s".formatted(path(table), definition));
    }

    private void spark(String name, String statement, ThrowingConsumer<List<String>> check)
    {
        Path rows = scratch.path().resolve("rows-" + statements.size());
        statements.add(statement);
        checks.add(dynamicTest(name, () -> check.accept(Files.readAllLines(rows))));
    }

    private void install(Path goldenTable, String name)
            throws IOException
    {
        Path source = goldenTable.resolve("delta");
        try (Stream<Path> files = Files.walk(source)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                fixture.unity().s3().put(UnityServer.BUCKET, "external/%s/%s/%s".formatted(sql.schema(), name, source.relativize(file)), Files.readAllBytes(file));
            }
        }
        fixture.register(sql, name);
    }

    private String path(String table)
    {
        return "delta.`%s`".formatted(fixture.folder(sql, table));
    }

    private List<String> rows(String query)
    {
        return CanonicalText.rows(sql, query);
    }
}
