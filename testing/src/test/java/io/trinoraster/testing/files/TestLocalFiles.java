package io.trinoraster.testing.files;

import com.google.common.base.Splitter;
import io.trinoraster.local.client.Sql;
import io.trinoraster.prerequisites.Prerequisites;
import io.trinoraster.testing.TestServer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;

import static io.trinoraster.local.client.Sql.literal;
import static io.trinoraster.local.client.Sql.row;
import static io.trinoraster.testing.files.PatternTiff.Encoding.DEFLATE;
import static io.trinoraster.testing.files.PatternTiff.Encoding.RAW;
import static java.lang.Math.ceilDiv;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

final class TestLocalFiles
{
    private static final PatternTiff SMALL = PatternTiff.tiled(64, 16, RAW);
    private static final Sql SQL = TestServer.shared().newSchema();

    private final Path folder = TestServer.shared().newFolder();

    private static String table(String function, Path location, String arguments)
    {
        return "TABLE(system.%s(location => %s%s))".formatted(function, literal(location.toUri().toString()), arguments);
    }

    private static String fromPath(Path file)
    {
        return "RS_FromPath(%s)".formatted(literal(file.toString()));
    }

    private List<Object> names(String function, String arguments)
    {
        return SQL.column("SELECT regexp_replace(path, '.*/%s/') FROM %s ORDER BY 1".formatted(folder.getFileName(), table(function, folder, arguments)));
    }

    @Test
    void testFolderAsPeopleKeepIt()
            throws IOException
    {
        for (String name : List.of("a.tif", "B.TIFF", "São #1 100%.tif", "c%20d.tif", "._a.tif", ".hidden/e.tif", "day=1/f.tif")) {
            SMALL.write(folder.resolve(name));
        }
        Files.writeString(folder.resolve("notes.txt"), "notes");

        assertThat(names("read_rasters", "")).containsExactly("B.TIFF", "São #1 100%.tif", "a.tif", "c%2520d.tif", "day=1/f.tif");
        assertThat(names("read_files", ", glob => '*.tif', subfolders => false")).containsExactly("São #1 100%.tif", "a.tif", "c%2520d.tif");
        assertThat(names("read_files", ", glob => 'day=*/*'")).containsExactly("day=1/f.tif");
        assertThat(names("read_files", ", glob => '._*'")).containsExactly("._a.tif");
        assertThat(SQL.number("SELECT sum(RS_SummaryStats(RS_FromPath(path), 'sum')) FROM " + table("read_rasters", folder, ""))).isEqualTo(5 * SMALL.sum());
        assertThat(SQL.onlyRow("SELECT length, from_utf8(content), to_unixtime(modification_time) FROM " + table("read_files", folder.resolve("notes.txt"), "")))
                .containsExactly(5L, "notes", Files.getLastModifiedTime(folder.resolve("notes.txt")).toMillis() / 1000.0);
        SQL.assertFails("SELECT * FROM " + table("read_files", folder.resolve("absent"), ""), "RASTER_READ_FAILED", "No such file or folder", "absent");
        SQL.assertFails("SELECT * FROM " + table("read_files", folder, ", glob => '[a'"), "INVALID_FUNCTION_ARGUMENT", "[a");
        SQL.assertFails("SELECT * FROM " + table("read_rasters", folder, ", tile_size => 0"), "INVALID_FUNCTION_ARGUMENT", "tile_size must be 1 to");
    }

    @Test
    void testSidecarsAndRescale()
            throws IOException
    {
        Path file = SMALL.write(folder.resolve("a.tif"));
        SMALL.write(folder.resolve("b.tif"));
        Files.writeString(folder.resolve("a.tif.aux.xml"), "<PAMDataset><PAMRasterBand band='1'><Scale>2</Scale></PAMRasterBand></PAMDataset>");
        String sum = "SELECT sum(RS_SummaryStats(rast, 'sum')) FROM ";
        assertThat(SQL.number(sum + table("read_rasters", folder, ""))).isEqualTo(3 * SMALL.sum());
        assertThat(SQL.number(sum + table("read_rasters", file, ""))).isEqualTo(2 * SMALL.sum());
        assertThat(SQL.number(sum + table("read_rasters", folder, ", glob => '*', rescale => false"))).isEqualTo(2 * SMALL.sum());
        SQL.execute("CREATE TABLE described AS SELECT rast FROM " + table("read_rasters", folder, ", tile_size => 40, out_db => true"));
        assertThat(SQL.number(sum + "described")).isEqualTo(3 * SMALL.sum());
    }

