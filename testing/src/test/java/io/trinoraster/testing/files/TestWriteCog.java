package io.trinoraster.testing.files;

import io.trinoraster.local.client.Sql;
import io.trinoraster.prerequisites.Prerequisites;
import io.trinoraster.testing.TestServer;
import io.trinoraster.testing.Waiting;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

import static io.trinoraster.local.client.Sql.row;
import static org.assertj.core.api.Assertions.assertThat;

final class TestWriteCog
{
    private static final String TILES =
            """
            (SELECT x, y, RS_MapAlgebra(RS_MakeEmptyRaster(1, 'B', 300, 200, 300 * x, -200 * y, 1, -1, 0, 0, 3857), 'uint8', 'out = con(x() % 2 + y() % 2 == 0, 50, 10);') rast
            FROM UNNEST(ARRAY[1, 0]) columns(x), UNNEST(ARRAY[0, 1]) lines(y) WHERE x + y < 2)
            """;
    private static final String DESCRIBE =
            """
            import sys
            from osgeo import gdal
            file = gdal.Open(sys.argv[1])
            band = file.GetRasterBand(1)
            print(file.GetMetadataItem('COMPRESSION', 'IMAGE_STRUCTURE'), (band.GetMaskBand().ReadAsArray() > 0).sum(), band.GetOverview(0).ReadAsArray()[0, 0])
            """;

    @Test
    void testOptions()
            throws IOException
    {
        Sql sql = TestServer.shared().newSchema();
        Path file = TestServer.shared().newFolder().resolve("all.tif");
        String write = "SELECT file.path, file.width, file.height, file.length FROM (SELECT system.write_cog(rast, '" + file + "'%s) file FROM tiles)";
        sql.execute("CREATE TABLE tiles AS SELECT rast FROM " + TILES + " UNION ALL SELECT NULL");

        assertThat(sql.onlyRow(write.formatted(""))).isEqualTo(row("file://" + file, 600L, 400L, Files.size(file)));
        assertThat(Prerequisites.runGdal(DESCRIBE, file)).isEqualTo("DEFLATE 180000 20\n");
        sql.assertFails(write.formatted(", resampling => 'Mode'"), "ALREADY_EXISTS", "overwrite => true");
        sql.execute(write.formatted(", overwrite => true, compression => 'Zstd', resampling => 'Mode'"));
        assertThat(Prerequisites.runGdal(DESCRIBE, file)).isEqualTo("ZSTD 180000 10\n");
        assertThat(sql.value("SELECT RS_Count(RS_FromPath('%s'))".formatted(file))).isEqualTo(180_000L);
    }

    @Test
    void testFileForEachGroup()
    {
        Sql sql = TestServer.shared().newSchema();
        Path folder = TestServer.shared().newFolder();
        assertThat(sql.column("SELECT system.write_cog(rast, '%s/' || CAST(y AS varchar) || '.tif').width FROM %s GROUP BY y ORDER BY y".formatted(folder, TILES))).containsExactly(600L, 300L);
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("0.tif", "1.tif");
    }

    @Test
    void testTilesFarApart()
    {
        Sql sql = TestServer.shared().newSchema();
        Path file = TestServer.shared().newFolder().resolve("sparse.tif");
        assertThat(sql.number("SELECT system.write_cog(RS_MakeEmptyRaster(1, 'B', 2, 2, x, -x, 1), '%s').length FROM UNNEST(ARRAY[0, 20000]) places(x)".formatted(file))).isLessThan(200_000);
        assertThat(sql.onlyRow("SELECT RS_Value(rast, 1, 1, 1), RS_Value(rast, 9000, 9000, 1), RS_Value(rast, 20002, 20002, 1) FROM (SELECT RS_FromPath('%s') rast)".formatted(file))).containsExactly(0.0, null, 0.0);
    }

