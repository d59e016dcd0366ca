package io.trinoraster.testing.tables;

import io.trinoraster.local.client.Sql;
import io.trinoraster.testing.TestServer;
import org.junit.jupiter.api.Test;

import static io.trinoraster.local.client.Sql.row;
import static org.assertj.core.api.Assertions.assertThat;

/**
 * Filters and projections mean on a table of rasters what they mean on any other.
 */
final class TestScanFilters
{
    private final Sql sql = TestServer.shared().newSchema();

    @Test
    void testNullWithinValueMatchesNothing()
    {
        sql.execute(
                """
                CREATE TABLE nested AS SELECT id, ARRAY[part] list, MAP(ARRAY[1], ARRAY[part]) pairs, CAST(ROW(part) AS row(part integer)) fields, RS_MakeEmptyRaster(1, 'B', 2, 2, 0, 0, 1) rast
                FROM (VALUES (1, 1), (2, 2), (3, NULL)) t(id, part)
                """);
        assertThat(sql.rows("SELECT id, RS_Width(rast) FROM nested WHERE list <> ARRAY[1]")).containsExactly(row(2, 2));
        assertThat(sql.rows("SELECT id, RS_Width(rast) FROM nested WHERE pairs <> MAP(ARRAY[1], ARRAY[1])")).containsExactly(row(2, 2));
        assertThat(sql.rows("SELECT id, RS_Width(rast) FROM nested WHERE fields <> ROW(1)")).containsExactly(row(2, 2));
        assertThat(sql.update("DELETE FROM nested WHERE list <> ARRAY[1] AND rast IS NOT NULL")).isEqualTo(1);
        assertThat(sql.column("SELECT id FROM nested ORDER BY id")).containsExactly(1, 3);
    }

    @Test
    void testEarlierConditionGuardsLaterOne()
    {
        createScenes();
        assertThat(sql.column("SELECT sensor FROM scenes WHERE lower(sensor) = 'colour' AND RS_Count(rast, 3) > 0")).containsExactly("Colour");
    }

    @Test
    void testEarlierConditionGuardsSpatialPredicate()
    {
        sql.execute("CREATE TABLE mixed AS SELECT id, RS_MakeEmptyRaster(1, 'B', 2, 2, 0, 10, 1, -1, 0, 0, srid) rast FROM (VALUES (1, 4326), (2, 0)) t(id, srid)");
        assertThat(sql.column("SELECT id FROM mixed WHERE id % 2 = 1 AND RS_Intersects(rast, ST_GeomFromText('POINT (55000 1060000)', 3857))")).containsExactly(1);
    }

    @Test
    void testLambdaThatCapturesRaster()
    {
        createScenes();
        assertThat(sql.rows("SELECT RS_Width(rast), reduce(ARRAY[1, 2], BIGINT '0', (total, band) -> IF(band <= RS_NumBands(rast), total + RS_Count(rast, band), total), total -> total) FROM scenes ORDER BY 2"))
                .containsExactly(row(2, 4L), row(2, 8L));
    }

    private void createScenes()
    {
        sql.execute("CREATE TABLE scenes AS SELECT sensor, RS_MakeEmptyRaster(bands, 'B', 2, 2, 0, 0, 1) rast FROM (VALUES ('Grey', 1), ('Colour', 3)) t(sensor, bands)");
    }
}