    @Test
    void testFolderWithoutGeoTiffsSaysWhatItHolds()
            throws IOException
    {
        assertThat(names("read_rasters", "")).isEmpty();
        Files.writeString(Files.createDirectories(folder.resolve("store.zarr/rain")).resolve("0.0"), "");
        Files.writeString(folder.resolve("store.zarr/rain/0.1"), "");
        Files.writeString(folder.resolve("store.zarr/.zgroup"), "{}");
        SQL.assertFails("SELECT * FROM " + table("read_rasters", folder, ""), "INVALID_FUNCTION_ARGUMENT", "only 1 .zarr", "read_cube");
        SQL.assertFails("SELECT * FROM " + table("read_rasters", folder.resolve("store.zarr"), ""), "INVALID_FUNCTION_ARGUMENT", "it is a Zarr store", "read_cube");
        Files.writeString(folder.resolve("a.nc"), "");
        SQL.assertFails("SELECT * FROM " + table("read_rasters", folder, ""), "INVALID_FUNCTION_ARGUMENT", "1 .nc", "read_cube");
        for (String name : List.of("a.BIL", "a.hdr", "b.hdr")) {
            Files.writeString(folder.resolve(name), "");
        }
        SQL.assertFails("SELECT * FROM " + table("read_rasters", folder, ""), "INVALID_FUNCTION_ARGUMENT", "2 .hdr, 1 .BIL, 1 .nc", "glob => '*.BIL'");
        assertThat(names("read_rasters", ", glob => '*.png'")).isEmpty();
        assertThat(names("read_rasters", ", glob => 'c*.BIL'")).isEmpty();
        SQL.assertFails("SELECT * FROM " + table("read_rasters", folder, ", glob => '*.bil'"), "INVALID_FUNCTION_ARGUMENT", "case-sensitive", "end in .BIL");
    }

    @Test
    void testControlPointsAreWarpedAsByGdalwarp()
    {
        Path file = folder.resolve("points.tif");
        String expected = Prerequisites.runGdal(
                """
                import sys, numpy
                from osgeo import gdal, osr
                image = gdal.GetDriverByName('GTiff').Create(sys.argv[1], 60, 40, 1, gdal.GDT_Int16)
                image.GetRasterBand(1).WriteArray(numpy.arange(1, 2401).reshape(40, 60))
                crs = osr.SpatialReference()
                crs.ImportFromEPSG(4326)
                image.SetGCPs([gdal.GCP(10.1 + x / 99 + y / 307, 50.7 - y / 97 + x * x / 4e4, 0, x, y) for x in (0, 30, 60) for y in (0, 20, 40)], crs.ExportToWkt())
                warped = gdal.Warp('', image, format='MEM', outputBounds=(10, 50, 11, 51), width=128, height=128, errorThreshold=0).ReadAsArray()
                print((warped > 0).sum(), warped.sum())
                """,
                file);
        List<Object> actual = SQL.onlyRow("SELECT sum(RS_Count(rast)) * 1e0, sum(RS_SummaryStats(rast, 'sum')) FROM " + table("read_rasters", file, ", grid => RS_Grid(4326, 1e0 / 128, 32)"));
        // gdalwarp too is exact only to an eighth of a pixel by default
        assertThat(actual).zipSatisfy(Splitter.on(' ').splitToList(expected.strip()), (ours, gdal) -> assertThat((Double) ours).isCloseTo(Double.parseDouble(gdal), withinPercentage(0.3)));
        SQL.assertFails("SELECT * FROM " + table("read_rasters", file, ""), "INVALID_FUNCTION_ARGUMENT", "points.tif", "control points", "grid =>");
    }

