package io.trinoraster.testing.unity;

import com.fasterxml.jackson.databind.JsonNode;
import io.trinoraster.local.client.Sql;
import io.trinoraster.testing.RecordingProxy;
import io.trinoraster.testing.RecordingProxy.Fault;
import org.junit.jupiter.api.Test;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;

import static io.trinoraster.local.client.Sql.row;
import static io.trinoraster.testing.Waiting.await;
import static io.trinoraster.testing.unity.UnityFixture.delta;
import static io.trinoraster.testing.unity.UnityFixture.fullName;
import static io.trinoraster.testing.unity.UnityFixture.location;
import static org.assertj.core.api.Assertions.assertThat;

final class TestDeltaWrites
{
    // Fails after the first rows have reached the writer
    static final String FAILING_ROWS = "SELECT 100 / (30000 - n) n FROM TABLE(sequence(1, 30000)) numbers (n)";
    private static final String REPLACE_COLUMNS = "CREATE OR REPLACE TABLE t WITH (type = 'DELTA') AS SELECT 1.5e0 x";

    private final UnityFixture fixture = UnityFixture.shared();
    private final Sql sql = fixture.newSchema();

    @Test
    void testCreateInsertReplaceDrop()
    {
        sql.execute("CREATE TABLE t (id integer NOT NULL COMMENT 'the key', name varchar(5), part date) COMMENT 'first' " + delta(sql, "t", "partitioning = ARRAY['part']"));
        assertThat(sql.update("INSERT INTO t VALUES (1, 'a', DATE '2020-01-01'), (2, NULL, NULL)")).isEqualTo(2);
        sql.execute("INSERT INTO t (id) VALUES 3");
        sql.assertFails("INSERT INTO t (name) VALUES 'x'", "CONSTRAINT_VIOLATION", "id");
        assertThat(sql.rows("SELECT id, name, CAST(part AS varchar) FROM t ORDER BY id")).containsExactly(row(1, "a", "2020-01-01"), row(2, null, null), row(3, null, null));
        assertThat((String) sql.value("SHOW CREATE TABLE t"))
                .contains("id integer NOT NULL COMMENT 'the key'", "COMMENT 'first'", "type = 'DELTA'", "partitioning = ARRAY['part']", location(sql, "t"));

        String id = entry("t").path("table_id").asText();
        sql.execute("CREATE OR REPLACE TABLE t WITH (type = 'DELTA') AS SELECT 1.5e0 x, ARRAY[BIGINT '1'] y");
        assertThat(sql.rows("SELECT * FROM t")).containsExactly(row(1.5, row(1L)));
        assertThat(sql.column("SELECT id FROM t FOR VERSION AS OF 1")).containsExactlyInAnyOrder(1, 2);
        assertThat(entry("t").path("table_id").asText()).isEqualTo(id);
        assertThat(entry("t").findValuesAsText("type_text")).containsExactly("double", "array<bigint>");

        sql.execute("DROP TABLE t");
        assertThat(sql.rows("SHOW TABLES")).isEmpty();
        sql.assertFails("CREATE TABLE t %s AS SELECT 7 n".formatted(delta(sql, "t")), "INVALID_TABLE_PROPERTY", "is not empty");
        sql.execute("CREATE OR REPLACE TABLE t %s AS SELECT 7 n".formatted(delta(sql, "t")));
        assertThat(sql.rows("SELECT * FROM t")).containsExactly(row(7));
    }

    @Test
    void testFailedWriteLeavesOldTableOrNone()
    {
        sql.assertFails("CREATE TABLE t %s AS %s".formatted(delta(sql, "t"), FAILING_ROWS), "DIVISION_BY_ZERO");
        assertThat(sql.rows("SHOW TABLES")).isEmpty();

        sql.execute("CREATE TABLE t %s AS SELECT BIGINT '1' n".formatted(delta(sql, "t")));
        List<String> files = fixture.files(sql, "t");
        assertThat(files).hasSize(2);
        sql.assertFails("CREATE OR REPLACE TABLE t %s AS %s".formatted(delta(sql, "t"), FAILING_ROWS), "DIVISION_BY_ZERO");
        sql.assertFails("INSERT INTO t " + FAILING_ROWS, "DIVISION_BY_ZERO");
        assertThat(sql.rows("SELECT * FROM t")).containsExactly(row(1L));
        assertThat(fixture.files(sql, "t")).isEqualTo(files);
    }

    @Test
    void testEntryThatTheCatalogRefusesLeavesNoLog()
    {
        sql.assertFails("CREATE TABLE \"t!\" %s AS SELECT 1 n".formatted(delta(sql, "t")), "UNITY_CATALOG_ERROR", "Name cannot contain");
        assertThat(fixture.files(sql, "t")).noneMatch(file -> file.startsWith("_delta_log"));
        await("the rollback has deleted the data file", () -> fixture.files(sql, "t").isEmpty());
        sql.execute("CREATE TABLE t %s AS SELECT 2 n".formatted(delta(sql, "t")));
        assertThat(sql.rows("SELECT * FROM t")).containsExactly(row(2));
    }

