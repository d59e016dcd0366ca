package io.trinoraster.testing.files;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import io.trinoraster.local.client.Sql;
import io.trinoraster.testing.RecordingProxy.Fault;
import io.trinoraster.testing.RecordingProxy.Request;
import io.trinoraster.testing.S3Server;
import io.trinoraster.testing.TestServer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

import static io.trinoraster.local.client.Sql.row;
import static io.trinoraster.testing.files.PatternTiff.Encoding.DEFLATE;
import static io.trinoraster.testing.files.PatternTiff.Encoding.RAW;
import static java.time.temporal.ChronoUnit.DAYS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

/**
 * A server whose files and warehouse are on S3, with small limits and with access rules.
 */
@TestInstance(PER_CLASS)
final class TestS3Files
{
    private static final int MAX_VALUE_BYTES = 2 << 20;
    private static final PatternTiff SMALL = PatternTiff.tiled(64, 16, RAW);

    private S3Server s3;
    private TestServer server;
    private Sql sql;

    @BeforeAll
    void start(@TempDir Path folder)
            throws IOException
    {
        s3 = S3Server.start("images", "warehouse");
        Path rules = Files.writeString(folder.resolve("rules.json"),
                """
                {"functions": [{"user": "test", "privileges": ["EXECUTE"]}]}
                """);
        server = TestServer.start(setup -> setup
                .catalog("raster", s3.trinoProperties())
                .rasterProperties(s3.trinoProperties())
                .environment("IMAGES_SECRET", S3Server.SECRET_KEY)
                .rasterProperties(ImmutableMap.of(
                        "s3.aws-secret-key", "${ENV:IMAGES_SECRET}",
                        "s3.max-error-retries", "3",
                        "s3.socket-timeout", "10s",
                        "raster.max-value-size", MAX_VALUE_BYTES + "B",
                        "raster.function-memory", "8MB",
                        "raster.out-db.cache-size", "4MB"))
                .allow("s3://images/a")
                .allowWrite("s3://images/a/out")
                .etcFile("access-control.properties", "access-control.name=file\nsecurity.config-file=" + rules));
        sql = server.connect("test", "raster", "on_s3");
        sql.execute("CREATE SCHEMA on_s3");
    }

    @AfterAll
    void stop()
    {
        try (S3Server _ = s3; TestServer _ = server) {
            sql.close();
        }
    }

    @BeforeEach
    void forgetRequests()
    {
        s3.proxy().reset();
    }

    @Test
    void testCubes()
            throws IOException
    {
        Path folder = s3.bucket("images").resolve("a/cubes");
        SparseCube.write(folder.resolve("day.nc"), "2023-01-01", 24, 10).set(5, 2, 4, 7);
        // Without consolidated metadata, so that its arrays are found by listing
        Path array = Files.createDirectories(folder.resolve("inner/store.zarr/t2m"));
        Files.writeString(array.resolveSibling(".zgroup"), "{\"zarr_format\": 2}");
        Files.writeString(array.resolve(".zarray"), "{\"shape\": [2, 2], \"chunks\": [1, 2], \"dtype\": \"|u1\", \"fill_value\": 9}");
        Files.writeString(array.resolve(".zattrs"), "{\"_ARRAY_DIMENSIONS\": [\"y\", \"x\"]}");
        Files.write(array.resolve("1.0"), new byte[] {1, 2});

        String sums = "SELECT sum(RS_SummaryStats(rast, 'sum')) FROM TABLE(system.read_cube(location => 's3://images/a/cubes', out_db => %s)) GROUP BY path ORDER BY path";
        assertThat(sql.column(sums.formatted(false))).containsExactly(7.0, 3.0);
        assertThat(sql.column(sums.formatted(true))).containsExactly(7.0, 3.0);
    }

    // Dated back, since the cache keeps a file that was only just written for one query alone
    private String upload(PatternTiff tiff, String key, int minutesAgo)
            throws IOException
    {
        Files.setLastModifiedTime(tiff.write(s3.bucket("images").resolve(key)), FileTime.from(Instant.now().minusSeconds(60L * minutesAgo)));
        return "s3://images/" + key;
    }

    private void createOnS3(String table, String query)
    {
        sql.execute("CREATE TABLE %s WITH (location = 's3://warehouse/%s') AS %s".formatted(table, table, query));
    }

    private List<Request> sceneRequests(String method)
    {
        return s3.proxy().requests().stream().filter(request -> request.method().equals(method) && request.target().equals("/images/a/scene.tif")).toList();
    }