    @Test
    void testContentIsReadOnlyWhereUsed()
            throws IOException
    {
        for (int file = 0; file < 100; file++) {
            Files.write(folder.resolve(file + ".bin"), new byte[file * 1000]);
        }
        String files = table("read_files", folder, "");
        assertThat(SQL.onlyRow("SELECT count(*), sum(length), sum(length(content)) FROM " + files)).containsExactly(100L, 4_950_000L, 4_950_000L);
        assertThat(SQL.bytesRead("SELECT max(path), sum(length) FROM " + files)).isZero();
        assertThat(SQL.bytesRead("SELECT md5(content) FROM %s WHERE path LIKE '%%/7.bin'".formatted(files))).isEqualTo(7000);
    }

    @Test
    void testLargeFileIsSpreadOverSplits()
    {
        PatternTiff tiff = PatternTiff.tiled(1000, 256, DEFLATE);
        tiff.write(folder.resolve("large.tif"), 100 << 20);
        // Fewer rows of tiles than parts, and more
        for (int size : new int[] {400, 100}) {
            Sql.Result result = SQL.execute("SELECT count(*), count(DISTINCT (x, y)), sum(RS_SummaryStats(rast, 'sum')) FROM " + table("read_rasters", folder, ", tile_size => " + size));
            long tiles = (long) ceilDiv(1000, size) * ceilDiv(1000, size);
            assertThat(result.rows()).containsExactly(row(tiles, tiles, tiff.sum()));
            assertThat(SQL.finalInfo(result).at("/queryStats/operatorSummaries").valueStream()
                    .filter(operator -> operator.path("operatorType").asText().contains("Scan"))
                    .mapToInt(operator -> operator.path("totalDrivers").asInt())
                    .sum()).isEqualTo(7);
        }
    }

    @Test
    void testFileDamagedHalfWayGivesOneRow()
            throws IOException
    {
        SMALL.write(folder.resolve("good.tif"));
        Path damaged = PatternTiff.tiled(64, 16, DEFLATE).write(folder.resolve("damaged.tif"));
        byte[] bytes = Files.readAllBytes(damaged);
        Arrays.fill(bytes, bytes.length - 1000, bytes.length, (byte) 0xFF);
        Files.write(damaged, bytes);

        String rasters = table("read_rasters", folder, ", tile_size => 16, keep_going => true");
        assertThat(SQL.onlyRow("SELECT count(*), count(rast), count(x), count_if(error LIKE '%damaged.tif%') FROM " + rasters)).containsExactly(17L, 16L, 16L, 1L);
        assertThat(SQL.value("SELECT count(*) FROM " + rasters)).isEqualTo(17L);
        SQL.assertFails("SELECT count(rast) FROM " + table("read_rasters", folder, ", tile_size => 16"), "INVALID_FUNCTION_ARGUMENT", "damaged.tif");
    }

    @Test
    void testReferenceFollowsItsFile()
            throws IOException
    {
        Path file = SMALL.write(folder.resolve("scene.tif"));
        FileTime modified = Files.getLastModifiedTime(file);
        SQL.execute("CREATE TABLE followed AS SELECT rast FROM " + table("read_rasters", file, ", tile_size => 40, out_db => true"));
        String sum = "SELECT sum(try(RS_SummaryStats(rast, 'sum'))) FROM followed";
        assertThat(SQL.number(sum)).isEqualTo(SMALL.sum());

        // In place, with the same length and time
        Files.setLastModifiedTime(SMALL.withBase(7).write(file), modified);
        assertThat(SQL.number(sum)).isEqualTo(SMALL.withBase(7).sum());

        SMALL.withOriginX(1).write(file);
        SQL.assertFails(sum, "RASTER_READ_FAILED", "scene.tif is no longer the file", "grid");

        Files.delete(file);
        SQL.assertFails(sum, "RASTER_READ_FAILED", "does not exist", "scene.tif");
        assertThat(SQL.value("SELECT sum(RS_Width(rast)) FROM followed")).isEqualTo(128L);
    }

