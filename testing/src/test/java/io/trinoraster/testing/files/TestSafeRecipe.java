package io.trinoraster.testing.files;

import io.trinoraster.local.client.Sql;
import io.trinoraster.prerequisites.Prerequisites;
import io.trinoraster.testing.TestServer;
import org.junit.jupiter.api.Test;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

/**
 * The recipe's own example has to make do with GeoTIFFs. Here its statement reads JPEG 2000.
 */
final class TestSafeRecipe
{
    // Prints each product's name, and the count and sum of its NDVI
    private static final String WRITE_PRODUCTS =
            """
            import os, sys, numpy
            from osgeo import gdal, gdal_array
            gdal.UseExceptions()
            gdal.SetConfigOption("GDAL_PAM_ENABLED", "NO")
            random = numpy.random.default_rng(1)
            for baseline, offset in [("0301", 0), ("0510", 1000)]:
                product = "S2A_MSIL2A_20240605T100031_N%s_R122_T33UUP" % baseline
                red, nir = random.integers(1100, 9000, (2, 300, 600)).astype("u2")
                red[:, :40] = nir[:30] = 0
                classes = random.integers(0, 12, (150, 300)).astype("u1")
                for band, size, values in [("B04", 10, red), ("B08", 10, nir), ("SCL", 20, classes), ("B04", 20, red[::2, ::2].copy())]:
                    folder = "%s/%s.SAFE/GRANULE/L2A/IMG_DATA/R%sm" % (sys.argv[1], product, size)
                    os.makedirs(folder, exist_ok=True)
                    image = gdal_array.OpenArray(values)
                    image.SetProjection("EPSG:32633")
                    image.SetGeoTransform((300000, size, 0, 5400000, 0, -size))
                    options = ["REVERSIBLE=YES", "QUALITY=100", "GeoJP2=NO", "BLOCKXSIZE=256", "BLOCKYSIZE=256", "NBITS=%s" % (8 if band == "SCL" else 15)]
                    gdal.GetDriverByName("JP2OpenJPEG").CreateCopy("%s/T33UUP_20240605T100031_%s_%sm.jp2" % (folder, band, size), image, options=options)
                clear = numpy.isin(classes, [4, 5]).repeat(2, 0).repeat(2, 1) & (red > 0) & (nir > 0)
                red, nir = red[clear] - float(offset), nir[clear] - float(offset)
                print(product, clear.sum(), ((nir - red) / (nir + red)).astype("f4").sum(dtype="f8"))
            """;

    @Test
    void testProductsInJpeg2000()
            throws IOException
    {
        Path folder = TestServer.shared().newFolder();
        List<String> products = Prerequisites.runGdal(WRITE_PRODUCTS, folder).lines().toList();
        assertThat(products).hasSize(2);
        String recipe = Files.readString(Prerequisites.projectRoot().resolve("docs/recipes/sentinel-2-safe.md"));
        String statement = recipe.substring(recipe.indexOf("CREATE TABLE"), recipe.indexOf(";\n\nSELECT sum"));
        try (Sql sql = TestServer.shared().newSchema()) {
            sql.execute(statement.replace("file:///data/sentinel", folder.toString()));
            for (String line : products) {
                String[] expected = line.split(" ");
                String rows = " FROM safe_ndvi WHERE product = '%s'".formatted(expected[0]);
                assertThat(sql.value("SELECT sum(RS_Count(rast))" + rows)).isEqualTo(Long.parseLong(expected[1]));
                assertThat(sql.number("SELECT sum(RS_SummaryStats(rast, 'sum'))" + rows)).isCloseTo(Double.parseDouble(expected[2]), within(1e-4));
            }
        }
    }
}
