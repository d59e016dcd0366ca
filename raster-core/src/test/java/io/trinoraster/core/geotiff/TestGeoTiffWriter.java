package io.trinoraster.core.geotiff;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import io.trinoraster.core.io.ArraySource;
import io.trinoraster.core.io.ByteSource;
import io.trinoraster.core.io.RasterFile;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.warp.Resampling;
import io.trinoraster.prerequisites.Prerequisites;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.stream.IntStream;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.geotiff.PixelAssertions.assertSameSamples;
import static io.trinoraster.core.geotiff.PixelAssertions.assertSameValues;
import static io.trinoraster.core.geotiff.Rasters.pick;
import static io.trinoraster.core.geotiff.Rasters.pixels;
import static io.trinoraster.core.geotiff.Rasters.withValueLimit;
import static io.trinoraster.core.io.Scaling.KEEP;
import static io.trinoraster.core.model.PixelType.FLOAT32;
import static io.trinoraster.core.model.PixelType.UINT8;
import static io.trinoraster.core.warp.Resampling.BILINEAR;
import static io.trinoraster.core.warp.Resampling.NEAREST;
import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

final class TestGeoTiffWriter
{
    private static final Encoding DEFLATE = Encoding.of("Deflate", 0.5);
    private static final String VALIDATE =
            """
            import sys
            from osgeo import gdal
            from osgeo_utils.samples.validate_cloud_optimized_geotiff import validate
            for path in sys.argv[1:]:
                warnings, errors, details = validate(path, full_check=True)
                print(gdal.Open(path).GetMetadataItem('LAYOUT', 'IMAGE_STRUCTURE'), *errors, *warnings)
            """;

    @Test
    void testGdalSeesNaNAsInvalid(@TempDir Path folder)
            throws IOException
    {
        for (OptionalDouble noData : ImmutableList.of(OptionalDouble.empty(), OptionalDouble.of(-9999))) {
            Pixels samples = Pixels.wrap(PixelType.FLOAT32, 3, 1, new float[] {1, Float.NaN, 2}, null).withNoData(noData);
            Raster raster = new Raster(Grid.unreferenced(3, 1), Crs.NONE, PixelType.FLOAT32, ImmutableList.of(Band.of(samples)), ImmutableMap.of());
            Path file = Files.write(folder.resolve("nan.tif"), GeoTiffWriter.write(raster, DEFLATE));
            assertThat(Prerequisites.runGdal("import sys; from osgeo import gdal; file = gdal.Open(sys.argv[1]); print(*file.GetRasterBand(1).GetMaskBand().ReadAsArray()[0])", file).strip())
                    .isEqualTo("255 0 255");
        }
    }

    @Test
    void testCrsThatCannotBeTransformedKeepsItsDefinition(@TempDir Path folder)
            throws IOException
    {
        String create = "import sys; from osgeo import gdal, osr; crs = osr.SpatialReference(); crs.SetFromUserInput(sys.argv[2]);"
                + " file = gdal.GetDriverByName('GTiff').Create(sys.argv[1], 2, 2); file.SetSpatialRef(crs); file.SetGeoTransform((0, 9, 0, 0, 0, -9)); file = None";
        String describe = "import sys; from osgeo import gdal; print(gdal.Open(sys.argv[1]).GetSpatialRef().ExportToProj4())";
        for (String definition : ImmutableList.of("+proj=ortho +lat_0=40 +lon_0=5 +x_0=7 +datum=WGS84", "+proj=vandg +lon_0=20 +datum=WGS84")) {
            Path file = folder.resolve("crs.tif");
            Prerequisites.runGdal(create, file, definition);
            String expected = Prerequisites.runGdal(describe, file);
            Files.write(file, GeoTiffWriter.write(GeoTiff.readRaster(new ArraySource("crs.tif", Files.readAllBytes(file)), KEEP), DEFLATE));
            assertThat(Prerequisites.runGdal(describe, file)).isEqualTo(expected);
        }
    }