    @Test
    void testFolderInTheTableAndByReference()
            throws IOException
    {
        for (String name : List.of("one.tif", "São #1 100%.tif", "day=1/two+2.TIF", "._one.tif")) {
            upload(SMALL, "a/folder/" + name, 1);
        }
        upload(SMALL, "a/folder-2/other.tif", 1);
        createOnS3("both_kinds",
                """
                SELECT rast FROM TABLE(system.read_rasters(location => 's3://images/a/folder', tile_size => 32))
                UNION ALL SELECT rast FROM TABLE(system.read_rasters(location => 's3://images/a/folder/', tile_size => 32, out_db => true))
                UNION ALL SELECT RS_FromGeoTiff(content) FROM TABLE(system.read_files(location => 's3a://images/a/folder/one.tif'))
                """);
        assertThat(sql.onlyRow("SELECT count(*), count(RS_BandPath(rast)), sum(RS_SummaryStats(rast, 'sum')) FROM both_kinds")).containsExactly(25L, 12L, 7 * SMALL.sum());
        assertThat(s3.bucket("warehouse").resolve("both_kinds/data")).isNotEmptyDirectory();
    }

    @Test
    void testFivePointsFetchTheHeaderAndFiveBlocks()
            throws IOException
    {
        PatternTiff tiff = PatternTiff.tiled(4096, 256, RAW);
        createOnS3("scene", "SELECT RS_FromPath('%s') rast".formatted(upload(tiff, "a/scene.tif", 2)));
        // Another version, so that nothing of it is cached
        upload(tiff, "a/scene.tif", 1);
        s3.proxy().reset();

        String points = "SELECT RS_Value(rast, ST_Point(x + 0.5, 4095.5 - y)) FROM scene, (VALUES (5, 300), (900, 2000), (2048, 2048), (3000, 77), (4095, 4095)) t(x, y) ORDER BY x";
        assertThat(sql.column(points)).containsExactly(tiff.value(5, 300), tiff.value(900, 2000), tiff.value(2048, 2048), tiff.value(3000, 77), tiff.value(4095, 4095));
        assertThat(sceneRequests("GET")).extracting(TestS3Files::rangeBytes).containsExactly(64L << 10, 128L << 10, 128L << 10, 128L << 10, 128L << 10, 128L << 10);

        s3.proxy().reset();
        sql.execute(points);
        assertThat(sceneRequests("GET")).isEmpty();
        assertThat(sceneRequests("HEAD")).hasSize(1);

        s3.proxy().reset();
        assertThat(sql.value("SELECT cardinality(RS_Tile(rast, 512, 512)) FROM scene")).isEqualTo(64L);
        assertThat(sceneRequests("HEAD")).isEmpty();
    }

    @Test
    void testScatteredZonesFetchEachOfTheirBlocksOnce()
            throws IOException
    {
        PatternTiff tiff = PatternTiff.tiled(2048, 256, RAW);
        // Zones of one pixel, which come back to their blocks when those would long have left the cache
        String zones = "(SELECT id, ST_Buffer(ST_Point(id * 7 %% %1$s %% 8 * 256 + id + 0.5, 2047.5 - id * 7 %% %1$s / 8 * 256), 0.4) zone FROM UNNEST(sequence(0, %2$s)) t(id))";
        IntFunction<List<Double>> expected = blocks -> IntStream.range(0, 3 * blocks).mapToObj(id -> tiff.value(id * 7 % blocks % 8 * 256 + id, id * 7 % blocks / 8 * 256)).toList();

        String uri = upload(tiff, "a/scene.tif", 4);
        assertThat(sql.column("SELECT RS_ZonalStats_Aggr(rast, zone).sum FROM %s, (SELECT RS_FromPath('%s') rast) GROUP BY id ORDER BY id".formatted(zones.formatted(48, 143), uri)))
                .isEqualTo(expected.apply(48));
        assertThat(sceneRequests("GET").stream().mapToLong(TestS3Files::rangeBytes).sum()).isEqualTo((64L << 10) + 48 * (128L << 10));
        assertThat(sceneRequests("HEAD")).hasSize(1);

        upload(tiff, "a/scene.tif", 3);
        s3.proxy().reset();
        assertThat(sql.column("SELECT RS_ZonalStats(rast, zone, 'sum') FROM %s, (SELECT RS_FromPath('%s') rast) ORDER BY id".formatted(zones.formatted(20, 59), uri)))
                .isEqualTo(expected.apply(20));
        assertThat(sceneRequests("GET").stream().mapToLong(TestS3Files::rangeBytes).sum()).isEqualTo((64L << 10) + 20 * (128L << 10));
    }

