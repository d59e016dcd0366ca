package io.trinoraster.testing.unity;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.trinoraster.local.client.Sql;
import io.trinoraster.local.server.LocalServer;
import org.junit.jupiter.api.Test;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static io.trinoraster.local.client.Sql.row;
import static io.trinoraster.testing.unity.UnityFixture.delta;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

final class TestDeltaReads
{
    private final UnityFixture fixture = UnityFixture.shared();
    private final Sql sql = fixture.newSchema();

    @Test
    void testFilesAreSkipped()
    {
        sql.execute("CREATE TABLE t %s AS SELECT n, n / 100 part, format('%%03d', n) text FROM UNNEST(sequence(0, 499)) numbers (n)".formatted(delta(sql, "t", "partitioning = ARRAY['part']")));
        assertThat(fixture.filesRead(sql, "SELECT sum(n) FROM t", 124_750)).isEqualTo(5);
        assertThat(fixture.filesRead(sql, "SELECT count(n) FROM t WHERE part = 3", 100)).isEqualTo(1);
        assertThat(fixture.filesRead(sql, "SELECT count(*) FROM t WHERE n BETWEEN 199 AND 200", 2)).isEqualTo(2);
        assertThat(fixture.filesRead(sql, "SELECT count(*) FROM t WHERE text = '250'", 1)).isEqualTo(1);
        assertThat(fixture.filesRead(sql, "SELECT count(*) FROM t WHERE text IS NULL", 0)).isZero();
        assertThat(sql.rows("SHOW STATS FOR t").getLast()).contains(500.0);
        assertThat((String) sql.value("EXPLAIN ANALYZE VERBOSE SELECT * FROM t WHERE n = 1")).contains("dataFilesSkipped");
    }

    @Test
    void testOnlyNamedColumnsAreRead()
    {
        sql.execute("CREATE TABLE t %s AS SELECT n, sha512(to_big_endian_64(n)) noise FROM TABLE(sequence(1, 100000)) numbers (n)".formatted(delta(sql, "t")));
        assertThat(sql.bytesRead("SELECT sum(n) FROM t")).isLessThan(sql.bytesRead("SELECT max(noise) FROM t") / 4);
    }

    @Test
    void testSkippingNeverChangesResult()
    {
        Map<String, List<String>> values = ImmutableMap.of(
                "d", ImmutableList.of("nan()", "infinity()", "-infinity()", "0e0", "-0e0", "1.1e0", "-1e300"),
                "r", ImmutableList.of("REAL '1.1'", "REAL '-0'", "REAL '0'", "CAST(nan() AS real)", "REAL '3.4e38'"),
                "s", ImmutableList.of("''", "'a'", "'%s'".formatted("z".repeat(32)), "'%sb'".formatted("z".repeat(32)), "U&'%s\\+10FFFFx'".formatted("z".repeat(32)), "U&'\\+01F600'", "U&'\\FFFD'"),
                "t", ImmutableList.of("TIMESTAMP '1969-12-31 23:59:59.999999'", "TIMESTAMP '2020-01-01 00:00:00.000001'", "TIMESTAMP '2020-01-01 00:00:00.000999'"),
                "z", ImmutableList.of("TIMESTAMP '1969-12-31 23:59:59.999999 UTC'", "TIMESTAMP '2020-01-01 00:00:00.000500 +02:00'", "TIMESTAMP '2020-01-01 00:00:00.000000 UTC'"),
                "m", ImmutableList.of("DECIMAL '12345678901234567890.123456789'", "DECIMAL '12345678901234567890.123456788'", "DECIMAL '-0.000000001'"));
        Random random = new Random(6);
        String rows = IntStream.range(0, 24)
                .mapToObj(index -> values.values().stream().map(choices -> random.nextInt(5) == 0 ? "NULL" : pick(choices, random)).collect(joining(", ", "(" + index / 2 + ", ", ")")))
                .collect(joining(", "));
        sql.execute("CREATE TABLE t %s AS SELECT * FROM (VALUES %s) source (part, %s)".formatted(delta(sql, "t", "partitioning = ARRAY['part']"), rows, String.join(", ", values.keySet())));

        List<String> predicates = Stream.generate(() -> pick(List.copyOf(values.keySet()), random))
                .limit(40)
                .map(column -> column + " " + pick(ImmutableList.of("= ?", "< ?", "<= ?", "> ?", ">= ?", "<> ?", "IS NULL", "IS NOT NULL", "IS DISTINCT FROM ?"), random).replace("?", pick(values.get(column), random)))
                .toList();
        List<Object> unskipped = sql.onlyRow(predicates.stream().map("count_if(%s)"::formatted).collect(joining(", ", "SELECT ", " FROM t")));
        for (int index = 0; index < predicates.size(); index++) {
            assertThat(sql.value("SELECT count(*) FROM t WHERE " + predicates.get(index))).as(predicates.get(index)).isEqualTo(unskipped.get(index));
        }
    }

