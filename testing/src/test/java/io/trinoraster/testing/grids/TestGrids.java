package io.trinoraster.testing.grids;

import io.trinoraster.local.client.Sql;
import io.trinoraster.local.server.LocalServer;
import io.trinoraster.testing.TestServer;
import org.junit.jupiter.api.Test;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

import static io.trinoraster.local.client.Sql.row;
import static org.assertj.core.api.Assertions.assertThat;

final class TestGrids
{
    // Column + 1000 * row, from a corner that is on no tile's
    private static final String RAMP = "RS_MapAlgebra(RS_MakeEmptyRaster(1, 'B', 100, 80, 500030, 5000050, 10, -10, 0, 0, 32633), 'I', 'out = con(x() == 7, null, x() + 1000 * y());', -1)";
    private static final double RAMP_TOTAL = 80.0 * (4950 - 7) + 99 * 1000.0 * 3160;

    private final Sql sql = TestServer.shared().newSchema();
    private final Path folder = TestServer.shared().newFolder();

    @Test
    void testTilesStayReferencesThroughExchangesAndTables()
            throws IOException
    {
        write("ramp.tif", "RS_AsGeoTiff(%s)".formatted(RAMP));
        sql.execute("CREATE TABLE tiles (kind varchar, x integer, y integer, rast raster)");
        sql.execute("INSERT INTO tiles SELECT 'aligned', x, y, arbitrary(rast) FROM %s GROUP BY x, y".formatted(read("out_db => true, grid => RS_Grid(32633, 10, 32)")));
        sql.execute("INSERT INTO tiles SELECT 'warped', x, y, rast FROM " + read("out_db => true, grid => RS_Grid(4326, 0.0003, 16), resampling => 'Sum'"));
        assertThat(sql.rows("SELECT kind, bool_and(RS_BandPath(rast) IS NOT NULL), round(sum(RS_SummaryStats(rast, 'sum')) / %s, 6) FROM tiles GROUP BY kind ORDER BY kind".formatted(RAMP_TOTAL)))
                .containsExactly(row("aligned", true, 1.0), row("warped", true, 1.0));

        sql.execute("CREATE TABLE edited AS SELECT RS_Trim(rast, 2) trimmed, RS_SetSRID(rast, 4258) relabelled, RS_AsInDB(rast) loaded, x, y FROM tiles WHERE kind = 'warped'");
        Files.delete(folder.resolve("ramp.tif"));
        assertThat(sql.value(
                """
                SELECT bool_and(RS_BandAsArray(trimmed, 1) IS NOT DISTINCT FROM RS_BandAsArray(RS_Trim(loaded, 2), 1) AND RS_Count(relabelled) = RS_Count(loaded))
                FROM edited
                """)).isEqualTo(true);
    }

    @Test
    void testFiltersOnKeysSpareTiles()
            throws IOException
    {
        write("ramp.tif", "RS_AsGeoTiff(%s)".formatted(RAMP));
        Sql.Result result = sql.execute("SELECT x, y, RS_Value(rast, 1, 1, 1) FROM %s WHERE x IN (5001, 5003) AND y = -50000 ORDER BY x".formatted(read("grid => RS_Grid(32633, 10, 10)")));
        assertThat(result.rows()).containsExactly(row(5001, -50000, null), row(5003, -50000, 5027.0));
        assertThat(sql.finalInfo(result).at("/queryStats/physicalInputPositions").asLong()).isEqualTo(2);
    }

    @Test
    void testJoinOnKeysSkipsFiles()
    {
        sql.execute(
                """
                CREATE TABLE tiles WITH (partitioning = ARRAY['truncate(y, 2)']) AS
                SELECT x, y, RS_MapAlgebra(cell, 'I', 'out = floor(worldx() / 160);') rast
                FROM UNNEST(RS_Cells(RS_MakeEmptyRaster(1, 'B', 320, 320, 0, 0, 10, -10, 0, 0, 32633), RS_Grid(32633, 10, 16))) t(x, y, cell)
                """);
        sql.execute("CREATE TABLE plots AS SELECT ST_AsBinary(ST_Point(1000, -2000)) place");
        sql.execute("SET SESSION join_distribution_type = 'PARTITIONED'");
        sql.execute("SET SESSION join_reordering_strategy = 'NONE'");
        sql.execute("SET SESSION raster.dynamic_filtering_wait_timeout = '1m'");
        String join = "SELECT RS_SummaryStats(rast, 'max') FROM tiles JOIN (SELECT x, y FROM plots, UNNEST(RS_Cells(ST_GeomFromWKB(place, 32633), RS_Grid(32633, 10, 16))) t(x, y, cell)) USING (x, y)";
        assertThat((String) sql.value("EXPLAIN " + join)).contains("distribution = PARTITIONED");
        Sql.Result result = sql.execute(join);
        assertThat(result.rows()).containsExactly(row(6.0));
        // One file of 40 tiles among the 400, and the plot
        assertThat(sql.finalInfo(result).at("/queryStats/physicalInputPositions").asLong()).isLessThanOrEqualTo(41);
    }