    @Test
    void testLinksCannotLeaveTheAllowedFolders(@TempDir Path outside)
            throws IOException
    {
        Path forbidden = SMALL.write(outside.resolve("forbidden.tif"));
        Path link = Files.createSymbolicLink(folder.resolve("link.tif"), SMALL.write(folder.resolve("inner/allowed.tif")));
        Files.createSymbolicLink(folder.resolve("inner/loop"), folder);
        assertThat(names("read_rasters", "")).containsExactly("inner/allowed.tif", "link.tif");
        SQL.execute("CREATE TABLE linked AS SELECT %s rast".formatted(fromPath(link)));
        assertThat(SQL.number("SELECT RS_Count(rast) FROM linked")).isEqualTo(64 * 64);

        Files.delete(link);
        Files.createSymbolicLink(link, forbidden);
        Path linkedFolder = Files.createSymbolicLink(folder.resolve("out"), outside);
        for (String query : List.of(
                "SELECT try(RS_Count(rast)) FROM linked",
                "SELECT RS_Width(%s)".formatted(fromPath(forbidden)),
                "SELECT RS_Width(%s)".formatted(fromPath(folder.resolve(folder.relativize(forbidden)))),
                "SELECT RS_Width(%s)".formatted(fromPath(linkedFolder.resolve("absent.tif"))),
                "SELECT path FROM " + table("read_files", folder, ", subfolders => false"),
                "SELECT path FROM " + table("read_files", folder, ", glob => 'forbidden*'"),
                "SELECT path FROM " + table("read_rasters", linkedFolder, ", keep_going => true"))) {
            SQL.assertFails(query, "PERMISSION_DENIED", "raster.external-locations");
        }
    }

    @Test
    void testPlanningReadsNoFile()
    {
        assertThat((String) SQL.value("EXPLAIN SELECT RS_Width(%s)".formatted(fromPath(folder.resolve("absent.tif"))))).containsIgnoringCase("rs_frompath");
    }

    @Test
    void testReaderOptionsAndSidecars()
            throws IOException
    {
        Prerequisites.runGdal(
                """
                import sys, numpy
                from osgeo import gdal, osr
                file = gdal.GetDriverByName('GTiff').Create(sys.argv[1] + '/scaled.tif', 8, 8, 1, gdal.GDT_Int16)
                band = file.GetRasterBand(1)
                band.WriteArray(numpy.full((8, 8), 10))
                band.SetScale(0.5)
                band.SetOffset(1)
                file.BuildOverviews('NEAREST', [2])
                grid = gdal.GetDriverByName('MEM').Create('', 3, 2, 1, gdal.GDT_Int32)
                grid.SetGeoTransform((500000, 10, 0, 4000000, 0, -10))
                grid.SetProjection(osr.GetUserInputAsWKT('EPSG:32633'))
                grid.GetRasterBand(1).WriteArray(numpy.arange(6).reshape(2, 3))
                gdal.GetDriverByName('AAIGrid').CreateCopy(sys.argv[1] + '/grid.asc', grid)
                file = None
                """,
                folder.toString());
        String scaled = "SELECT RS_Width(r), RS_Value(r, 1, 1, 1), RS_UpperLeftX(r) FROM (SELECT RS_FromPath(%s, '%%s', true) r)".formatted(literal(folder + "/scaled.tif"));
        assertThat(SQL.onlyRow(scaled.formatted(""))).containsExactly(8, 6.0, 0.0);
        assertThat(SQL.onlyRow(scaled.formatted("raster.reader.auto-rescale=false; raster.reader.overview=1"))).containsExactly(4, 10.0, 0.0);
        SQL.assertFails(scaled.formatted("raster.reader.overview=2"), "INVALID_FUNCTION_ARGUMENT", "Overview 2 does not exist");
        assertThat(SQL.assertFails(scaled.formatted("fs.s3a.secret.key=hidden"), "INVALID_FUNCTION_ARGUMENT", "etc/raster.properties").serverMessage()).doesNotContain("hidden");

        for (int centre : new int[] {101, 201}) {
            Files.writeString(folder.resolve("scaled.tfw"), "2\n0\n0\n-2\n%s\n51\n".formatted(centre));
            assertThat(SQL.onlyRow(scaled.formatted(""))).containsExactly(8, 6.0, centre - 1.0);
            assertThat(SQL.number("SELECT RS_UpperLeftX(rast) FROM " + table("read_rasters", folder, ""))).isEqualTo(centre - 1);
        }

        // gdaltransform -s_srs EPSG:32633 -t_srs EPSG:4326 puts the centre of the last pixel here
        assertThat(SQL.number("SELECT RS_Value(%s, ST_Point(15.000278, 36.144583))".formatted(fromPath(folder.resolve("grid.asc"))))).isEqualTo(5);

        String value = "SELECT RS_Value(%s, 3, 2, 1)".formatted(fromPath(folder.resolve("grid.asc")));
        Files.writeString(folder.resolve("grid.prj"), "Projection UTM" + " ".repeat(65_536 - 14));
        assertThat(SQL.number(value)).isEqualTo(5);
        Files.writeString(folder.resolve("grid.prj"), " ".repeat(65_537));
        SQL.assertFails(value, "INVALID_FUNCTION_ARGUMENT", "grid.prj", "65536");
    }

