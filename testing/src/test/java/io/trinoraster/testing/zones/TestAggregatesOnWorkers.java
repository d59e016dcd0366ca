package io.trinoraster.testing.zones;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ImmutableMap;
import io.airlift.units.DataSize;
import io.trinoraster.local.client.Sql;
import io.trinoraster.local.server.LocalServer;
import io.trinoraster.testing.TestServer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

import java.util.List;
import java.util.Map;

import static java.lang.Math.max;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

/**
 * Expected values come from Trino's own aggregates over the same pixels as rows.
 */
final class TestAggregatesOnWorkers
{
    private static final String ZONE = "ST_GeometryFromText('POLYGON ((3 1, 29 1, 29 7, 3 7, 3 1))')";

    private static TestServer server;
    private static Sql sql;

    @BeforeAll
    static void start()
    {
        server = TestServer.start(setup -> setup.workers(2));
        sql = server.newSchema();
        // Four tiles of 8 x 8 side by side, on six days, each in a file of its own
        sql.execute(
                """
                CREATE TABLE pixels AS
                SELECT day, x, y, nullif(CAST(abs(from_big_endian_64(xxhash64(to_big_endian_64(day * 1000 + x * 10 + y))) % 23) AS double), 0) value
                FROM UNNEST(sequence(1, 6)) d (day), UNNEST(sequence(0, 31)) c (x), UNNEST(sequence(0, 7)) r (y)
                """);
        sql.execute(
                """
                CREATE TABLE tiles WITH (partitioning = ARRAY['day', 'tile']) AS
                SELECT day, tile, RS_SetBandNoDataValue(RS_MakeRaster(RS_MakeEmptyRaster(1, 8, 8, tile * 8, 8, 1), 'S', array_agg(coalesce(value, 0) ORDER BY y, x)), 0) rast
                FROM (SELECT *, x / 8 tile FROM pixels)
                GROUP BY day, tile
                """);
    }

    @AfterAll
    static void stop()
    {
        server.close();
    }

    @Test
    void testZonalStatistics()
    {
        String fields = "s.count, s.sum, s.mean, s.median, s.mode, s.stddev, s.variance, s.min, s.max";
        String expected =
                """
                SELECT count(*), sum(value), avg(value), %s, max(commonest), stddev_samp(value), var_samp(value), min(value), max(value)
                FROM (SELECT *, first_value(value) OVER (PARTITION BY part ORDER BY times DESC, value DESC) commonest
                    FROM (SELECT part, value, count(*) OVER (PARTITION BY part, value) times
                        FROM (SELECT %%s part, value FROM pixels WHERE x BETWEEN 3 AND 28 AND y BETWEEN 1 AND 6 AND value IS NOT NULL)))
                GROUP BY part ORDER BY part
                """.formatted(median());
        assertSame("SELECT %s FROM (SELECT RS_ZonalStats_Aggr(rast, %s) s FROM tiles)".formatted(fields, ZONE), expected.formatted("1"));
        assertSame("SELECT %s FROM (SELECT day, RS_ZonalStats_Aggr(rast, %s, 1, false) s FROM tiles GROUP BY day) ORDER BY day".formatted(fields, ZONE), expected.formatted("day"));
    }

    @Test
    void testSummaryStatistics()
    {
        String expected = "SELECT count(value), sum(value), avg(value), stddev_pop(value), min(value), max(value) FROM pixels";
        assertSame("SELECT RS_SummaryStats_Aggr(rast).* FROM tiles", expected);
        assertSame("SELECT RS_SummaryStats_Aggr(rast, 1).* FROM tiles GROUP BY day ORDER BY day", expected + " GROUP BY day ORDER BY day");
    }