    @Test
    void testRoundTripLosesNothing()
    {
        for (int seed = 0; seed < 300; seed++) {
            Random random = new Random(seed);
            Raster raster = Rasters.random(random, seed % 30 == 0 ? 300 : 40);
            Raster back = read(random.nextBoolean() ? writePlain(raster, random) : writeCloudOptimized(raster, random));
            assertThat(back.grid()).isEqualTo(raster.grid());
            assertThat(back.crs()).isEqualTo(raster.crs());
            assertThat(withoutRasterType(back.tags())).isEqualTo(withoutRasterType(raster.tags()));
            assertThat(infos(back)).isEqualTo(infos(raster));
            for (int band = 1; band <= raster.bands().size(); band++) {
                assertSameSamples("seed " + seed, Limits.readWhole(back, back.band(band)), Limits.readWhole(raster, raster.band(band)));
            }
        }
    }

    @Test
    void testGdalReadsTheSame(@TempDir Path scratch)
            throws IOException
    {
        List<Raster> rasters = new ArrayList<>();
        List<Path> files = new ArrayList<>();
        List<Path> cloudOptimized = new ArrayList<>();
        for (int seed = 0; seed < 160; seed++) {
            Random random = new Random(seed);
            Raster raster = switch (seed / 2) {
                case 0 -> withAlpha();
                case 1 -> withPalette();
                default -> Rasters.random(random, seed < 10 ? 600 : 70);
            };
            rasters.add(raster);
            files.add(Files.write(scratch.resolve(seed + ".tif"), seed % 2 == 0 ? writePlain(raster, random) : writeCloudOptimized(raster, random)));
            if (seed % 2 == 1) {
                cloudOptimized.add(files.getLast());
            }
        }
        List<GdalDump> dumps = GdalDump.of(scratch, files);
        for (int seed = 0; seed < rasters.size(); seed++) {
            assertGdalSees("seed " + seed, dumps.get(seed), rasters.get(seed));
        }
        assertThat(Prerequisites.runGdal(VALIDATE, cloudOptimized.toArray()).lines()).hasSameSizeAs(cloudOptimized).containsOnly("COG");
    }

    private static void assertGdalSees(String what, GdalDump dump, Raster raster)
            throws IOException
    {
        assertThat(dump.grid()).as(what).isEqualTo(raster.grid());
        assertThat(dump.crs()).as(what).isEqualTo(raster.crs().isNone() ? "" : String.valueOf(raster.crs().srid()));
        assertThat(dump.type()).as(what).isEqualTo(raster.pixelType());
        assertThat(withoutRasterType(dump.tags())).as(what).isEqualTo(withoutRasterType(raster.tags()));
        boolean sharedNoData = raster.bands().stream().map(Band::noData).distinct().count() == 1;
        assertThat(dump.bands()).as(what).isEqualTo(infos(raster).stream().map(info -> sharedNoData ? info : info.withNoData(OptionalDouble.empty())).collect(toImmutableList()));
        for (int band = 0; band < raster.bands().size(); band++) {
            assertSameSamples(what, dump.levels().getFirst().parts().getFirst().band(band), Limits.readWhole(raster, raster.bands().get(band)));
        }

        ByteSource source = new ArraySource(what, Files.readAllBytes(dump.path()));
        RasterFile file = GeoTiff.open(source);
        assertThat(dump.levels()).as(what).hasSize(file.overviewCount() + 1);
        for (int overview = 1; overview <= file.overviewCount(); overview++) {
            GdalDump.Part part = dump.levels().get(overview).parts().getFirst();
            assertSameValues(what + ", overview " + overview, part.band(0), file.read(overview, ImmutableList.of(0), part.window(), KEEP).getFirst());
        }
    }

