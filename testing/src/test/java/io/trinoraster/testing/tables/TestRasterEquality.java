package io.trinoraster.testing.tables;

import io.trinoraster.local.client.Sql;
import io.trinoraster.testing.TestServer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

import static io.trinoraster.local.client.Sql.row;
import static org.assertj.core.api.Assertions.assertThat;

final class TestRasterEquality
{
    private static final TestServer SERVER = TestServer.shared();
    private static final Sql SQL = SERVER.newSchema();
    private static final String RASTER = "RS_MapAlgebra(RS_MakeEmptyRaster(1, 'B', 80, 80, %s, 1, 0.01, -0.01, 0, 0, 4326), '%s', 'out = %s;')";

    @BeforeAll
    static void createTables()
    {
        // Two alike at each of five places
        SQL.execute("CREATE TABLE tiles AS SELECT id, %s rast FROM UNNEST(sequence(0, 9)) t(id)".formatted(RASTER.formatted("id / 2", "US", "x() + 100 * y()")));
        SQL.execute("INSERT INTO tiles VALUES (10, NULL)");
        SQL.execute("CREATE TABLE zones AS SELECT ST_Point(east, 0.5) geom FROM (VALUES 1.2, 1.4, 3.5) t(east)");
    }

    @AfterAll
    static void disconnect()
    {
        SQL.close();
    }

    @Test
    void testCorrelatedSubqueries()
    {
        String zones = "FROM zones WHERE RS_Intersects(rast, geom)";
        assertThat(SQL.column("SELECT id FROM tiles WHERE EXISTS (SELECT 1 %s) ORDER BY 1".formatted(zones))).containsExactly(2L, 3L, 6L, 7L);
        assertThat(SQL.column("SELECT id FROM tiles WHERE NOT EXISTS (SELECT 1 %s) ORDER BY 1".formatted(zones))).containsExactly(0L, 1L, 4L, 5L, 8L, 9L, 10L);
        assertThat(SQL.rows("SELECT (SELECT count(*) %s), RS_SummaryStats(rast, 'max') FROM tiles WHERE id IN (0, 2) ORDER BY id".formatted(zones))).containsExactly(row(0L, 7979.0), row(2L, 7979.0));
    }

    @Test
    void testConstantInEachPartOfAUnion()
    {
        assertThat(SQL.value("SELECT RS_Width(RS_Warp_Aggr(rast, RS_XYZCell(1, 1, 0))) FROM (SELECT rast FROM tiles UNION ALL SELECT rast FROM tiles WHERE id = 0)")).isEqualTo(256);
    }

    @Test
    void testValuesCountAndNotHowTheyAreHeld()
    {
        String first = RASTER.formatted(0, "US", "x() + 100 * y()");
        assertThat(SQL.column("SELECT id FROM tiles WHERE rast = %s ORDER BY 1".formatted(first))).containsExactly(0L, 1L);
        assertThat(SQL.value("SELECT count(DISTINCT rast) FROM (SELECT rast FROM tiles UNION ALL SELECT %s)".formatted(first))).isEqualTo(5L);
        assertThat(SQL.value("SELECT count(*) FROM tiles a JOIN (SELECT rast FROM tiles WHERE id = 10) b ON a.rast IS NOT DISTINCT FROM b.rast")).isEqualTo(1L);
        assertThat(SQL.value("SELECT count(*) FROM tiles WHERE rast = RS_XYZCell(0, 0, 0) OR rast IS NULL")).isEqualTo(1L);
        for (String other : new String[] {RASTER.formatted(0, "I", "x() + 100 * y()"), RASTER.formatted(0, "US", "min(x() + 100 * y(), 7978)"), "RS_SetBandNoDataValue(%s, 9999)".formatted(first)}) {
            assertThat(SQL.value("SELECT %s = %s".formatted(first, other))).as(other).isEqualTo(false);
        }
        assertThat(SQL.value("SELECT %1$s = %1$s".formatted(RASTER.formatted(0, "D", "null")))).isEqualTo(true);
    }

    @Test
    void testReferencesAreNotRead()
            throws IOException
    {
        Path file = Files.write(SERVER.newFolder().resolve("tile.tif"), (byte[]) SQL.value("SELECT RS_AsGeoTiff(rast) FROM tiles WHERE id = 0"));
        SQL.execute("CREATE TABLE outside AS SELECT rast FROM TABLE(system.read_rasters(location => '%s', tile_size => 40, out_db => true)), UNNEST(sequence(1, 3))".formatted(file));
        Files.delete(file);
        assertThat(SQL.value("SELECT count(DISTINCT rast) FROM outside")).isEqualTo(4L);
    }
}