    @Test
    void testMosaicsMadeOutOfTurnReachTheirOwnGroups()
            throws IOException
    {
        PatternTiff tiff = PatternTiff.tiled(1024, 256, RAW);
        for (int base : List.of(0, 10, 50)) {
            upload(tiff.withBase(base), "a/stack/%s.tif".formatted(base), 1);
        }
        assertThat(sql.column(
                """
                SELECT RS_Value(RS_Mosaic_Aggr(rast, 'median'), 1, 1, 1)
                FROM TABLE(system.read_rasters(location => 's3://images/a/stack', tile_size => 128, out_db => true))
                GROUP BY x, y
                ORDER BY y, x
                """))
                .isEqualTo(IntStream.range(0, 64).mapToObj(tile -> 10 + tiff.value(tile % 8 * 128, tile / 8 * 128)).toList());
    }

    private static long rangeBytes(Request request)
    {
        List<String> ends = Splitter.onPattern("[=-]").splitToList(request.range().orElseThrow());
        return Long.parseLong(ends.get(2)) - Long.parseLong(ends.get(1)) + 1;
    }

    @Test
    void testReplacedObjectIsNotServedFromTheCache()
            throws IOException
    {
        String sum = "SELECT RS_SummaryStats(RS_FromPath('%s'), 'sum')".formatted(upload(SMALL, "a/replaced.tif", 2));
        assertThat(sql.number(sum)).isEqualTo(SMALL.sum());
        upload(SMALL.withBase(1), "a/replaced.tif", 1);
        assertThat(sql.number(sum)).isEqualTo(SMALL.withBase(1).sum());

        // Twice with one time and length, as within one second
        FileTime time = FileTime.from(Instant.now().plus(1, DAYS));
        for (int base = 2; base < 4; base++) {
            Files.setLastModifiedTime(SMALL.withBase(base).write(s3.bucket("images").resolve("a/replaced.tif")), time);
            assertThat(sql.number(sum)).isEqualTo(SMALL.withBase(base).sum());
        }
    }

    @Test
    void testObjectReplacedDuringAQueryIsAnError()
            throws IOException
    {
        PatternTiff tiff = PatternTiff.tiled(512, 256, RAW);
        String uri = upload(tiff, "a/racing.tif", 1);
        s3.proxy().injectFaults(request -> {
            if (request.range().filter(range -> !range.startsWith("bytes=0-")).isPresent()) {
                tiff.withBase(1).write(s3.bucket("images").resolve("a/racing.tif"));
            }
            return Fault.NONE;
        });
        sql.assertFails("SELECT RS_Value(RS_FromPath('%s'), 500, 500, 1)".formatted(uri), "RASTER_READ_FAILED", "racing.tif", "changed");
    }

    @Test
    void testSidecarsCostAFolderNoRequestsAndMayBeRefused()
            throws IOException
    {
        String uri = upload(SMALL, "a/beside/plain.tif", 1);
        upload(SMALL, "a/beside/scaled.tif", 1);
        Files.writeString(s3.bucket("images").resolve("a/beside/scaled.tif.aux.xml"), "<PAMDataset><PAMRasterBand band='1'><Scale>2</Scale></PAMRasterBand></PAMDataset>");
        assertThat(sql.number("SELECT sum(RS_SummaryStats(rast, 'sum')) FROM TABLE(system.read_rasters('s3://images/a/beside'))")).isEqualTo(3 * SMALL.sum());
        assertThat(s3.proxy().requests().stream().map(Request::target).filter(target -> target.startsWith("/images/a/beside/")))
                .containsOnly("/images/a/beside/plain.tif", "/images/a/beside/scaled.tif", "/images/a/beside/scaled.tif.aux.xml");

        s3.proxy().injectFaults(request -> request.target().contains("/plain.") && !request.target().endsWith(".tif") ? Fault.FORBIDDEN : Fault.NONE);
        assertThat(sql.number("SELECT RS_SummaryStats(RS_FromPath('%s'), 'sum')".formatted(uri))).isEqualTo(SMALL.sum());
    }