    @Test
    void testCrsWithoutACodeStaysInPlace(@TempDir Path scratch)
            throws IOException
    {
        List<Path> files = new ArrayList<>();
        for (String name : ImmutableList.of("user_kilometres", "user_lcc_us_feet", "user_polar_lat_ts", "user_towgs84", "mollweide")) {
            files.add(Prerequisites.sharedData().resolve("made/" + name + ".tif"));
            files.add(Files.write(scratch.resolve(name + ".tif"), GeoTiffWriter.write(read(Files.readAllBytes(files.getLast())), DEFLATE)));
        }
        String corners =
                """
                import sys
                from osgeo import gdal
                for path in sys.argv[1:]:
                    print(*gdal.Info(path, format='json')['wgs84Extent']['coordinates'][0])
                """;
        List<String> lines = Prerequisites.runGdal(corners, files.toArray()).lines().toList();
        for (int i = 0; i < files.size(); i += 2) {
            assertThat(lines.get(i + 1)).as("%s", files.get(i)).isEqualTo(lines.get(i));
        }
    }

    @Test
    void testJpegKeepsThePictureAndItsMask(@TempDir Path scratch)
            throws IOException
    {
        Pixels ramp = pixels(UINT8, 300, IntStream.range(0, 300 * 70).mapToDouble(i -> i / 300 < 8 ? 0 : 30 + i % 300 / 2).toArray()).withNoData(OptionalDouble.of(0));
        Pixels flat = pixels(UINT8, 300, IntStream.range(0, 300 * 70).mapToDouble(i -> i / 300 < 8 ? 0 : 90).toArray()).withNoData(OptionalDouble.of(0));
        List<Raster> rasters = ImmutableList.of(Rasters.of(ramp), Rasters.of(ramp, flat), Rasters.of(ramp, flat, flat));
        List<Path> files = new ArrayList<>();
        for (Raster raster : rasters) {
            files.add(Files.write(scratch.resolve(files.size() + ".tif"), GeoTiffWriter.write(raster, Encoding.of("jpeg", 0.95))));
            files.add(Files.write(scratch.resolve(files.size() + ".tif"), GeoTiffWriter.writeCloudOptimized(raster, Encoding.of("JPEG", 0.95), new Pyramid(64, BILINEAR, Pyramid.AUTOMATIC))));
        }
        for (GdalDump dump : GdalDump.of(scratch, files)) {
            Pixels seen = dump.levels().getFirst().parts().getFirst().band(0);
            Raster back = read(Files.readAllBytes(dump.path()));
            assertSameSamples(dump.path().toString(), Limits.readWhole(back, back.band(1)), seen);
            assertThat(IntStream.range(0, seen.size()).filter(seen::isValid)).isEqualTo(IntStream.range(8 * 300, seen.size()).boxed().toList());
            for (int i = 16 * 300; i < seen.size(); i++) {
                assertThat(seen.value(i)).isCloseTo(ramp.value(i), within(4.0));
            }
        }
        assertThat(Prerequisites.runGdal(VALIDATE, files.get(1), files.get(3), files.get(5)).lines()).containsExactly("COG", "COG", "COG");
    }

    @Test
    void testOverviews()
    {
        Raster raster = Rasters.of(pixels(FLOAT32, 64, IntStream.range(0, 64 * 32).mapToDouble(i -> i % 64).toArray()));
        assertThat(parse(raster, new Pyramid(16, NEAREST, Pyramid.AUTOMATIC)).overviewCount()).isEqualTo(2);
        assertThat(parse(raster, new Pyramid(64, NEAREST, Pyramid.AUTOMATIC)).overviewCount()).isEqualTo(0);
        assertThat(parse(raster, new Pyramid(16, NEAREST, 0)).overviewCount()).isEqualTo(0);
        assertThat(parse(raster, new Pyramid(4096, NEAREST, 3)).overviewCount()).isEqualTo(3);
        assertThat(parse(raster, new Pyramid(16, NEAREST, 1000)).overviewCount()).isEqualTo(6);

        ByteSource source = new ArraySource("ramp", GeoTiffWriter.writeCloudOptimized(raster, DEFLATE, new Pyramid(16, BILINEAR, 1)));
        RasterFile file = GeoTiff.open(source);
        assertThat(file.grid(1).scaleX()).isEqualTo(2);
        assertThat(file.read(1, ImmutableList.of(0), file.grid(1).window(), KEEP).getFirst().value(5)).isEqualTo(10.5);
    }

