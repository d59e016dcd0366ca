package io.trinoraster.testing.tables;

import io.trinoraster.local.client.Sql;
import io.trinoraster.testing.TestServer;
import org.junit.jupiter.api.Test;

import java.util.List;
import java.util.stream.LongStream;

import static io.trinoraster.local.client.Sql.row;
import static io.trinoraster.testing.tables.Chips.sum;
import static org.assertj.core.api.Assertions.assertThat;

/**
 * A zone that comes from a column is decoded once for many rows, and each row must still get its own.
 */
final class TestZonesFromColumns
{
    @Test
    void testEveryOverload()
    {
        try (Sql sql = TestServer.shared().newSchema()) {
            sql.execute("CREATE TABLE chips AS " + Chips.select(1, 6));
            // Each zone has 4,000 vertices, and covers the chip of its number and no other pixel's centre
            sql.execute(
                    """
                    CREATE TABLE zones AS
                    SELECT zone, IF(zone < 6, ST_Polygon('POLYGON ((' || array_join(
                        transform(sequence(0, 3996), i -> format('%.8f 10', zone / 2e0 + i / 7992e0)), ', ')
                        || format(', %s 10.5, %s 10.5, %2$s 10))', zone / 2e0 + 0.5, zone / 2e0))) geom
                    FROM UNNEST(sequence(1, 6)) t(zone)
                    """);
            for (String sum : List.of(
                    "RS_ZonalStats(rast, geom, 'sum')",
                    "RS_ZonalStats(rast, geom, 1, 'sum')",
                    "RS_ZonalStats(rast, geom, 1, 'sum', false)",
                    "RS_ZonalStats(rast, geom, 1, 'sum', false, true)",
                    "RS_ZonalStats(rast, geom, 1, 'sum', false, true, true)",
                    "RS_ZonalStatsAll(rast, geom).sum",
                    "RS_ZonalStatsAll(rast, geom, 1).sum",
                    "RS_ZonalStatsAll(rast, geom, 1, false).sum",
                    "RS_ZonalStatsAll(rast, geom, 1, false, true).sum",
                    "RS_ZonalStatsAll(rast, geom, 1, false, true, true).sum")) {
                assertThat(sql.rows("SELECT sum(%s) FROM chips, zones GROUP BY zone ORDER BY zone".formatted(sum)))
                        .as(sum)
                        .isEqualTo(LongStream.rangeClosed(1, 6).mapToObj(zone -> row(zone < 6 ? (Object) sum(zone, 1) : null)).toList());
            }
        }
    }
}
