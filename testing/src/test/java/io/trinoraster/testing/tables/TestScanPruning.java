package io.trinoraster.testing.tables;

import io.trinoraster.local.client.Sql;
import io.trinoraster.testing.TestServer;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

import java.util.List;
import java.util.stream.IntStream;

import static io.trinoraster.local.client.Sql.row;
import static io.trinoraster.testing.tables.Chips.sum;
import static io.trinoraster.testing.tables.Chips.sumOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

@TestInstance(PER_CLASS)
final class TestScanPruning
{
    private static final String EVERYWHERE = "RS_Intersects(rast, ST_GeomFromText('POLYGON ((0 0, 170 0, 170 20, 0 20, 0 0))'))";
    // The share of these small files that is footer, which every split reads
    private static final double HEADERS = 0.15;

    private final Sql sql = TestServer.shared().newSchema();
    private long wholeTable;

    @BeforeAll
    void createTable()
    {
        // Four files of two row groups each
        sql.execute("CREATE TABLE chips (id bigint, name varchar, rast raster) WITH (parquet_writer_row_group_size = '800kB')");
        sql.execute("SET SESSION raster.parquet_writer_batch_size = 1");
        sql.execute("SET SESSION raster.max_split_size = '1MB'");
        for (int file = 0; file < 4; file++) {
            sql.execute("INSERT INTO chips " + Chips.select(file * 80 + 1, file * 80 + 80));
        }
        wholeTable = sql.bytesRead("SELECT rast FROM chips");
        assertThat(wholeTable).isGreaterThan(320L * 32 * 32 * Chips.BANDS);
    }

    @Test
    void testHeadersReadNoPixels()
    {
        assertShare("SELECT sum(RS_Width(rast)), max(CAST(rast AS varchar)) FROM chips", HEADERS);
        assertShare("SELECT count(*) FROM chips WHERE " + EVERYWHERE, HEADERS);
        assertShare("SELECT count(*) FROM chips WHERE RS_SRID(rast) = 4326 AND rast IS NOT NULL", HEADERS);
        assertShare("SELECT max(ST_Area(RS_Footprint(rast))) FROM chips WHERE id > 3", HEADERS);
    }

    @Test
    void testTwoBandsReadTwoBands()
    {
        String index = "RS_SummaryStats(RS_MapAlgebra(rast, 'D', 'out = rast[6] - rast[1];'), 'sum')";
        double expected = IntStream.rangeClosed(1, 320).mapToDouble(id -> sum(id, 7) - sum(id, 2)).sum();
        for (String filter : List.of("true", EVERYWHERE, "id > 0", "id + id > 0", "name LIKE 'chip%'", "id < 0 OR " + EVERYWHERE, "NOT RS_Within(rast, ST_Point(0, 0))", sumOf("rast", 2) + " > 0")) {
            String query = "SELECT sum(%s) FROM chips WHERE %s".formatted(index, filter);
            assertThat(sql.value(query)).as(filter).isEqualTo(expected);
            assertShare(query, HEADERS + 2.0 / Chips.BANDS);
        }
    }

    @Test
    void testBandChosenByRow()
    {
        assertThat(sql.rows("SELECT RS_SummaryStats(rast, 'sum', id), %s FROM chips WHERE id IN (3, 8) ORDER BY id".formatted(sumOf("rast", 1))))
                .containsExactly(row(sum(3, 3), sum(3, 1)), row(sum(8, 8), sum(8, 1)));
    }

    @Test
    void testRasterUsedInLambdas()
    {
        assertThat(sql.onlyRow("SELECT transform(sequence(7, RS_NumBands(rast)), band -> IF(band > 7, RS_SummaryStats(rast, 'sum', band))) FROM chips WHERE id = 2"))
                .containsExactly(row(null, sum(2, 8)));
        assertThat(sql.onlyRow("SELECT RS_Width(rast), transform(ARRAY[1, 3], limit -> IF(id > limit, name)) FROM chips WHERE id = 2"))
                .containsExactly(32, row("chip 2", null));
        assertThat(sql.onlyRow("SELECT %s, try(%s), try(%s) FROM chips WHERE id = 2".formatted(sumOf("rast", 1), sumOf("rast", 3), sumOf("rast", 99))))
                .containsExactly(sum(2, 1), sum(2, 3), null);
        assertThat(sql.onlyRow("SELECT %s, transform(ARRAY[2, 5], band -> RS_SummaryStats(rast, 'sum', band)) FROM chips WHERE id = 2".formatted(sumOf("rast", 1))))
                .containsExactly(sum(2, 1), row(sum(2, 2), sum(2, 5)));
    }

    @Test
    void testLambdaWithHiddenReferences()
    {
        assertThat(sql.onlyRow("SELECT RS_Width(rast), try(CASE WHEN id > 0 THEN %s END) FROM chips WHERE id = 2".formatted(sumOf("rast", 3))))
                .containsExactly(32, sum(2, 3));
        assertThat(sql.rows("SELECT id, RS_Width(rast), try(IF(id > 0, 10 / id)) FROM chips ORDER BY id LIMIT 1")).containsExactly(row(1L, 32, 10L));
    }

    @Test
    void testRowGroupsElsewhereAreSkipped()
    {
        for (String filter : List.of("RS_Intersects(rast, %s)", "RS_Contains(rast, %s)", "RS_Within(%s, rast)", "RS_DWithin(rast, %s, 100e0)")) {
            String query = "SELECT * FROM chips WHERE " + filter.formatted(Chips.centre(100));
            assertThat(sql.onlyRow(query)).as(filter).startsWith(100L);
            assertShare(query, HEADERS + 0.15);
        }
        // The bounds of this pair hold the whole table, yet only two row groups have a match
        assertShare("SELECT * FROM chips WHERE RS_Intersects(rast, %s) OR RS_Intersects(rast, %s)".formatted(Chips.centre(1), Chips.centre(320)), HEADERS + 0.35);
    }

    @Test
    void testExplain()
    {
        String query = "SELECT %s + %s FROM chips WHERE RS_Intersects(rast, %s)".formatted(sumOf("rast", 4), sumOf("rast", 8), Chips.centre(100));
        assertThat((String) sql.value("EXPLAIN ANALYZE VERBOSE " + query)).containsPattern("dataFilesRead\\D+1\\b").containsPattern("dataFilesSkipped\\D+3\\b");
    }

    @Test
    void testLimitAndCountSeeTheFilter()
    {
        assertThat(sql.column("SELECT id FROM chips WHERE RS_Intersects(rast, %s) OR id = -1 LIMIT 1".formatted(Chips.centre(1)))).containsExactly(1L);
        assertThat(sql.column("SELECT id FROM chips WHERE RS_Width(rast) = 32 AND name LIKE '%_ 5' LIMIT 1")).containsExactly(5L);
        assertThat(sql.value("SELECT count(*) FROM chips WHERE NOT RS_Intersects(rast, %s)".formatted(Chips.centre(1)))).isEqualTo(319L);
    }

    @Test
    void testPlannerKnowsRastersAreLarge()
    {
        assertThat((Double) sql.rows("SHOW STATS FOR chips").get(2).get(1)).isBetween(0.5 * wholeTable, 2.0 * wholeTable);
    }

    @Test
    void testErrorsOfFiltersAreKept()
    {
        sql.assertFails("SELECT id FROM chips WHERE %s > 0".formatted(sumOf("rast", 9)), "INVALID_FUNCTION_ARGUMENT", "Band 9");
    }

    private void assertShare(String query, double share)
    {
        assertThat((double) sql.bytesRead(query) / wholeTable).as(query).isLessThan(share);
    }
}