    @Test
    void testFaultsGiveTheRightResultOrAClearError()
            throws IOException
    {
        for (Fault fault : List.of(Fault.UNAVAILABLE, Fault.CUT_SHORT, Fault.STALL)) {
            String uri = upload(SMALL, "a/faults/%s.tif".formatted(fault), 1);
            Set<Request> spoiled = ConcurrentHashMap.newKeySet();
            s3.proxy().injectFaults(request -> request.target().contains("/faults/") && request.range().isPresent() && spoiled.add(request) ? fault : Fault.NONE);
            assertThat(sql.number("SELECT RS_SummaryStats(rast, 'sum') + RS_SummaryStats(RS_FromPath(path), 'sum') FROM TABLE(system.read_rasters('%s'))".formatted(uri))).isEqualTo(2 * SMALL.sum());
            assertThat(spoiled).hasSize(2);
        }
        String uri = upload(SMALL, "a/faults/lasting.tif", 1);
        s3.proxy().injectFaults(request -> request.range().isPresent() ? Fault.CUT_SHORT : Fault.NONE);
        sql.assertFails("SELECT try(RS_Count(RS_FromPath('%s')))".formatted(uri), "RASTER_READ_FAILED", uri);
        sql.assertFails("SELECT count(rast) FROM TABLE(system.read_rasters(location => '%s', keep_going => true))".formatted(uri), "RASTER_READ_FAILED", uri);
    }

    @Test
    void testPrefixAllowsWholeNamesOnly()
            throws IOException
    {
        upload(SMALL, "ab/private.tif", 1);
        for (String uri : List.of("s3://images/ab/private.tif", "s3://images/a/../ab/private.tif", "s3://images/a/%2e%2e/ab/private.tif", "s3://warehouse/a/private.tif")) {
            sql.assertFails("SELECT RS_Width(RS_FromPath('%s'))".formatted(uri), "PERMISSION_DENIED");
            sql.assertFails("SELECT path FROM TABLE(system.read_files('%s'))".formatted(uri), "PERMISSION_DENIED");
        }
        assertThat(s3.proxy().requests()).noneMatch(request -> request.target().contains("private.tif"));
    }

    @Test
    void testFileLargerThanEveryLimitStreamsInTiles()
            throws IOException
    {
        PatternTiff striped = new PatternTiff(8192, 2048, 8192, 4, 0, 0, DEFLATE);
        String uri = upload(striped, "a/striped.tif", 1);
        sql.assertFails("SELECT rast FROM TABLE(system.read_rasters('%s'))".formatted(uri), "RASTER_TOO_LARGE", uri, "tile_size");
        sql.assertFails("SELECT RS_AsInDB(RS_FromPath('%s'))".formatted(uri), "RASTER_TOO_LARGE", "raster.max-value-size");
        createOnS3("tiles", "SELECT x, y, rast FROM TABLE(system.read_rasters(location => '%s', tile_size => 256))".formatted(uri));
        assertThat(sql.onlyRow("SELECT count(*), sum(RS_SummaryStats(rast, 'sum')) FROM tiles")).containsExactly(256L, striped.sum());
        assertThat(sql.number("SELECT RS_SummaryStats(RS_FromPath('%s'), 'sum')".formatted(uri))).isEqualTo(striped.sum());
    }

    @Test
    void testLimitOfOneValue()
    {
        String length = "SELECT length(content) FROM TABLE(system.read_files('%s'))";
        assertThat(sql.number(length.formatted(s3.put("images", "a/fits.bin", new byte[MAX_VALUE_BYTES])))).isEqualTo(MAX_VALUE_BYTES);
        assertThat(sql.number(length.formatted(s3.put("images", "a/empty.bin", new byte[0])))).isZero();
        sql.assertFails(length.formatted(s3.put("images", "a/large.bin", new byte[MAX_VALUE_BYTES + 1])), "RASTER_TOO_LARGE", "large.bin");
    }

    @Test
    void testWriteFiles()
    {
        String write = "SELECT * FROM TABLE(system.write_files(input => TABLE(SELECT 'x/one.bin' name, X'%s' content), location => 's3://images/%s', overwrite => %s))";
        assertThat(sql.rows(write.formatted("01", "a/out", false))).containsExactly(row("s3://images/a/out/x/one.bin", 1L));
        sql.assertFails(write.formatted("02", "a/out", false), "ALREADY_EXISTS", "one.bin");
        sql.execute(write.formatted("0304", "a/out", true));
        assertThat(s3.bucket("images").resolve("a/out/x/one.bin")).hasBinaryContent(new byte[] {3, 4});
        sql.assertFails(write.formatted("01", "a", false), "PERMISSION_DENIED", "raster.writable-locations");
    }