    @Test
    void testOtherFilesAreSafe()
    {
        sql.execute("CREATE TABLE t %s AS SELECT 1 n".formatted(delta(sql, "t")));
        sql.assertFails("CREATE OR REPLACE TABLE other %s AS SELECT 2 n".formatted(delta(sql, "t")), "PERMISSION_DENIED", "no other table");
        sql.assertFails("CREATE OR REPLACE TABLE t %s AS SELECT 2 n".formatted(delta(sql, "elsewhere")), "INVALID_TABLE_PROPERTY", "drop it");
        sql.assertFails("CREATE OR REPLACE TABLE t AS SELECT 2 n", "NOT_SUPPORTED", "type = 'DELTA'");
        assertThat(sql.rows("SELECT * FROM t")).containsExactly(row(1));

        fixture.unity().s3().put(UnityServer.BUCKET, "external/%s/papers/thesis.txt".formatted(sql.schema()), new byte[1]);
        sql.assertFails("CREATE OR REPLACE TABLE papers %s AS SELECT 2 n".formatted(delta(sql, "papers")), "INVALID_TABLE_PROPERTY", "is not empty");
    }

    @Test
    void testRacingInsertsAndCheckpoint()
            throws Exception
    {
        sql.execute("CREATE TABLE t (n integer) " + delta(sql, "t"));
        try (ExecutorService writers = Executors.newFixedThreadPool(3)) {
            List<Callable<Long>> inserts = IntStream.rangeClosed(1, 12).<Callable<Long>>mapToObj(n -> () -> {
                try (Sql writer = fixture.trino().connect("test", "unity", sql.schema())) {
                    return writer.update("INSERT INTO t VALUES " + n);
                }
            }).toList();
            for (Future<Long> insert : writers.invokeAll(inserts)) {
                assertThat(insert.get()).isEqualTo(1);
            }
        }
        // Without its first commits, the table can only be read through the checkpoint
        for (int version = 0; version < 10; version++) {
            Files.delete(fixture.folder(sql, "t").resolve("_delta_log/%020d.json".formatted(version)));
        }
        assertThat(sql.column("SELECT n FROM t")).containsExactlyInAnyOrderElementsOf(IntStream.rangeClosed(1, 12).boxed().toList());
    }

    @Test
    void testCommitWhoseAnswerIsLost()
    {
        sql.execute("CREATE TABLE t (n integer) " + delta(sql, "t"));
        AtomicBoolean first = new AtomicBoolean(true);
        RecordingProxy storage = fixture.unity().s3().proxy();
        storage.injectFaults(request -> isCommit(request) && first.getAndSet(false) ? Fault.ANSWER_LOST : Fault.NONE);
        try {
            sql.execute("CREATE OR REPLACE TABLE t WITH (type = 'DELTA') AS SELECT 1 n");
        }
        finally {
            storage.reset();
        }
        assertThat(first).isFalse();
        assertThat(sql.rows("SELECT * FROM t")).containsExactly(row(1));
    }

    @Test
    void testColumnsThatTheCatalogRefusesLeaveOldTable()
    {
        sql.execute("CREATE TABLE t %s AS SELECT 1 n".formatted(delta(sql, "t")));
        RecordingProxy catalog = fixture.unity().proxy();
        catalog.injectFaults(request -> isColumnUpdate(request) ? Fault.UNAVAILABLE : Fault.NONE);
        try (Sql guest = writingGuest()) {
            guest.assertFails(REPLACE_COLUMNS, "UNITY_CATALOG_ERROR", "503");
            assertOldTable();
            guest.execute("CREATE OR REPLACE TABLE t WITH (type = 'DELTA') AS SELECT 2 n");
            assertThat(sql.rows("SELECT * FROM t")).containsExactly(row(2));
        }
        finally {
            catalog.reset();
        }
    }

