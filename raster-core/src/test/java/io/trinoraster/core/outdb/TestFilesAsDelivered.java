package io.trinoraster.core.outdb;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import io.trinoraster.core.crs.CoordinateSystems;
import io.trinoraster.core.geolocation.ControlPoints;
import io.trinoraster.core.geotiff.Encoding;
import io.trinoraster.core.geotiff.GeoTiffWriter;
import io.trinoraster.core.io.Scaling;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Geolocation;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.RasterException;
import io.trinoraster.core.model.Window;
import io.trinoraster.core.outdb.FileReference.CatalogValues;
import org.junit.jupiter.api.Test;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

import static io.trinoraster.core.outdb.MemoryFolder.zip;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

final class TestFilesAsDelivered
{
    private static final Grid GRID = new Grid(2, 2, 100, 200, 10, -10, 0, 0);
    private static final Crs UTM = Crs.ofSrid(32633);
    private static final String NO_DATA_AND_SCALE = "<PAMDataset><PAMRasterBand band='1'><NoDataValue>2</NoDataValue><Scale>10</Scale></PAMRasterBand></PAMDataset>";
    private static final String SINUSOIDAL =
            """
            PROJCS["%s",GEOGCS["a",DATUM["b",SPHEROID["c",6371007.181,0]],PRIMEM["Greenwich",0],UNIT["degree",0.0174532925199433]],\
            PROJECTION["Sinusoidal"],PARAMETER["longitude_of_center",%s],UNIT["metre",1]]""";
    private static final String ESRI_HEADER = "ncols 2\nnrows 2\nnbits 8\nulxmap 105\nulymap 195\nxdim 10\nydim 10\n";

    private final MemoryFolder folder = new MemoryFolder();

    static byte[] tiff(Grid grid, Crs crs, int... samples)
    {
        Pixels pixels = Pixels.wrap(PixelType.UINT8, grid.width(), grid.height(), Bytes.toArray(Ints.asList(samples)), null);
        return GeoTiffWriter.write(new Raster(grid, crs, PixelType.UINT8, ImmutableList.of(Band.of(pixels)), ImmutableMap.of()), Encoding.of("None", 0));
    }

    private FileReference refer(String name)
    {
        return ((OutDbPixels) OutDbPixels.referTo(folder.reader().open(name), 0, Scaling.APPLY).band(1).source()).reference();
    }

    private static FileReference firstVersion(String name, int srid)
    {
        return new FileReference(name, 0, GRID.window(), 1, true, GRID, Crs.ofSrid(srid), false, Optional.empty(), CatalogValues.NONE);
    }

    private double[] values(FileReference reference)
    {
        Pixels pixels = folder.reader().read(reference, PixelType.FLOAT64);
        return IntStream.range(0, pixels.size()).mapToDouble(pixels::value).toArray();
    }

    @Test
    void testReferencesOfTheFirstVersionIgnoreSidecars()
    {
        folder.put("a.tif", tiff(GRID, UTM, 1, 2, 3, 4)).put("a.tif.aux.xml", NO_DATA_AND_SCALE).put("a.tif.msk", tiff(GRID, Crs.NONE, 1, 1, 1, 0));
        assertThat(values(refer("a.tif"))).containsExactly(10, Double.NaN, 30, Double.NaN);
        assertThat(values(firstVersion("a.tif", 32633))).containsExactly(1, 2, 3, 4);

        folder.put("b.tif", tiff(Grid.unreferenced(2, 2), Crs.NONE, 1, 2, 3, 4)).put("b.tfw", "10 0 0 -10 105 195").put("b.prj", CoordinateSystems.wellKnownText(UTM));
        assertThat(refer("b.tif").fileCrs()).isEqualTo(UTM);
        assertThat(values(firstVersion("b.tif", 0))).containsExactly(1, 2, 3, 4);

        folder.put("c.asc", "ncols 2 nrows 2 xllcorner 100 yllcorner 180 cellsize 10 nodata_value 0.1234567890123 0.12345679 2 3 4").put("c.prj", "Projection UTM\nZone 33\n");
        assertThat(refer("c.asc").fileCrs()).isEqualTo(UTM);
        assertThat(values(refer("c.asc"))).containsExactly(Double.NaN, 2, 3, 4);
        assertThat(values(firstVersion("c.asc", 0))).containsExactly(0.12345679, 2, 3, 4);
    }

