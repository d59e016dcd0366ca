package io.trinoraster.testing.changes;

import com.google.common.collect.ImmutableList;
import io.trinoraster.local.client.Sql;
import io.trinoraster.testing.TestServer;
import org.junit.jupiter.api.Test;

import java.util.List;

import static io.trinoraster.local.client.Sql.row;
import static io.trinoraster.testing.changes.Cells.deleteFiles;
import static io.trinoraster.testing.changes.Cells.property;
import static org.assertj.core.api.Assertions.assertThat;

final class TestSpatialIndex
{
    private final Sql sql = TestServer.shared().newSchema();

    @Test
    void testOnePercentOfTheAreaReadsUnderFivePercent()
    {
        // A grid of 400 by 250 cells over 10 by 10 degrees, in the order of a hash
        sql.execute(
                """
                CREATE TABLE t AS
                SELECT x * 250 + y id, RS_MakeRaster(
                    RS_MakeEmptyRaster(1, 'US', 4, 4, 3 + x / 40e0, 41 + (y + 1) / 25e0, 1 / 160e0, -1 / 100e0, 0e0, 0e0, 4326),
                    'US',
                    transform(sequence(0, 15), i -> CAST((x * 7919 + y * 104729) * (i * i + 1) % 65521 AS double))) rast
                FROM (SELECT n / 250 x, n % 250 y FROM (
                    SELECT (a * 1000 + b) * 61803 % 100000 n FROM UNNEST(sequence(0, 99)) first(a), UNNEST(sequence(0, 999)) second(b)))
                """);
        String sum = "SELECT count(*), sum(RS_Value(rast, 2, 2, 1)) FROM t";
        List<String> windows = ImmutableList.of(window(3, 41), window(5.2, 44.6), window(7.5, 45.4), window(10.9, 48.2));
        List<Object> whole = sql.onlyRow(sum);
        assertThat(whole.getFirst()).isEqualTo(100_000L);

        sql.execute(Cells.index("t"));
        assertThat(sql.onlyRow(sum)).isEqualTo(whole);
        long wholeBytes = sql.bytesRead(sum);
        for (String window : windows) {
            assertThat(sql.onlyRow(sum + window).getFirst()).isEqualTo(1000L);
            assertThat(sql.bytesRead(sum + window)).isLessThanOrEqualTo(wholeBytes / 20);
        }

        sql.execute("ALTER TABLE t EXECUTE optimize");
        assertThat(sql.onlyRow(sum)).isEqualTo(whole);
        assertThat(sql.bytesRead(sum + windows.get(1))).isLessThanOrEqualTo(wholeBytes / 20);
    }

    private static String window(double west, double south)
    {
        return " WHERE RS_Intersects(rast, ST_GeomFromText('POLYGON ((%1$s %2$s, %3$s %2$s, %3$s %4$s, %1$s %4$s, %1$s %2$s))'))".formatted(west + 0.001, south + 0.001, west + 0.999, south + 0.999);
    }

    @Test
    void testWherePicksPartitions()
    {
        sql.execute("CREATE TABLE t WITH (partitioning = ARRAY['part'], sorted_by = ARRAY['id']) AS " + Cells.select(0, 3071));
        sql.execute("DELETE FROM t WHERE id IN (1, 2)");
        String rows = "SELECT id, part, %s, _row_id, _last_updated_sequence_number FROM t ORDER BY id".formatted(Cells.VALUE);
        String otherFiles = "SELECT DISTINCT \"$path\" FROM t WHERE part <> 1 ORDER BY 1";
        List<List<Object>> before = sql.rows(rows);
        List<Object> otherFilesBefore = sql.column(otherFiles);

        sql.execute("ALTER TABLE t EXECUTE create_spatial_index(column_name => 'RAST', target_file_size => '8kB') WHERE part = 1");
        assertThat(sql.rows(rows)).isEqualTo(before);
        assertThat(sql.column(otherFiles)).isEqualTo(otherFilesBefore);
        assertThat(deleteFiles(sql, "t")).hasSize(1);
        assertThat(sql.column("SELECT operation FROM \"t$snapshots\" ORDER BY committed_at")).containsExactly("append", "delete", "replace");
        assertKeysOfFilesAreDisjoint("partition.part = 1");

        sql.execute("ALTER TABLE t EXECUTE optimize");
        assertThat(sql.rows(rows)).isEqualTo(before);
        assertKeysOfFilesAreDisjoint("partition.part = 2");

        sql.assertFails(Cells.index("t") + " WHERE id < 5", "NOT_SUPPORTED", "whole partitions");
        sql.assertFails(Cells.index("t") + " WHERE " + Cells.westOf(3), "NOT_SUPPORTED", "whole partitions");
    }

    private void assertKeysOfFilesAreDisjoint(String files)
    {
        String bound = "CAST(json_extract_scalar(readable_metrics, '$[\"rast.hilbert_key\"].%s') AS bigint)";
        List<Long> bounds = sql.rows("SELECT %s, %s FROM \"t$files\" WHERE content = 0 AND %s ORDER BY 1".formatted(bound.formatted("lower_bound"), bound.formatted("upper_bound"), files)).stream()
                .flatMap(List::stream)
                .map(Long.class::cast)
                .toList();
        assertThat(bounds).hasSizeGreaterThan(10).isSorted();
    }

