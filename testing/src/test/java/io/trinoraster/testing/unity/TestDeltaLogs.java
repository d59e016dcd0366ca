package io.trinoraster.testing.unity;

import io.trinoraster.local.client.Sql;
import org.junit.jupiter.api.Test;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;

import static io.trinoraster.local.client.Sql.row;
import static io.trinoraster.testing.unity.UnityFixture.delta;
import static org.assertj.core.api.Assertions.assertThat;

/**
 * What a log tells of its table, and logs as other programs write them.
 */
final class TestDeltaLogs
{
    private final UnityFixture fixture = UnityFixture.shared();
    private final Sql sql = fixture.newSchema();

    @Test
    void testBlankLines()
            throws IOException
    {
        sql.execute("CREATE TABLE t %s AS SELECT 'zürich' n".formatted(delta(sql, "t")));
        fixture.editFirstCommit(sql, "t", commit -> "\n" + commit.replace("\n", "\r\n \n") + "\n");
        assertThat(sql.rows("SELECT * FROM t")).containsExactly(row("zürich"));
    }

    @Test
    void testUnescapedPath()
            throws IOException
    {
        sql.execute("CREATE TABLE t %s AS SELECT 1 n".formatted(delta(sql, "t")));
        String file = fixture.files(sql, "t").getLast();
        String moved = "time=2020-01-01 10:30:00/" + file;
        fixture.unity().s3().put(UnityServer.BUCKET, "external/%s/t/%s".formatted(sql.schema(), moved), Files.readAllBytes(fixture.folder(sql, "t").resolve(file)));
        Files.delete(fixture.folder(sql, "t").resolve(file));
        fixture.editFirstCommit(sql, "t", commit -> commit.replace(file, moved.replace(" ", "%20")));
        assertThat(sql.rows("SELECT * FROM t")).containsExactly(row(1));

        Files.writeString(commit(1), "{\"remove\":{\"path\":\"%s\",\"dataChange\":true}}\n".formatted(moved));
        assertThat(sql.rows("SELECT * FROM t")).isEmpty();
    }

    @Test
    void testUnreadableColumnCostsOnlyItself()
            throws IOException
    {
        sql.execute("CREATE TABLE t %s AS SELECT 1 n, ARRAY[BIGINT '5'] waits".formatted(delta(sql, "t")));
        fixture.editFirstCommit(sql, "t", commit -> commit.replace("long", "interval day to second"));
        assertThat(sql.rows("SELECT n FROM t")).containsExactly(row(1));
        sql.assertFails("SELECT * FROM t", "NOT_SUPPORTED", "waits", "interval day to second");
        sql.assertFails("SELECT n FROM t WHERE waits IS NULL", "NOT_SUPPORTED", "waits");
        sql.assertFails("INSERT INTO t (n) VALUES 2", "NOT_SUPPORTED", "waits");
    }

    @Test
    void testCrsSpellings()
            throws IOException
    {
        sql.execute("CREATE TABLE t %s AS SELECT 1 n, g a, g b, g c FROM (SELECT ST_AsBinary(ST_Point(1, 2)) g)".formatted(delta(sql, "t")));
        fixture.editFirstCommit(sql, "t", commit -> commit
                .replaceFirst("binary", "geometry(srid:3857)")
                .replaceFirst("binary", "geometry(SRID:0)")
                .replaceFirst("binary", "geometry(projjson:mine)")
                .replaceFirst("\\{\"protocol\".*", "{\"protocol\":{\"minReaderVersion\":3,\"minWriterVersion\":7,\"readerFeatures\":[\"geospatial\"],\"writerFeatures\":[\"geospatial\"]}}"));
        assertThat(sql.rows("SELECT n, ST_SRID(a), ST_SRID(b), ST_AsText(b) FROM t")).containsExactly(row(1, 3857, 0, "POINT (1 2)"));
        sql.assertFails("SELECT c FROM t", "NOT_SUPPORTED", "projjson:mine");
    }

    @Test
    void testMissingDataFile()
            throws IOException
    {
        sql.execute("CREATE TABLE t %s AS SELECT 1 n".formatted(delta(sql, "t")));
        String file = fixture.files(sql, "t").getLast();
        Files.delete(fixture.folder(sql, "t").resolve(file));
        sql.assertFails("SELECT * FROM t", "DELTA_READ_ERROR", file, "does not exist", "VACUUM");
    }

    @Test
    void testHistoryAndTimeTravel()
            throws IOException
    {
        sql.execute("CREATE TABLE t %s AS SELECT 0 n".formatted(delta(sql, "t")));
        sql.execute("INSERT INTO t VALUES 1");
        sql.execute("INSERT INTO t VALUES 2");
        Files.setLastModifiedTime(commit(0), FileTime.from(Instant.parse("2020-01-01T12:00:00Z")));
        Files.setLastModifiedTime(commit(1), FileTime.from(Instant.parse("2020-01-03T12:00:00Z")));
        Files.setLastModifiedTime(commit(2), FileTime.from(Instant.parse("2020-01-03T12:00:00Z")));

        assertThat(sql.rows("SELECT version, to_iso8601(timestamp), operation FROM \"t$history\" ORDER BY version")).containsExactly(
                row(0L, "2020-01-01T12:00:00.000Z", "CREATE TABLE"),
                row(1L, "2020-01-03T12:00:00.000Z", "WRITE"),
                row(2L, "2020-01-03T12:00:00.001Z", "WRITE"));
        sql.execute("SET TIME ZONE '+02:00'");
        String newest = "SELECT max(n) FROM t FOR TIMESTAMP AS OF ";
        assertThat(sql.value(newest + "DATE '2020-01-03'")).isEqualTo(0);
        assertThat(sql.value(newest + "TIMESTAMP '2020-01-03 13:59:59.999999999'")).isEqualTo(0);
        assertThat(sql.value(newest + "TIMESTAMP '2020-01-03 14:00:00'")).isEqualTo(1);
        assertThat(sql.value(newest + "TIMESTAMP '2020-01-03 12:00:00.001 UTC'")).isEqualTo(2);
        assertThat(sql.value(newest + "TIMESTAMP '2021-01-01 00:00:00.000000 UTC'")).isEqualTo(2);
        sql.assertFails(newest + "DATE '2019-01-01'", "INVALID_ARGUMENTS", "t$history");

        ManagedDeltaTables.copy(fixture.unity(), fixture.folder(sql, "t"), sql.schema(), "managed");
        assertThat(sql.column("SELECT version FROM \"managed$history\"")).containsExactly(2L, 1L, 0L);
    }

    @Test
    void testColumnStatistics()
    {
        sql.execute("CREATE TABLE t %s AS SELECT n, n %% 10 digit, IF(n < 75, n / 2e0) half, 'x' text, n / 50 part FROM UNNEST(sequence(0, 99)) numbers (n)"
                .formatted(delta(sql, "t", "partitioning = ARRAY['part']")));
        assertThat(sql.rows("SHOW STATS FOR t")).containsExactly(
                row("n", null, 100.0, 0.0, null, "0", "99"),
                row("digit", null, 10.0, 0.0, null, "0", "9"),
                row("half", null, null, 0.25, null, "0.0", "37.0"),
                row("text", null, null, 0.0, null, null, null),
                row("part", null, 2.0, 0.0, null, "0", "1"),
                row(null, null, null, null, 100.0, null, null));
    }

    private Path commit(int version)
    {
        return fixture.folder(sql, "t").resolve("_delta_log/%020d.json".formatted(version));
    }
}