    @Test
    void testUnknownFeatureIsRefusedByName()
            throws IOException
    {
        sql.execute("CREATE TABLE t %s AS SELECT 1 n".formatted(delta(sql, "t")));
        fixture.editFirstCommit(sql, "t", commit -> commit.replaceFirst(
                "\\{\"protocol\".*",
                "{\"protocol\":{\"minReaderVersion\":3,\"minWriterVersion\":7,\"readerFeatures\":[\"teleportation\"],\"writerFeatures\":[\"teleportation\"]}}"));
        sql.assertFails("SELECT * FROM t", "NOT_SUPPORTED", "teleportation");
        sql.execute("DROP TABLE t");
    }

    @Test
    void testDamagedTables()
            throws IOException
    {
        sql.execute("CREATE TABLE t %s AS SELECT 1 n".formatted(delta(sql, "t")));
        String file = fixture.files(sql, "t").getLast();
        Path path = fixture.folder(sql, "t").resolve(file);
        Files.write(path, new byte[(int) Files.size(path)]);
        sql.assertFails("SELECT * FROM t", "DELTA_READ_ERROR", file);

        fixture.editFirstCommit(sql, "t", commit -> commit.replace(file, UnityFixture.location(sql, "t2/" + file)));
        sql.assertFails("SELECT * FROM t", "NOT_SUPPORTED", "outside its table's location");

        fixture.register(sql, "empty");
        sql.assertFails("SELECT * FROM empty", "DELTA_READ_ERROR", "empty");
    }

    @Test
    void testGeometryColumn()
            throws IOException
    {
        sql.execute("CREATE TABLE t %s AS SELECT ST_AsBinary(ST_Point(1, 2)) g UNION ALL SELECT NULL".formatted(delta(sql, "t")));
        fixture.editFirstCommit(sql, "t", commit -> commit.replace("binary", "geometry(EPSG:3857)").replaceFirst(
                "\\{\"protocol\".*",
                "{\"protocol\":{\"minReaderVersion\":3,\"minWriterVersion\":7,\"readerFeatures\":[\"geospatial\"],\"writerFeatures\":[\"geospatial\"]}}"));
        assertThat(sql.rows("SELECT ST_AsText(g), ST_SRID(g) FROM t")).containsExactlyInAnyOrder(row("POINT (1 2)", 3857), row(null, null));
    }

    @Test
    void testTableOnLocalDisk()
    {
        sql.execute("CREATE TABLE t %s AS SELECT 1 n".formatted(delta(sql, "t")));
        fixture.register(sql, "on_disk", "DELTA", LocalServer.location(fixture.folder(sql, "t")));
        assertThat(sql.rows("SELECT * FROM on_disk")).containsExactly(row(1));
        sql.assertFails("INSERT INTO on_disk VALUES 2", "NOT_SUPPORTED", "local file system");
    }

    private static String pick(List<String> choices, Random random)
    {
        return choices.get(random.nextInt(choices.size()));
    }
}