    @Test
    void testMosaics()
    {
        Map<String, String> methods = ImmutableMap.<String, String>builder()
                .put("rast ORDER BY day DESC", "max_by(value, day) FILTER (WHERE value IS NOT NULL)")
                .put("rast, 'last' ORDER BY day DESC", "min_by(value, day) FILTER (WHERE value IS NOT NULL)")
                .put("rast, 'min'", "min(value)")
                .put("rast, 'max'", "max(value)")
                .put("rast, 'sum'", "sum(value)")
                .put("rast, 'count'", "count(value)")
                .put("rast, 'mean'", "avg(value)")
                .put("rast, 'stddev'", "stddev_pop(value)")
                .put("rast, 'p100'", "max(value)")
                .put("rast, 'median'", median())
                .buildOrThrow();
        methods.forEach((arguments, aggregate) -> assertSame(
                "SELECT value FROM (SELECT RS_Mosaic_Aggr(%s) r FROM tiles), UNNEST(RS_BandAsArray(r, 1)) WITH ORDINALITY t (value, position) ORDER BY position".formatted(arguments),
                "SELECT %s FROM pixels WHERE value IS NOT NULL GROUP BY y, x ORDER BY y, x".formatted(aggregate)));
        assertSame(
                "SELECT RS_UpperLeftX(r), RS_SummaryStats(r, 'sum') FROM (SELECT RS_Mosaic_Aggr(rast, 'sum') r FROM tiles GROUP BY tile) ORDER BY 1",
                "SELECT min(x), sum(value) FROM pixels GROUP BY x / 8 ORDER BY 1");
    }

    @Test
    void testTimeSeries()
    {
        String band = "SELECT value FROM (SELECT %s r FROM tiles), UNNEST(RS_BandAsArray(r, %s)) WITH ORDINALITY t (value, position) ORDER BY position";
        String perPixel = "SELECT %s FROM pixels WHERE value IS NOT NULL GROUP BY y, x ORDER BY y, x";
        assertSame(band.formatted("RS_Trend_Aggr(rast, day)", 1), perPixel.formatted("regr_slope(value, day)"));
        assertSame(band.formatted("RS_Trend_Aggr(rast, day)", 2), perPixel.formatted("regr_intercept(value, day)"));
        assertSame(
                band.formatted("RS_BestPixel_Aggr(RS_MapAlgebra(rast, 'D', format('out[0] = %1$s; out[1] = rast * 10 + %1$s;', day), NULL, 2), 2)", 1),
                perPixel.formatted("max_by(day, value * 10 + day)"));
        assertSame(
                "SELECT RS_SummaryStats(RS_Stack_Aggr(rast ORDER BY day DESC), 'sum', 2), RS_NumBands(RS_Stack_Aggr(rast)) FROM tiles GROUP BY tile ORDER BY tile",
                "SELECT sum(value), 6 FROM pixels WHERE day = 5 GROUP BY x / 8 ORDER BY x / 8");
    }

    @Test
    void testAreaStatistics()
    {
        // In an equal-area projection, all pixels weigh the same
        assertSame(
                "SELECT round(s.area, 4), round(s.mean, 6), round(s.stddev, 6), s.min, s.max FROM (SELECT RS_AreaStats_Aggr(RS_SetSRID(rast, 3035), ST_SetSRID(%s, 3035)) s FROM tiles)".formatted(ZONE),
                "SELECT count(value), round(avg(value), 6), round(stddev_pop(value), 6), min(value), max(value) FROM pixels WHERE x BETWEEN 3 AND 28 AND y BETWEEN 1 AND 6");
    }