    @Test
    void testCatalogTakesEveryReplacement()
            throws IOException
    {
        sql.execute("CREATE TABLE t %s AS SELECT 1 n".formatted(delta(sql, "t")));
        fixture.editFirstCommit(sql, "t", commit -> commit
                .replace("\"minReaderVersion\":1,\"minWriterVersion\":2", "\"minReaderVersion\":2,\"minWriterVersion\":5")
                .replace("\"configuration\":{", "\"configuration\":{\"delta.columnMapping.mode\":\"name\",\"delta.columnMapping.maxColumnId\":\"1\"")
                .replace("metadata\\\":{}", "metadata\\\":{\\\"delta.columnMapping.id\\\":1,\\\"delta.columnMapping.physicalName\\\":\\\"n\\\"}"));
        sql.execute(
                """
                CREATE OR REPLACE TABLE t (
                    a boolean NOT NULL COMMENT 'first', b tinyint, c smallint, d real, e decimal(30, 2), f varbinary, g timestamp(6), h timestamp(6) with time zone,
                    i map(varchar, array(row(x date))), part date)
                COMMENT 'all' WITH (type = 'DELTA', partitioning = ARRAY['part'])
                """);
        assertThat(entry("t").findValuesAsText("type_text")).hasSize(10).contains("decimal(30,2)", "timestamp_ntz");
        sql.execute(REPLACE_COLUMNS);
        assertThat(entry("t").findValuesAsText("type_text")).containsExactly("double");
        assertThat(sql.rows("SELECT * FROM t")).containsExactly(row(1.5));
    }

    @Test
    void testFailedCommitRestoresListedColumns()
    {
        sql.execute("CREATE TABLE t %s AS SELECT 1 n".formatted(delta(sql, "t")));
        RecordingProxy storage = fixture.unity().s3().proxy();
        RecordingProxy catalog = fixture.unity().proxy();
        storage.injectFaults(request -> isCommit(request) ? Fault.UNAVAILABLE : Fault.NONE);
        try (Sql guest = writingGuest()) {
            guest.assertFails(REPLACE_COLUMNS, "DELTA_WRITE_ERROR", "was not confirmed");
            assertOldTable();

            AtomicBoolean updated = new AtomicBoolean();
            catalog.injectFaults(request -> isColumnUpdate(request) && updated.getAndSet(true) ? Fault.UNAVAILABLE : Fault.NONE);
            guest.assertFails(REPLACE_COLUMNS, "DELTA_WRITE_ERROR", "may list other columns");
            assertThat(sql.rows("SELECT * FROM t")).containsExactly(row(1));
        }
        finally {
            storage.reset();
            catalog.reset();
        }
    }

    @Test
    void testReplacementThatLosesRaceLeavesNoTrace()
    {
        sql.execute("CREATE TABLE t (n integer) " + delta(sql, "t"));
        RecordingProxy catalog = fixture.unity().proxy();
        AtomicBoolean first = new AtomicBoolean(true);
        catalog.injectFaults(request -> {
            if (isColumnUpdate(request) && first.getAndSet(false)) {
                sql.execute("INSERT INTO t VALUES 1");
            }
            return Fault.NONE;
        });
        try (Sql guest = writingGuest()) {
            guest.assertFails(REPLACE_COLUMNS, "TRANSACTION_CONFLICT");
        }
        finally {
            catalog.reset();
        }
        assertOldTable();
    }

    @Test
    void testRefusedDefinitions()
    {
        String create = "CREATE TABLE t %s AS SELECT ".formatted(delta(sql, "t"));
        sql.assertFails(create + "ST_Point(1, 2) g", "NOT_SUPPORTED", "ST_AsBinary");
        sql.assertFails(create + "ARRAY[ST_Point(1, 2)] g", "NOT_SUPPORTED", "ST_AsBinary");
        sql.assertFails(create + "CAST(NULL AS raster) r", "NOT_SUPPORTED", "RS_AsGeoTiff");
        sql.assertFails("CREATE TABLE t (r raster) " + delta(sql, "t"), "NOT_SUPPORTED", "RS_AsGeoTiff");
        sql.assertFails(create + "TIME '01:02:03' t", "NOT_SUPPORTED", "time(0)");
        sql.assertFails(create + "1 \"a b\"", "NOT_SUPPORTED", "a b");
        sql.assertFails("CREATE TABLE t (n integer) WITH (type = 'DELTA')", "INVALID_TABLE_PROPERTY", "needs a location");
        sql.assertFails("CREATE TABLE t (n integer) " + delta(sql, "../t"), "INVALID_TABLE_PROPERTY", "must be a folder");
        sql.assertFails("CREATE TABLE t (n integer) " + delta(sql, "t", "sorted_by = ARRAY['n']"), "INVALID_TABLE_PROPERTY", "sorted_by");
        sql.assertFails("CREATE TABLE t (n integer, d date) " + delta(sql, "t", "partitioning = ARRAY['day(d)']"), "INVALID_TABLE_PROPERTY", "day(d)");
        assertThat(sql.rows("SHOW TABLES")).isEmpty();
    }

    @Test
    void testPartitionLimits()
    {
        sql.execute("CREATE TABLE t (n bigint, part varchar) " + delta(sql, "t", "partitioning = ARRAY['part']"));
        sql.assertFails("INSERT INTO t VALUES (1, '')", "NOT_SUPPORTED", "empty string");
        sql.execute("SET SESSION task_max_writer_count = 1");
        sql.execute("SET SESSION task_min_writer_count = 1");
        String insert = "INSERT INTO t SELECT n, CAST(n AS varchar) FROM UNNEST(sequence(1, %s)) numbers (n)";
        sql.assertFails(insert.formatted(101), "DELTA_TOO_MANY_PARTITIONS", "100");
        assertThat(sql.update(insert.formatted(100))).isEqualTo(100);
    }