    @Test
    void testLookUpsAreFew()
    {
        folder.put("a.tif", tiff(GRID, UTM, 1, 2, 3, 4));
        assertThat(folder.lookUpsOf(() -> folder.read("a.tif"))).containsExactly("a.tif", "a.tif.aux.xml", "a.tif.msk");
        assertThat(folder.lookUpsOf(() -> OutDbPixels.referTo(folder.openListed("a.tif"), 0, Scaling.APPLY))).isEmpty();
        FileReference reference = refer("a.tif");
        assertThat(folder.lookUpsOf(() -> values(reference))).containsExactly("a.tif");
    }

    @Test
    void testAnotherCrsWithoutCodeIsNoticed()
    {
        folder.put("a.tif", tiff(GRID, Crs.ofText(SINUSOIDAL.formatted("one", 0)), 1, 2, 3, 4));
        FileReference reference = refer("a.tif");
        folder.put("a.tif", tiff(GRID, Crs.ofText(SINUSOIDAL.formatted("renamed", 0)), 5, 6, 7, 8));
        assertThat(values(reference)).containsExactly(5, 6, 7, 8);

        folder.put("a.tif", tiff(GRID, Crs.ofText(SINUSOIDAL.formatted("one", 90)), 1, 2, 3, 4));
        assertThatThrownBy(() -> values(reference)).hasMessageContainingAll("a.tif is no longer the file", "another CRS");
        assertThat(values(firstVersion("a.tif", 0))).containsExactly(1, 2, 3, 4);

        folder.put("a.tif", tiff(GRID, Crs.NONE, 1, 2, 3, 4));
        assertThatThrownBy(() -> values(reference)).hasMessageContaining("another CRS");
    }

    @Test
    void testOverviewWithoutItsOwnMaskTakesTheFullOne()
    {
        Grid wide = new Grid(4, 2, 100, 200, 10, -10, 0, 0);
        folder.put("a.tif", tiff(wide, UTM, 1, 1, 2, 2, 1, 1, 2, 2))
                .put("a.tif.msk", tiff(wide, Crs.NONE, 9, 9, 0, 0, 9, 9, 0, 0))
                .put("a.tif.ovr", tiff(Grid.unreferenced(2, 1), Crs.NONE, 1, 2));
        assertThat(values(new FileReference("a.tif", 1, 1, true, new Grid(2, 1, 100, 200, 20, -20, 0, 0), UTM))).containsExactly(1, Double.NaN);
    }

    @Test
    void testBadSidecarsAreNamed()
    {
        folder.put("a.tif", tiff(GRID, UTM, 1, 2, 3, 4)).put("a.tif.aux.xml", "<html>Not found</html>").put("a.tif.msk", "<html>Not found</html>");
        assertThat(values(refer("a.tif"))).containsExactly(1, 2, 3, 4);
        folder.put("a.tif.msk", tiff(Grid.unreferenced(1, 1), Crs.NONE, 1));
        assertRefused("a.tif", "a.tif.msk", "another size");
        folder.put("a.tif.aux.xml", NO_DATA_AND_SCALE.substring(0, 60));
        assertRefused("a.tif", "a.tif.aux.xml", "not XML");
    }

    @Test
    void testZipIsAFolderOfItsOwn()
    {
        byte[] samples = {1, 2, 3, 4};
        folder.put("a.zip", zip(ImmutableMap.of("../b.bil", samples, "../b.hdr", ESRI_HEADER.getBytes(UTF_8), "preview.png", samples)));
        folder.put("b.bil.aux.xml", NO_DATA_AND_SCALE).put("a.zip/../b.bil.aux.xml", NO_DATA_AND_SCALE);
        assertThat(folder.lookUpsOf(() -> assertThat(values(refer("a.zip"))).containsExactly(1, 2, 3, 4))).containsOnly("a.zip");

        folder.put("two.zip", zip(ImmutableMap.of("a.tif", samples, "in/b.tif", samples)));
        assertRefused("two.zip", "holds 2: a.tif, in/b.tif", "Unzip");
        folder.put("nested.zip", zip(ImmutableMap.of("a.zip", zip(ImmutableMap.of("a.tif", samples)))));
        assertRefused("nested.zip", "nested.zip/a.zip");
        folder.put("cube.zip", zip(ImmutableMap.of("a.grib", "GRIB\0\0\0\2".getBytes(UTF_8))));
        assertRefused("cube.zip", "GRIB");
    }

