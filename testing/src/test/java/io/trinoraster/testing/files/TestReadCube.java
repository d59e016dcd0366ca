package io.trinoraster.testing.files;

import com.google.common.collect.ImmutableList;
import io.trinoraster.local.client.Sql;
import io.trinoraster.prerequisites.Prerequisites;
import io.trinoraster.testing.TestServer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

import static io.trinoraster.local.client.Sql.row;
import static org.assertj.core.api.Assertions.assertThat;

final class TestReadCube
{
    private static final String INVALID = "INVALID_FUNCTION_ARGUMENT";
    private static final TestServer SERVER = TestServer.shared();
    private static final Sql SQL = SERVER.newSchema();

    @AfterAll
    static void disconnect()
    {
        SQL.close();
    }

    private static String cube(Path path, String arguments)
    {
        return "TABLE(system.read_cube(location => '%s'%s))".formatted(path, arguments);
    }

    @Test
    void testOnePointOfAHugeCube()
            throws IOException
    {
        // 36 GB. Noon on 1 February, at 10 west and 50 north
        Path path = SparseCube.write(SERVER.newFolder().resolve("year.nc"), "2023-01-01", 8760, 0.25).set(31 * 24 + 12, 1400, 160, 280).path();
        String point = "SELECT RS_Value(rast, ST_Point(-10, 50)) FROM %s WHERE time = TIMESTAMP '2023-02-01 12:00' AND RS_Intersects(rast, ST_Point(-10, 50))";
        assertThat(SQL.column(point.formatted(cube(path, "")))).containsExactly(280.0);
        assertThat(SQL.column(point.formatted(cube(path, ", tile_size => 256")))).containsExactly(280.0);
        assertThat(SQL.bytesRead(point.formatted(cube(path, "")))).isBetween(1L, 1L << 20);
        String steps = "SELECT count(*), max(time_label), max(RS_Width(rast)) FROM " + cube(path, "");
        assertThat(SQL.onlyRow(steps)).containsExactly(8760L, "2023-12-31 23:00:00", 1440);
        assertThat(SQL.bytesRead(steps)).isZero();

        // A filter that no scan can take on
        String noons = "SELECT sum(RS_Value(rast, ST_Point(-10, 50))) FROM %s WHERE day(time) = 1 AND hour(time) = 12".formatted(cube(path, ""));
        assertThat(SQL.number(noons)).isEqualTo(280);
        assertThat(SQL.bytesRead(noons)).isBetween(12L, 12L << 20);
        Files.delete(path);
    }

    @Test
    void testRowsMoveWithoutTheirPixels()
            throws IOException
    {
        // 3 GB, in steps of 4 MB
        Path path = SparseCube.write(SERVER.newFolder().resolve("month.nc"), "2023-01-01", 744, 0.25).set(2, 1400, 160, 3).set(3, 1400, 160, 4).path();
        String steps = cube(path, "");
        String value = "RS_Value(%s, ST_Point(-10, 50))";
        String first = "SELECT %s, RS_BandPath(rast) IS NULL FROM %s ORDER BY time LIMIT 200".formatted(value.formatted("rast"), steps);
        assertThat(SQL.rows(first)).hasSize(200).startsWith(row(0.0, true), row(0.0, true), row(3.0, true), row(4.0, true));
        assertThat(SQL.bytesRead("SELECT * FROM %s LIMIT 200".formatted(steps))).isZero();
        assertThat(SQL.number("SELECT sum(%s * %s) FROM %3$s a JOIN %3$s b ON b.time = a.time + INTERVAL '1' HOUR".formatted(value.formatted("a.rast"), value.formatted("b.rast"), steps))).isEqualTo(12);

        SQL.execute("CREATE TABLE third AS SELECT hours[TIMESTAMP '2023-01-01 02:00:00.000000'] rast FROM (SELECT map_agg(time, rast) hours FROM %s)".formatted(steps));
        Files.delete(path);
        assertThat(SQL.value("SELECT %s FROM third".formatted(value.formatted("rast")))).isEqualTo(3.0);
    }

    @Test
    void testStepLargerThanAnyValue()
            throws IOException
    {
        // 2.6 GB
        Path path = SparseCube.write(SERVER.newFolder().resolve("fine.nc"), "2023-01-01", 1, 0.01).set(0, 35000, 4000, 7).path();
        assertThat(SQL.value("SELECT RS_Value(rast, ST_Point(-10, 50)) FROM %s LIMIT 1".formatted(cube(path, "")))).isEqualTo(7.0);
        SQL.assertFails("CREATE TABLE whole AS SELECT rast FROM " + cube(path, ""), "RASTER_TOO_LARGE", "tile_size", "read_cube");
        Files.delete(path);
    }

    @Test
    void testFiltersLoseNoRow()
            throws IOException
    {
        Path folder = SERVER.newFolder();
        SparseCube.write(folder.resolve("first.nc"), "2023-01-31", 30, 10);
        SparseCube.write(folder.resolve("later/second.nc"), "2023-03-01", 30, 10);
        for (String arguments : ImmutableList.of(", tile_size => 10", ", grid => RS_Grid(4326, 20, 5)")) {
            for (String condition : ImmutableList.of(
                    "date(time) = DATE '2023-02-01' OR time > TIMESTAMP '2023-03-02 03:00'",
                    "time_label LIKE '2023-03-01 1%' AND variable = 't2m'",
                    "x IN (0, 1) AND y <> 1 AND path LIKE '%first.nc'",
                    "RS_Intersects(rast, ST_Point(-20, 30))",
                    "RS_DWithin(rast, ST_Point(179, -60), 900000) AND time IS NOT NULL")) {
                long expected = (long) SQL.value("SELECT count_if(%s) FROM %s".formatted(condition, cube(folder, arguments)));
                assertThat(expected).as(condition).isPositive();
                assertThat(SQL.value("SELECT count(*) FROM %s WHERE %s".formatted(cube(folder, arguments), condition))).as(condition).isEqualTo(expected);
            }
        }
        assertThat(SQL.value("SELECT count(*) FROM " + cube(folder, ", subfolders => false"))).isEqualTo(30L);
    }