    @Test
    void testWriteCog()
    {
        // Far more than one value or the functions' memory, and more than one part of an upload
        String write =
                """
                SELECT system.write_cog(RS_MapAlgebra(RS_MakeEmptyRaster(1, 'B', 400, 400, 400 * x, -400 * y, 1), 'float64', 'out = worldx() - 4000 * worldy();'), 's3://images/%s', 'Average', 'None').width
                FROM UNNEST(sequence(0, 4)) columns(x), UNNEST(sequence(0, 3)) lines(y)
                """;
        assertThat(sql.value(write.formatted("a/out/whole.tif"))).isEqualTo(2000L);
        assertThat(sql.number("SELECT RS_SummaryStats(RS_FromPath('s3://images/a/out/whole.tif'), 'mean')")).isEqualTo(1000 + 4000 * 800);
        sql.assertFails(write.formatted("a/out/whole.tif"), "ALREADY_EXISTS", "whole.tif");
        sql.assertFails(write.formatted("a/whole.tif"), "PERMISSION_DENIED", "raster.writable-locations");
        try (Sql guest = server.connect("guest", "raster", "on_s3")) {
            guest.assertFails(write.formatted("a/out/guest.tif"), "PERMISSION_DENIED", "Cannot execute function");
        }
    }

    @Test
    void testSizeErrorsNameAWayOutThatWorks()
    {
        String large = "RS_MakeEmptyRaster(1, 'B', 1500, 1500, 0, 0, 1)";
        sql.assertFails("SELECT RS_AsCOG(%s)".formatted(large), "RASTER_TOO_LARGE", "system.write_cog");
        assertThat(sql.value("SELECT system.write_cog(%s, 's3://images/a/out/large.tif').height".formatted(large))).isEqualTo(1500L);

        sql.assertFails("SELECT RS_AsPNG(%s)".formatted(large), "RASTER_TOO_LARGE", "RS_Resample");
        assertThat(sql.number("SELECT length(RS_AsPNG(RS_Resample(%s, 500, 500, false, 'Average')))".formatted(large))).isPositive();

        String tiles = "TABLE(system.read_rasters(location => 's3://images/a/out/large.tif', tile_size => 500))";
        sql.assertFails("SELECT RS_Mosaic_Aggr(rast) FROM " + tiles, "RASTER_TOO_LARGE", "GROUP BY x, y", "system.write_cog");
        assertThat(sql.column("SELECT RS_Width(RS_Mosaic_Aggr(rast)) FROM %s GROUP BY x, y".formatted(tiles))).hasSize(9);

        String file = "TABLE(system.read_files('%s'))".formatted(s3.put("images", "a/bytes.bin", new byte[MAX_VALUE_BYTES + 1]));
        sql.assertFails("SELECT content FROM " + file, "RASTER_TOO_LARGE", "Leave out the content column");
        assertThat(sql.column("SELECT path FROM " + file)).hasSize(1);

        String histogram = "SELECT cardinality(RS_AreaHistogram(rast, RS_Envelope(rast))) FROM (SELECT RS_MapAlgebra(RS_MakeEmptyRaster(1, 'B', 500, 500, 0, 1, 1e-3, -1e-3, 0, 0, 4326), 'int32', 'out = %s;') rast)";
        sql.assertFails(histogram.formatted("x() + 500 * y()"), "RASTER_TOO_LARGE", "classes");
        assertThat(sql.value(histogram.formatted("floor((x() + 500 * y()) / 1000)"))).isEqualTo(250L);
    }

    @Test
    void testWriteWhoseAnswerIsLost()
    {
        AtomicBoolean first = new AtomicBoolean(true);
        s3.proxy().injectFaults(request -> request.method().equals("PUT") && first.getAndSet(false) ? Fault.ANSWER_LOST : Fault.NONE);
        assertThat(sql.rows("SELECT * FROM TABLE(system.write_files(TABLE(SELECT 'once.bin' name, X'0506' content), 's3://images/a/out'))"))
                .containsExactly(row("s3://images/a/out/once.bin", 2L));
        assertThat(first).isFalse();
        assertThat(s3.bucket("images").resolve("a/out/once.bin")).hasBinaryContent(new byte[] {5, 6});
    }

    @Test
    void testAccessControlDeniesTheTableFunctions()
    {
        try (Sql guest = server.connect("guest", "raster", "on_s3")) {
            for (String call : List.of("read_files('s3://images/a')", "read_rasters('s3://images/a')", "write_files(TABLE(SELECT 'a' name, X'01' content), 's3://images/a/out')")) {
                guest.assertFails("SELECT * FROM TABLE(system.%s)".formatted(call), "PERMISSION_DENIED", "Cannot execute function");
            }
        }
    }
}