    @Test
    void testReadOnlyTables()
            throws IOException
    {
        sql.execute("CREATE TABLE t %s AS SELECT 1 n".formatted(delta(sql, "t")));
        sql.assertFails("DELETE FROM t WHERE n = 1", "NOT_SUPPORTED", "in Delta tables");
        sql.assertFails("ALTER TABLE t ADD COLUMN m integer", "NOT_SUPPORTED", "in Delta tables");

        ManagedDeltaTables.copy(fixture.unity(), fixture.folder(sql, "t"), sql.schema(), "managed");
        sql.assertFails("INSERT INTO managed VALUES 2", "NOT_SUPPORTED", "managed Delta table");
        sql.assertFails("CREATE OR REPLACE TABLE managed WITH (type = 'DELTA') AS SELECT 2 n", "NOT_SUPPORTED", "managed Delta table");
        sql.assertFails("DROP TABLE managed", "NOT_SUPPORTED", "managed Delta table");
        assertThat(sql.rows("SELECT * FROM managed")).containsExactly(row(1));

        fixture.editFirstCommit(sql, "t", commit -> commit.replace("\"configuration\":{", "\"configuration\":{\"delta.universalFormat.enabledFormats\":\"iceberg\""));
        sql.assertFails("INSERT INTO t VALUES 2", "NOT_SUPPORTED", "UniForm");
        assertThat(sql.rows("SELECT * FROM t")).containsExactly(row(1));

        fixture.editFirstCommit(sql, "t", commit -> commit.replace("\"delta.universalFormat.enabledFormats\":\"iceberg\"", "\"delta.appendOnly\":\"true\""));
        sql.assertFails("CREATE OR REPLACE TABLE t WITH (type = 'DELTA') AS SELECT 2 n", "NOT_SUPPORTED", "delta.appendOnly");
    }

    @Test
    void testRulesThatCannotBeKeptRefuseTheWrite()
            throws IOException
    {
        sql.execute("CREATE TABLE t %s AS SELECT ARRAY[1] n".formatted(delta(sql, "t")));
        fixture.editFirstCommit(sql, "t", commit -> commit.replace("containsNull\\\":true", "containsNull\\\":false"));
        sql.assertFails("INSERT INTO t VALUES ARRAY[NULL]", "NOT_SUPPORTED", "NOT NULL part");
        fixture.editFirstCommit(sql, "t", commit -> commit
                .replace("\"minWriterVersion\":2", "\"minWriterVersion\":3")
                .replace("\"configuration\":{", "\"configuration\":{\"delta.constraints.short\":\"size(n) < 2\""));
        sql.assertFails("INSERT INTO t VALUES ARRAY[1, 2]", "NOT_SUPPORTED", "checkConstraints");
    }

    @Test
    void testLargeWriteIsCutIntoFiles()
    {
        sql.execute("CREATE TABLE t (n bigint, noise varbinary) " + delta(sql, "t"));
        fixture.unity().grant(UnityServer.READER, "table/" + fullName(sql, "t"), "SELECT", "MODIFY");
        try (Sql guest = fixture.guest(sql)) {
            guest.execute("INSERT INTO t SELECT n, sha512(to_big_endian_64(n)) FROM TABLE(sequence(1, 100000)) numbers (n)");
        }
        assertThat(fixture.files(sql, "t")).filteredOn(file -> file.endsWith(".parquet")).hasSizeGreaterThan(3);
        assertThat(sql.onlyRow("SELECT count(*), sum(n) FROM t WHERE noise = sha512(to_big_endian_64(n))")).containsExactly(100_000L, 5_000_050_000L);
    }

    // The guest's catalog gives up on a failing server at once
    private Sql writingGuest()
    {
        fixture.unity().grant(UnityServer.READER, "table/" + fullName(sql, "t"), "SELECT", "MODIFY");
        return fixture.guest(sql);
    }

    private void assertOldTable()
    {
        assertThat(sql.rows("SELECT * FROM t")).containsExactly(row(1));
        assertThat(entry("t").findValuesAsText("type_text")).containsExactly("int");
    }

    private static boolean isColumnUpdate(RecordingProxy.Request request)
    {
        return request.method().equals("POST") && request.target().contains("/delta/v1/");
    }

    private static boolean isCommit(RecordingProxy.Request request)
    {
        return request.method().equals("PUT") && request.target().contains("_delta_log");
    }

    private JsonNode entry(String table)
    {
        return fixture.unity().call("GET", "tables/" + fullName(sql, table), Map.of());
    }
}