    @Test
    void testOverviewsAreReadWhereGdalwarpReadsThem()
            throws IOException
    {
        // Overviews by Max hold 9 everywhere, where the full resolution has it in one pixel of four
        write("spots.tif", "RS_AsCOG(RS_MapAlgebra(RS_MakeEmptyRaster(1, 'B', 128, 128, 0, 1280, 10, -10, 0, 0, 32633), 'B', 'out = con(x() % 2 + y() % 2 == 0, 9, 1);'), 'Deflate', 32, 0.5, 'Max')");
        for (List<Object> expected : List.of(row("NearestNeighbor", 9.0), row("Bilinear", 9.0), row("Average", 9.0), row("Min", 1.0), row("Sum", 48.0))) {
            assertThat(sql.onlyRow(
                    """
                    SELECT (SELECT avg(RS_SummaryStats(rast, 'mean')) FROM %s),
                           (SELECT RS_SummaryStats(RS_Warp_Aggr(rast, RS_Grid(32633, 40, 32, 0, 1280), '%s'), 'mean') FROM %s)
                    """.formatted(read("grid => RS_Grid(32633, 40, 16), resampling => '%s'".formatted(expected.getFirst())), expected.getFirst(), read("tile_size => 50, out_db => true"))))
                    .as("%s", expected.getFirst())
                    .containsOnly(expected.getLast());
        }
        assertThat(sql.onlyRow(
                """
                SELECT RS_SummaryStats(RS_Resample(rast, 96, 96, false, 'Average'), 'mean') < 4, RS_SummaryStats(RS_Resample(RS_AsInDB(rast), 32, 32, false, 'Average'), 'mean'),
                       RS_AsPNG(rast, 32) = RS_AsPNG(RS_MapAlgebra(RS_MakeEmptyRaster(1, 'B', 32, 32, 0, 0, 1), 'B', 'out = 9;'))
                FROM %s
                """.formatted(read("out_db => true")))).containsExactly(true, 3.0, true);
    }

    @Test
    void testMistakesAreNamed()
            throws IOException
    {
        write("nowhere.tif", "RS_AsGeoTiff(RS_MakeEmptyRaster(1, 'B', 4, 4, 0, 4, 1))");
        String invalid = "INVALID_FUNCTION_ARGUMENT";
        sql.assertFails("SELECT x FROM " + read("grid => RS_Grid(32633, 10, 16)"), invalid, "nowhere.tif has no CRS");
        assertThat((String) sql.value("SELECT error FROM " + read("grid => RS_Grid(32633, 10, 16), keep_going => true"))).contains("has no CRS");
        sql.assertFails("SELECT x FROM " + read("grid => RS_Grid(32633, 10, 16), tile_size => 4"), invalid, "either grid or tile_size");
        sql.assertFails("SELECT x FROM " + read("resampling => 'Sum'"), invalid, "needs a grid");
        sql.assertFails("SELECT RS_Grid(32633, -10, 16)", invalid, "pixel size");
        sql.assertFails("SELECT RS_XYZCell(2, 4, 0)", invalid, "0 to 3");
        sql.assertFails("SELECT RS_Trim(RS_Grid(32633, 10, 16), 8)", invalid, "leaves nothing");
        sql.assertFails("SELECT RS_Warp_Aggr(%1$s, cell) FROM UNNEST(RS_Cells(%1$s, RS_Grid(32633, 10, 64))) t(x, y, cell)".formatted(RAMP), invalid, "same reference");
        sql.assertFails("SELECT RS_Stack(RS_Grid(32633, 10, 16), RS_Grid(32633, 20, 16))", invalid, "grid =>");
    }

    private void write(String name, String content)
            throws IOException
    {
        Files.write(folder.resolve(name), (byte[]) sql.value("SELECT " + content));
    }

    private String read(String arguments)
    {
        return "TABLE(system.read_rasters(location => '%s', %s))".formatted(LocalServer.location(folder), arguments);
    }
}