    @Test
    void testRefusals()
    {
        assertThatThrownBy(() -> Encoding.of("Brotli", 1)).hasMessage("Unknown compression 'Brotli'. Use None, Deflate, LZW, PackBits, Zstd or JPEG");
        assertThatThrownBy(() -> Encoding.of("Huffman", 1)).hasMessageContaining("only pixels of 1 bit");
        assertThatThrownBy(() -> Encoding.of("LZW", 1.01)).hasMessage("The quality must be between 0 and 1, not 1.01");
        assertThatThrownBy(() -> Encoding.of("LZW", NaN)).hasMessageContaining("between 0 and 1");
        for (int tileSize : new int[] {8, 100, 8192}) {
            assertThatThrownBy(() -> new Pyramid(tileSize, NEAREST, 0)).hasMessage("The tile size must be a power of two from 16 to 4096, not " + tileSize);
        }
        assertThatThrownBy(() -> new Pyramid(16, NEAREST, -2)).hasMessageContaining("overview count");
        assertThatThrownBy(() -> GeoTiffWriter.write(Rasters.of(pixels(FLOAT32, 1, 1)), Encoding.of("JPEG", 1))).hasMessage("JPEG holds only uint8 pixels, not float32");

        Raster raster = Rasters.of(Pixels.allocate(UINT8, 100, 100));
        withValueLimit(11_000, () -> assertThat(GeoTiffWriter.write(raster, Encoding.NONE).length).isBetween(10_000, 11_000));
        withValueLimit(10_000, () -> assertThatThrownBy(() -> GeoTiffWriter.write(raster, Encoding.NONE)).hasMessageContaining("raster.max-value-size"));
    }

    private static Raster withAlpha()
    {
        Pixels color = pixels(UINT8, 2, 10, NaN, 30, 40);
        return Rasters.of(color, color, color, pixels(UINT8, 2, 255, 0, 7, 255));
    }

    private static Raster withPalette()
    {
        Raster plain = Rasters.of(pixels(UINT8, 2, 0, 1, 2, 255));
        List<Integer> colors = IntStream.range(0, 256).mapToObj(i -> 0xFF00_0000 | i * 0x01_0305).collect(toImmutableList());
        BandInfo info = new BandInfo(OptionalDouble.empty(), 1, 0, Optional.empty(), Optional.empty(), colors);
        return plain.withBands(UINT8, ImmutableList.of(plain.band(1).withInfo(info))).relabel(plain.grid(), Crs.WGS84);
    }

    private static byte[] writePlain(Raster raster, Random random)
    {
        return GeoTiffWriter.write(raster, randomEncoding(random));
    }

    private static byte[] writeCloudOptimized(Raster raster, Random random)
    {
        return GeoTiffWriter.writeCloudOptimized(raster, randomEncoding(random), new Pyramid(pick(random, 16, 32, 128), pick(random, Resampling.NEAREST, Resampling.BILINEAR, Resampling.BICUBIC, Resampling.AVERAGE, Resampling.MODE), pick(random, Pyramid.AUTOMATIC, 2)));
    }

    private static Encoding randomEncoding(Random random)
    {
        return Encoding.of(pick(random, "None", "Deflate", "LZW", "PackBits", "Zstd"), random.nextDouble());
    }

    private static GeoTiff parse(Raster raster, Pyramid pyramid)
    {
        return GeoTiff.parse(new ArraySource("written", GeoTiffWriter.writeCloudOptimized(raster, DEFLATE, pyramid)));
    }

    private static Raster read(byte[] bytes)
    {
        return GeoTiff.readRaster(new ArraySource("written", bytes), KEEP);
    }

    private static List<BandInfo> infos(Raster raster)
    {
        return raster.bands().stream().map(Band::info).collect(toImmutableList());
    }

    private static Map<String, String> withoutRasterType(Map<String, String> tags)
    {
        return Maps.filterKeys(tags, name -> !name.equals("AREA_OR_POINT"));
    }
}