    @Test
    void testFailuresLeaveNothing()
    {
        Sql sql = TestServer.shared().newSchema();
        Path folder = TestServer.shared().newFolder();
        String file = "'%s/never.tif'".formatted(folder);
        String write = "SELECT system.write_cog(rast, %s) %s FROM %s %s";
        assertThat(sql.value(write.formatted(file, "", TILES, "WHERE x > 5"))).isNull();
        sql.assertFails(write.formatted(file, "", TILES, ", UNNEST(ARRAY[1, 2]) copies(copy)"), "INVALID_FUNCTION_ARGUMENT", "Two tiles overlap");
        sql.assertFails(write.formatted("format('%s/%%s.tif', x)".formatted(folder), "", TILES, ""), "INVALID_FUNCTION_ARGUMENT", "GROUP BY");
        sql.assertFails(write.formatted("IF(x = 0, %s)".formatted(file), "", TILES, ""), "INVALID_FUNCTION_ARGUMENT", "cannot be NULL");
        sql.assertFails(write.formatted("'%s'".formatted(folder), "", TILES, ""), "INVALID_FUNCTION_ARGUMENT", ".tif");
        sql.assertFails(write.formatted(file + ", 'Sum'", "", TILES, ""), "INVALID_FUNCTION_ARGUMENT", "Use Average");
        sql.assertFails(write.formatted(file, "OVER (ORDER BY x)", TILES, ""), "NOT_SUPPORTED", "takes no OVER");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void testCancelFreesTheScratchFile()
    {
        Sql sql = TestServer.shared().newSchema();
        Path folder = TestServer.shared().newFolder();
        String write =
                """
                SELECT system.write_cog(RS_MakeEmptyRaster(1, 'B', 2, 2, 2 * a, 2 * b, 1), '%s/endless.tif')
                FROM UNNEST(sequence(1, 10000)) x (a), UNNEST(sequence(a, a + 9999)) y (b)""".formatted(folder);
        CompletableFuture<Void> running = CompletableFuture.runAsync(() -> sql.assertFails(write, "ADMINISTRATIVELY_KILLED", ""));
        Waiting.await("a scratch file", () -> running.isDone() || holdsScratchFile());
        sql.execute("CALL system.runtime.kill_query('%s')".formatted(sql.value("SELECT query_id FROM system.runtime.queries WHERE query = " + Sql.literal(write))));
        running.join();
        Waiting.await("no scratch file", () -> !holdsScratchFile());
        assertThat(folder).isEmptyDirectory();
    }

    // The file has no name while it is open
    private static boolean holdsScratchFile()
    {
        return Stream.of(new File("/proc/%s/fd".formatted(TestServer.shared().cluster().node(0).handle().pid())).listFiles()).anyMatch(descriptor -> {
            try {
                return Files.readSymbolicLink(descriptor.toPath()).toString().contains("trino-raster-scratch-");
            }
            catch (IOException _) {
                // It was closed meanwhile
                return false;
            }
        });
    }

    @Test
    @Tag("long")
    void testLargerThanTheHeap()
    {
        try (TestServer server = TestServer.start(setup -> setup.heap("2G")); Sql sql = server.newSchema()) {
            Path file = server.newFolder().resolve("large.tif");
            // Uncompressed, so that the file itself passes 4 GB
            assertThat(sql.number(
                    """
                    SELECT system.write_cog(
                        RS_MapAlgebra(RS_MakeEmptyRaster(1, 'B', 500, 500, 500 * x, -500 * y, 1, -1, 0, 0, 3857), 'float64', 'out = floor(worldx() / 100) + 1000 * floor(-worldy() / 100);'),
                        '%s', 'Average', 'None').length
                    FROM UNNEST(sequence(0, 47)) columns(x), UNNEST(sequence(0, 47)) lines(y)
                    """.formatted(file))).isGreaterThan(24_000.0 * 24_000 * Double.BYTES);
            assertThat(Prerequisites.runGdal(
                    """
                    import sys, zlib, numpy as np
                    from osgeo import gdal
                    from osgeo_utils.samples.validate_cloud_optimized_geotiff import validate
                    gdal.SetCacheMax(200 << 20)
                    file = gdal.Open(sys.argv[1])
                    band = file.GetRasterBand(1)
                    print(*validate(file, full_check=True)[:2], band.GetOverviewCount())
                    for image, side in ((band, 100), (band.GetOverview(1), 25)):
                        actual = expected = 0
                        steps = np.arange(image.XSize) // side * 1.0
                        for top in range(0, image.YSize, 500):
                            actual = zlib.crc32(image.ReadAsArray(0, top, image.XSize, 500).round(6), actual)
                            expected = zlib.crc32(steps + 1000 * steps[top:top + 500, None], expected)
                        print(image.XSize, actual == expected)
                    """,
                    file).lines()).containsExactly("[] [] 6", "24000 True", "6000 True");
        }
    }
}