    @Test
    void testGeometryColumns()
    {
        for (int srid : new int[] {4326, 3857}) {
            int cell = srid == 4326 ? 1 : 1000;
            sql.execute("CREATE TABLE t (id bigint, shape geometry(%s))".formatted(srid));
            sql.execute("INSERT INTO t SELECT id, ST_SetSRID(ST_Point((id * 1571 %% 4096 %% 64 + 1) * %1$s, (id * 1571 %% 4096 / 64) * %1$s), %2$s) FROM UNNEST(sequence(0, 4095)) ids(id)".formatted(cell, srid));
            sql.execute("INSERT INTO t VALUES (-1, NULL), (-2, ST_GeomFromText('POLYGON EMPTY', %s))".formatted(srid));
            sql.execute("ALTER TABLE t EXECUTE create_spatial_index('shape', '4kB')");

            assertThat(property(sql, "t", "write.metadata.geometry-bounds.2")).isEqualTo("true");
            assertThat(sql.onlyRow("SELECT count(*), count(shape), min(ST_SRID(shape)) FROM t")).isEqualTo(row(4098L, 4097L, srid));
            String lookUp = "SELECT id FROM t WHERE ST_Intersects(shape, ST_SetSRID(ST_Point(%s, 0), %s))".formatted(cell, srid);
            assertThat(sql.value(lookUp)).isEqualTo(0L);
            assertThat(sql.bytesRead(lookUp)).isLessThan(sql.bytesRead("SELECT max(ST_SRID(shape)) FROM t") / 5);
            sql.execute("DROP TABLE t");
        }
    }

    @Test
    void testOtherColumnsSurvive()
    {
        sql.execute(
                """
                CREATE TABLE t WITH (partitioning = ARRAY['month(seen)', '"nested.kind"']) AS
                SELECT id, IF(id > 1, rast) rast, ARRAY[rast, NULL] more, MAP(ARRAY['k'], ARRAY[ARRAY[id]]) tags,
                    CAST(ROW(id %% 2, ST_Point(id, 2)) AS ROW(kind bigint, place geometry)) nested,
                    TIMESTAMP '2024-01-02 03:04:05.123456789' + id * INTERVAL '9' DAY seen, TIMESTAMP '2024-01-02 03:04:05.123456 UTC' zoned,
                    CAST(JSON '{"a":[1,null]}' AS variant) notes, DECIMAL '1234567890123456789012.5' amount, IF(id > 2, -0e0, nan()) number,
                    UUID '12151fd2-7586-11e9-8f9e-2a86e4085a59' code, TIME '01:02:03.456789' clock, IF(id > 3, '') text
                FROM (%s)
                """.formatted(Cells.select(1, 9)));
        String rows =
                """
                SELECT id, %s, RS_Value(more[1], 1, 1, 1), cardinality(more), tags['k'], nested.kind, ST_AsText(nested.place), CAST(seen AS varchar), CAST(zoned AS varchar),
                    CAST(notes AS json), amount, number, CAST(code AS varchar), CAST(clock AS varchar), text
                FROM t WHERE id < 9 ORDER BY id
                """.formatted(Cells.VALUE);
        List<List<Object>> before = sql.rows(rows);
        sql.execute(Cells.index("t"));
        assertThat(sql.rows(rows)).isEqualTo(before);

        sql.execute("ALTER TABLE t SET PROPERTIES row_change_mode = 'copy-on-write'");
        assertThat(sql.update("DELETE FROM t WHERE id = 9")).isEqualTo(1);
        assertThat(sql.rows(rows)).isEqualTo(before);
    }

    @Test
    void testTablePartitionedByFieldOfRaster()
    {
        sql.execute("CREATE TABLE t WITH (partitioning = ARRAY['\"rast.srid\"'], row_change_mode = 'copy-on-write') AS " + Cells.select(1, 5));
        sql.execute("INSERT INTO t " + Cells.select(6, 10));
        sql.execute("UPDATE t SET rast = RS_SetSRID(rast, 4269) WHERE id IN (1, 6)");
        sql.execute(Cells.index("t"));
        assertThat(sql.rows("SELECT \"$partition\", count(DISTINCT \"$path\"), sum(%s) FROM t GROUP BY 1 ORDER BY 1".formatted(Cells.VALUE)))
                .containsExactly(row("rast.srid=4269", 1L, 7L), row("rast.srid=4326", 1L, 48L));
    }

    @Test
    void testIndexOfEmptyTableHoldsForLaterRows()
    {
        sql.execute("CREATE TABLE t (id bigint, part bigint, rast raster)");
        sql.execute("ALTER TABLE t EXECUTE create_spatial_index(column_name => 'rast', target_file_size => '8kB')");
        sql.execute("INSERT INTO t " + Cells.select(0, 511));
        sql.execute("INSERT INTO t " + Cells.select(512, 1023));
        sql.execute("ALTER TABLE t EXECUTE optimize");
        assertKeysOfFilesAreDisjoint("true");

        sql.execute("ALTER TABLE t DROP COLUMN rast");
        sql.execute("ALTER TABLE t EXECUTE optimize");
        assertThat(sql.onlyRow("SELECT count(*), count(DISTINCT \"$path\") FROM t")).isEqualTo(row(1024L, 1L));
    }

    @Test
    void testBadArguments()
    {
        sql.execute("CREATE TABLE t AS " + Cells.select(1, 2));
        String index = "ALTER TABLE t EXECUTE create_spatial_index";
        sql.assertFails(index, "INVALID_PROCEDURE_ARGUMENT", "column_name");
        sql.assertFails(index + "('image')", "INVALID_PROCEDURE_ARGUMENT", "Column 'image' does not exist");
        sql.assertFails(index + "('id')", "INVALID_PROCEDURE_ARGUMENT", "neither a raster nor a geometry");
        sql.assertFails(index + "('rast', '1023B')", "INVALID_PROCEDURE_ARGUMENT", "at least 1kB");
        sql.execute(index + "('rast', '1kB')");
        assertThat(sql.number("SELECT count(*) FROM t")).isEqualTo(2);
    }
}