    @Test
    void testContentDecidesTheFormat()
    {
        folder.put("tiff.asc", tiff(GRID, UTM, 1, 2, 3, 4)).put("grid.txt", "NCOLS 2 NROWS 2 XLLCORNER 100 YLLCORNER 180 CELLSIZE 10 1 2 3 4");
        assertThat(values(refer("tiff.asc"))).containsExactly(1, 2, 3, 4);
        assertThat(values(refer("grid.txt"))).containsExactly(1, 2, 3, 4);

        ImmutableMap.of(
                        "CDF\1", "read_cube",
                        "\u0089HDF\r\n", "read_cube",
                        "GRIB\0\0\0\2", "GRIB, which is not supported. Convert it with gdal_translate",
                        "\16\3\23\1", "HDF4",
                        "EHFA_HEADER_TAG", "Erdas",
                        "<?xml version='1.0'?>\n<VRTDataset>", "VRT",
                        "<html>", "not a TIFF",
                        "", "not a TIFF")
                .forEach((content, reason) -> {
                    folder.put("other.tif", content);
                    assertRefused("other.tif", "other.tif", reason);
                });
        folder.put("alone.bil", "1234").put("short.bil", "123").put("short.hdr", ESRI_HEADER).put("tile.hgt", "12");
        assertRefused("alone.bil", ".hdr");
        assertRefused("short.bil", "cut short");
        assertRefused("short.hdr", "only describes");
        assertRefused("tile.hgt", "N44W072.hgt");
        folder.put("photo.ecw", "1234");
        assertRefused("photo.ecw", "ECW");
    }

    @Test
    void testBareSamplesThatStartLikeAJpeg()
    {
        byte[] start = {-1, -40, -1, -39};
        folder.put("N29E027.hgt", Arrays.copyOf(start, 2 * 1201 * 1201)).put("a.bil", start).put("a.hdr", ESRI_HEADER);
        assertThat(values(refer("N29E027.hgt").crop(new Window(0, 0, 3, 1)))).containsExactly(-40, -39, 0);
        assertThat(values(refer("a.bil"))).containsExactly(255, 216, 255, 217);
    }

    @Test
    void testNameChoosesAmongEquivalentCodes()
    {
        String esri =
                """
                PROJCS["%s",GEOGCS["GCS_ETRS_1989",DATUM["D_ETRS_1989",SPHEROID["GRS_1980",6378137.0,298.257222101]],PRIMEM["Greenwich",0.0],\
                UNIT["Degree",0.0174532925199433]],PROJECTION["Transverse_Mercator"],PARAMETER["False_Easting",500000.0],PARAMETER["False_Northing",0.0],\
                PARAMETER["Central_Meridian",27.0],PARAMETER["Scale_Factor",0.9996],PARAMETER["Latitude_Of_Origin",0.0],UNIT["Meter",1.0]]""";
        folder.put("a.bil", "1234").put("a.hdr", ESRI_HEADER);
        ImmutableMap.of("EUREF_FIN_TM35FIN", 3067, "ETRS89_TM35FIN_E_N", 3067, "ETRS_1989_UTM_Zone_35N", 25835, "unnamed", 25835).forEach((name, code) -> {
            folder.put("a.prj", esri.formatted(name));
            assertThat(refer("a.bil").fileCrs()).as(name).isEqualTo(Crs.ofSrid(code));
        });
    }

    @Test
    void testControlPointsAcrossTheAntimeridian()
    {
        Geolocation geolocation = ControlPoints.fit(new double[] {0, 0, 179, 10, 10, 0, -179, 10, 0, 10, 179, 8}, Crs.WGS84);
        double[] points = {179.5, 9, -179.5, 9};
        geolocation.toPixels(points);
        assertThat(points).containsExactly(new double[] {2.5, 5, 7.5, 5}, within(1e-9));
        assertThatThrownBy(() -> ControlPoints.fit(new double[] {0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3}, Crs.WGS84)).hasMessageContaining("too few lines");
    }

    private void assertRefused(String name, String... parts)
    {
        assertThatThrownBy(() -> folder.read(name))
                .isInstanceOfSatisfying(RasterException.class, failure -> assertThat(failure.kind()).isEqualTo(RasterException.Kind.INVALID))
                .hasMessageContainingAll(parts);
    }
}