    @Test
    void testStoredPixelsAndReferences()
            throws IOException
    {
        Path path = SparseCube.write(SERVER.newFolder().resolve("day.nc"), "2023-01-01", 24, 10).set(5, 2, 4, 7).set(6, 2, 4, 8).path();
        for (String arguments : ImmutableList.of("grid => RS_Grid(4326, 5, 16)", "out_db => true, grid => RS_Grid(4326, 5, 16)", "tile_size => 16", "tile_size => 16, out_db => true")) {
            SQL.execute("CREATE OR REPLACE TABLE steps AS SELECT * FROM " + cube(path, ", " + arguments));
            boolean references = arguments.contains("out_db => true");
            assertThat(SQL.rows("SELECT hour(time), RS_Value(rast, ST_Point(21, 51)), RS_BandPath(rast) IS NOT NULL FROM steps WHERE RS_Value(rast, ST_Point(21, 51)) > 0 ORDER BY 1"))
                    .as(arguments)
                    .containsExactly(row(5L, 7.0, references), row(6L, 8.0, references));
        }
        SparseCube.write(path, "2023-01-01", 3, 10);
        SQL.assertFails("SELECT sum(RS_Count(rast)) FROM steps", "RASTER_READ_FAILED", "day.nc", "Load it again");
    }

    @Test
    void testZonesThatMeetEveryStep()
            throws IOException
    {
        // Cells of 10 degrees around 20 east and 20 west, at 50 north. The global grid ends at 355 east
        SparseCube day = SparseCube.write(SERVER.newFolder().resolve("day.nc"), "2023-01-01", 24, 10);
        for (int hour = 0; hour < 24; hour++) {
            day.set(hour, 2, 4, hour).set(hour, 34, 4, 100);
        }
        String means =
                """
                SELECT round(RS_AreaStats_Aggr(rast, zone).mean, 6), count(*)
                FROM %s JOIN (
                    SELECT west, ST_GeometryFromText(format('POLYGON ((%%s 46, %%s 46, %%2$s 54, %%1$s 54, %%1$s 46))', west, west + 8)) zone
                    FROM (VALUES -24, 16, 23) zones (west)) ON RS_Intersects(rast, zone)
                GROUP BY west ORDER BY west
                """;
        assertThat(SQL.rows(means.formatted(cube(day.path(), "")))).containsExactly(row(100.0, 24L), row(11.5, 24L), row(2.875, 24L));

        // Weights need to fit only the rasters that a zone meets
        String weighted =
                """
                SELECT RS_AreaStats_Aggr(rast, ST_GeometryFromText('POLYGON ((16 46, 24 46, 24 54, 16 46))'), 1, weights).max
                FROM %s, (SELECT RS_MapAlgebra(RS_MakeEmptyRaster(1, 'D', 10, 10, %s, 95, 10, -10, 0, 0, 4326), 'D', 'out = 2;') weights)
                """;
        assertThat(SQL.value(weighted.formatted(cube(day.path(), ", tile_size => 10"), -5))).isEqualTo(23.0);
        SQL.assertFails(weighted.formatted(cube(day.path(), ", tile_size => 10"), 5), INVALID, "grids differ");
    }

    @Test
    void testErrors()
            throws IOException
    {
        Path folder = SERVER.newFolder();
        Path path = SparseCube.write(folder.resolve("day.nc"), "2023-01-01", 2, 10).path();
        SQL.assertFails("SELECT * FROM " + cube(path, ", variables => ARRAY['rain']"), INVALID, "'rain'", "t2m(time=2, lat=19, lon=36)");
        SQL.assertFails("SELECT * FROM " + cube(folder, ", variables => ARRAY['t2m', 'rain']"), INVALID, "[rain]", "t2m(");
        SQL.assertFails("SELECT * FROM " + cube(path, ", variables => ARRAY[NULL]"), INVALID, "variables");
        SQL.assertFails("SELECT * FROM " + cube(folder, ", glob => '*.zarr'"), INVALID, "*.zarr", "glob");
        SQL.assertFails("SELECT * FROM " + cube(Files.writeString(folder.resolve("notes.txt"), "text"), ""), INVALID, "notes.txt", "neither a NetCDF file nor a Zarr store");
        SQL.assertFails("SELECT * FROM " + cube(folder.resolve("absent.nc"), ""), "RASTER_READ_FAILED", "absent.nc");
        SQL.assertFails("SELECT * FROM " + cube(SERVER.scratch().resolveSibling("elsewhere.nc"), ""), "PERMISSION_DENIED", "raster.external-locations");
        Files.write(path, Arrays.copyOf(Files.readAllBytes(path), 3000));
        SQL.assertFails("SELECT * FROM " + cube(folder, ""), INVALID, "day.nc", "cut short");
    }

    @Test
    void testFolderOfStores()
    {
        Path folder = Prerequisites.sharedData().resolve("delivered/zarr");
        assertThat(SQL.rows("SELECT count(*), count(DISTINCT time) FROM %s GROUP BY path".formatted(cube(folder, ", glob => 'bcsd*.zarr'")))).containsExactly(row(24L, 12L), row(24L, 12L));
    }
}