    @Test
    void testTilesOfReferences()
    {
        String raster = fromPath(SMALL.write(folder.resolve("scene.tif")));
        assertThat(SQL.rows("SELECT x, y, RS_BandPath(tile) IS NOT NULL, RS_Width(tile), RS_Count(tile), RS_Value(tile, 2, 3, 1) FROM UNNEST(RS_TileExplode(%s, NULL, 40, 64, true)) t(x, y, tile) ORDER BY x".formatted(raster)))
                .containsExactly(row(0, 0, true, 40, 40L * 64, SMALL.value(1, 2)), row(1, 0, false, 40, 24L * 64, SMALL.value(41, 2)));
    }

    @Test
    void testBandChoicesAndRectanglesStayReferences()
    {
        String raster = fromPath(SMALL.write(folder.resolve("scene.tif")));
        String window = "RS_Clip(RS_Band(%s, ARRAY[1, 1]), 2, ST_GeomFromText('POLYGON ((20 10, 30 10, 30 40, 20 40, 20 10))'))".formatted(raster);
        assertThat(SQL.onlyRow("SELECT RS_BandPath(r) IS NOT NULL, RS_Count(r), RS_Value(r, 1, 1, 1) FROM (SELECT %s r)".formatted(window))).containsExactly(true, 300L, SMALL.value(20, 24));
    }

    @Test
    void testWriteFiles(@TempDir Path outside)
            throws IOException
    {
        assertThat(SQL.rows(write("('a.bin', X'01'), ('x/São #1.bin', X'0203')", folder, "") + " ORDER BY 1")).extracting(List::getLast).containsExactly(1L, 2L);
        assertThat(folder.resolve("x/São #1.bin")).hasBinaryContent(new byte[] {2, 3});

        SQL.assertFails(write("('a.bin', X'09')", folder, ""), "ALREADY_EXISTS", "a.bin", "overwrite => true");
        assertThat(folder.resolve("a.bin")).hasBinaryContent(new byte[] {1});
        SQL.execute(write("('a.bin', X'09')", folder, ", overwrite => true"));
        assertThat(folder.resolve("a.bin")).hasBinaryContent(new byte[] {9});
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("a.bin", "x");

        for (String name : List.of("../a", "/a", "x/../../a", "", "x/", "x\\a")) {
            SQL.assertFails(write("(%s, X'01')".formatted(literal(name)), folder, ""), "INVALID_FUNCTION_ARGUMENT", "relative path");
        }
        SQL.assertFails(write("('a', CAST(NULL AS varbinary))", folder, ""), "INVALID_FUNCTION_ARGUMENT", "NULL");
        SQL.assertFails(write("('a', 1)", folder, ""), "INVALID_FUNCTION_ARGUMENT", "two columns");
        SQL.assertFails(write("('a', X'01')", outside, ""), "PERMISSION_DENIED", "raster.writable-locations");
        Files.createSymbolicLink(folder.resolve("out"), outside);
        SQL.assertFails(write("('out/a', X'01')", folder, ""), "PERMISSION_DENIED", "raster.writable-locations");
        Files.createSymbolicLink(folder.resolve("x/up"), folder);
        SQL.assertFails(write("('up/b', X'01')", folder.resolve("x"), ""), "PERMISSION_DENIED", "leads out of");
        assertThat(outside).isEmptyDirectory();
    }

    private static String write(String values, Path location, String arguments)
    {
        return "SELECT path, length FROM " + table("write_files", location, ", input => TABLE(SELECT * FROM (VALUES %s) t(name, content))%s".formatted(values, arguments));
    }
}
