package io.trinoraster.testing.formats;

import io.trinoraster.local.client.Sql;
import io.trinoraster.prerequisites.Prerequisites;
import io.trinoraster.testing.TestServer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.stream.Stream;

import static io.trinoraster.local.client.Sql.row;
import static org.assertj.core.api.Assertions.assertThat;

/**
 * The codecs that come from libraries must also work behind the plugin's class loader.
 */
final class TestFormatFunctions
{
    private static final String WRITE =
            """
            import sys, numpy
            from osgeo import gdal, gdal_array
            gdal.UseExceptions()
            gdal.SetConfigOption('GDAL_PAM_ENABLED', 'NO')
            path, driver, bands, *options = sys.argv[1:]
            source = gdal_array.OpenArray(numpy.random.default_rng(1).integers(2 if 'NBITS=1' in options else 200, size=(int(bands), 16, 16), dtype=numpy.uint8))
            source.SetGeoTransform((10, 1, 0, 50, 0, -1))
            gdal.GetDriverByName(driver).CreateCopy(path, source, options=options)
            written = gdal.Open(path)
            print(written.GetRasterBand(1).ReadAsArray().sum())
            """;

    private final Sql sql = TestServer.shared().newSchema();

    @Test
    void testLibraries(@TempDir Path folder)
            throws IOException
    {
        assertSum(folder, "RS_FromGeoTiff(%s)", "GTiff", "3", "COMPRESS=JPEG", "PHOTOMETRIC=YCBCR");
        assertSum(folder, "RS_FromGeoTiff(%s)", "GTiff", "3", "COMPRESS=WEBP", "WEBP_LOSSLESS=YES");
        assertSum(folder, "RS_FromGeoTiff(%s)", "GTiff", "1", "COMPRESS=CCITTFAX4", "NBITS=1");
        assertSum(folder, "RS_FromGeoTiff(%s)", "GTiff", "1", "COMPRESS=LZMA");
        assertSum(folder, "RS_FromGeoTiff(%s)", "GTiff", "1", "COMPRESS=LERC_ZSTD");
        assertSum(folder, "RS_FromNetCDF(%s, 'Band1')", "netCDF", "1", "FORMAT=NC4", "COMPRESS=DEFLATE");
    }

    @Test
    void testFromATable()
    {
        sql.execute("CREATE TABLE scenes AS SELECT 1 AS id, RS_MapAlgebra(RS_MakeEmptyRaster(4, 'B', 40, 20, 0, 0, 1), 'B', 'out[0] = 0; out[1] = 255; out[2] = 51; out[3] = null;', 7, 4) AS rast");
        assertThat(sql.onlyRow("SELECT RS_Count(back, 2), RS_Count(back, 4), RS_SummaryStats(back, 'max', 3) FROM (SELECT RS_FromGeoTiff(RS_AsCOG(rast, 'JPEG', 16, 1)) AS back FROM scenes)"))
                .isEqualTo(row(800L, 0L, 51.0));
        // Only the bands that are named are read from the table
        assertThat(sql.value("SELECT RS_AsPNG(rast, ARRAY[3, 3, 3], 0, 255) FROM scenes WHERE id = 1"))
                .isEqualTo(sql.value("SELECT RS_AsPNG(RS_MapAlgebra(rast, 'B', 'out = 51;'), 'gray', 0, 255) FROM scenes"));
        assertThat((String) sql.value("SELECT RS_AsMatrix(rast, 2) FROM scenes WHERE id = 1")).startsWith("|255  255");
    }

    @Test
    void testErrors()
    {
        String raster = "RS_MakeEmptyRaster(1, 2, 2, 0, 0, 1)";
        sql.assertFails("SELECT RS_FromGeoTiff(X'49492A00FFFFFF00')", "INVALID_FUNCTION_ARGUMENT", "RS_FromGeoTiff", "cut short");
        sql.assertFails("SELECT RS_AsCOG(%s, 'Deflate', 4294967552)".formatted(raster), "INVALID_FUNCTION_ARGUMENT", "4294967552");
        sql.assertFails("SELECT RS_AsPNG(%s, ARRAY[1, 1, NULL], 0, 1)".formatted(raster), "INVALID_FUNCTION_ARGUMENT", "Element 3 of the array of bands is NULL");
        sql.assertFails("SELECT RS_AsGeoTiff(RS_MakeEmptyRaster(1, 100000, 100000, 0, 0, 1))", "RASTER_TOO_LARGE", "raster.max-value-size");
    }

    private void assertSum(Path folder, String reader, String... arguments)
            throws IOException
    {
        Path file = Files.createTempDirectory(folder, "case").resolve(arguments[0].equals("netCDF") ? "file.nc" : "file.tif");
        double expected = Double.parseDouble(Prerequisites.runGdal(WRITE, Stream.concat(Stream.of(file), Stream.of(arguments)).toArray()));
        String raster = reader.formatted("X'%s'".formatted(HexFormat.of().formatHex(Files.readAllBytes(file))));
        assertThat(sql.value("SELECT RS_SummaryStats(%s, 'sum', 1)".formatted(raster))).as(String.join(" ", arguments)).isEqualTo(expected);
    }
}