    @Test
    void testScriptsOverReferencesCrossWorkers()
    {
        String folder = LocalServer.location(server.newFolder());
        sql.execute("SELECT * FROM TABLE(system.write_files(input => TABLE(SELECT format('%%s-%%s.tif', day, tile) name, RS_AsGeoTiff(rast) content FROM tiles), location => '%s'))".formatted(folder));
        sql.execute(
                """
                CREATE TABLE composite AS
                SELECT tile, RS_Mosaic_Aggr(rast, 'p100') rast, arbitrary(rast) one
                FROM (
                    SELECT tile, RS_MapAlgebra(map_agg(asset, RS_FromPath(format('%s/%%s-%%s.tif', day, tile))), 'F', 'out = red + 2 * nir;') rast
                    FROM tiles, (VALUES 'red', 'nir') assets (asset)
                    GROUP BY day, tile)
                GROUP BY tile
                """.formatted(folder));
        assertSame(
                "SELECT RS_SummaryStats(rast, 'sum') FROM composite ORDER BY tile",
                "SELECT 3 * sum(value) FROM (SELECT x, max(value) value FROM pixels GROUP BY x, y) GROUP BY x / 8 ORDER BY x / 8");
        // A table holds the pixels, not the script
        assertThat(sql.value("SELECT count(RS_BandPath(one)) FROM composite")).isEqualTo(0L);
    }

    @Test
    void testGroupsWithoutPixels()
    {
        assertThat(sql.onlyRow("SELECT RS_Mosaic_Aggr(rast), RS_SummaryStats_Aggr(rast), RS_ZonalStats_Aggr(rast, %s) FROM tiles WHERE RS_Width(rast) = 1".formatted(ZONE))).containsOnlyNulls();
        assertThat(sql.onlyRow("SELECT RS_ZonalStats_Aggr(rast, ST_Point(50, 50)), RS_ZonalStats_Aggr(rast, ST_Point(32, 4)).count FROM tiles")).containsExactly(null, 0.0);
    }

    @Test
    void testBothWorkersTakePart()
    {
        JsonNode query = sql.queryInfo(sql.execute("SELECT RS_SummaryStats_Aggr(rast) FROM tiles").statistics().getQueryId());
        JsonNode scan = query.get("stages").get("stages").valueStream().filter(stage -> !stage.get("tables").isEmpty()).findFirst().orElseThrow();
        assertThat(scan.get("tasks")).hasSize(2).allMatch(task -> task.get("stats").get("processedInputPositions").asLong() > 0);
    }

    @Test
    void testMemoryIsAccounted()
    {
        // Each of the 24 rows grows to 90,000 distinct doubles, which only the aggregate's state keeps
        String grown = "RS_MapAlgebra(RS_MakeEmptyRaster(1, 300, 300, 0, 8, 0.01), 'D', format('out = x() + y() * 300 + %s / 100;', day * 10 + tile))";
        assertThat(peakOfAggregation("SELECT RS_ZonalStats_Aggr(%s, RS_Envelope(RS_MakeEmptyRaster(1, 9, 9, 0, 9, 1))) FROM tiles".formatted(grown))).isGreaterThan(24L * 90_000 * 16);
        assertThat(peakOfAggregation("SELECT RS_Width(RS_Mosaic_Aggr(%s, 'median')) FROM tiles".formatted(grown))).isGreaterThan(24L * 90_000 * 8);
    }

    // An operator records its peak at every change, while that of a query is only sampled
    private static long peakOfAggregation(String query)
    {
        return sql.finalInfo(sql.execute(query)).at("/queryStats/operatorSummaries").valueStream()
                .filter(operator -> operator.get("operatorType").asText().equals("AggregationOperator"))
                .mapToLong(operator -> DataSize.valueOf(operator.get("peakUserMemoryReservation").asText()).toBytes())
                .max()
                .orElseThrow();
    }

    private static String median()
    {
        return "(array_sort(array_agg(value))[(count(*) + 1) / 2] + array_sort(array_agg(value))[count(*) / 2 + 1]) / 2";
    }

    private static void assertSame(String query, String reference)
    {
        assertThat(numbers(query)).as(query).isNotEmpty().containsExactly(numbers(reference), within(1e-9));
    }

    private static double[] numbers(String query)
    {
        return sql.rows(query).stream().flatMap(List::stream).mapToDouble(value -> ((Number) value).doubleValue()).toArray();
    }
}
