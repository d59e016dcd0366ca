package io.trinoraster.core.cubes;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.sun.management.ThreadMXBean;
import io.trinoraster.core.crs.CrsTransform;
import io.trinoraster.core.crs.Footprints;
import io.trinoraster.core.cubes.cf.CubeTime;
import io.trinoraster.core.cubes.cf.Steps;
import io.trinoraster.core.formats.netcdf.NetCdf;
import io.trinoraster.core.geotiff.GdalDump;
import io.trinoraster.core.io.ArraySource;
import io.trinoraster.core.io.FileCache;
import io.trinoraster.core.io.RasterFile;
import io.trinoraster.core.io.Scaling;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.GeoBounds;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.RasterException;
import io.trinoraster.core.model.Window;
import io.trinoraster.core.outdb.OutDbReader;
import io.trinoraster.core.tiles.Tiling;
import io.trinoraster.prerequisites.Prerequisites;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

import static io.trinoraster.core.geotiff.Rasters.withValueLimit;
import static io.trinoraster.core.model.RasterException.Kind.INVALID;
import static java.lang.Math.max;
import static java.lang.Math.min;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

/**
 * Against files that netCDF4, zarr and GDAL wrote, and what numpy, cftime and PROJ make of them.
 */
final class TestCubeFiles
{
    private static final long CACHE_BYTES = 16 << 20;
    private static final int WIDTH = 53;
    private static final int HEIGHT = 37;

    @TempDir
    private static Path folder;

    @BeforeAll
    static void writeFiles()
    {
        Prerequisites.requireCubeWriters();
        GdalDump.runScript("cubes/files.py", folder);
    }

    @Test
    void testValuesInAnyWindow()
            throws IOException
    {
        List<Path> cubes = Arrays.stream(folder.toFile().list()).filter(name -> name.startsWith("read_") && !name.endsWith(".f8")).sorted().map(folder::resolve).toList();
        assertThat(cubes).hasSizeGreaterThan(30);
        Random random = new Random(1);
        for (Path path : cubes) {
            Cube cube = new CountedFiles().open(path, CACHE_BYTES);
            assertThat(cube.mapVariables()).as(cube.name()).containsExactly("v");
            Layer layer = cube.layer("v");
            assertThat(layer.grid()).as(cube.name()).isEqualTo(new Grid(WIDTH, HEIGHT, 4.5, 26.5, 1, -1, 0, 0));
            assertThat(layer.crs()).isEqualTo(Crs.WGS84);
            DoubleBuffer expected = ByteBuffer.wrap(Files.readAllBytes(Path.of(path + ".f8"))).asDoubleBuffer();
            assertThat(layer.stepCount() * WIDTH * HEIGHT).isEqualTo(expected.limit());

            // Every pixel exactly once, however the cube is cut
            SlabPlan plan = new SlabPlan(layer, Tiling.of(layer.grid(), 5 + random.nextInt(60), 5 + random.nextInt(40)), 1L << (10 + random.nextInt(10)));
            BitSet seen = new BitSet();
            for (long number = 0; number < plan.count(); number++) {
                long[] steps = plan.steps(number).toArray();
                Slab slab = plan.open(number, steps);
                for (long step : steps) {
                    assertWindow(slab.step(step), step, plan.area(number), expected, index -> {
                        assertThat(seen.get(index)).isFalse();
                        seen.set(index);
                    });
                }
                slab.release();
            }
            assertThat(seen.cardinality()).as(cube.name()).isEqualTo(expected.limit());

            // As without a tile size
            SlabPlan whole = new SlabPlan(layer, Tiling.of(layer.grid(), WIDTH, HEIGHT), 1 << 20);
            long[] first = whole.steps(0).toArray();
            assertWindow(whole.open(0, first).step(first[first.length - 1]), first[first.length - 1], new Window(3, 2, 45, 30), expected, _ -> {});

            int x = random.nextInt(WIDTH);
            int y = random.nextInt(HEIGHT);
            long step = random.nextLong(layer.stepCount());
            assertWindow(layer.step(step), step, new Window(x, y, 1 + random.nextInt(WIDTH - x), 1 + random.nextInt(HEIGHT - y)), expected, _ -> {});
        }
    }

    private static void assertWindow(RasterFile file, long step, Window window, DoubleBuffer expected, IntConsumer visitor)
    {
        Pixels pixels = file.read(0, 0, window, Scaling.APPLY);
        for (int i = 0; i < pixels.size(); i++) {
            int index = ((int) step * HEIGHT + window.y() + i / window.width()) * WIDTH + window.x() + i % window.width();
            if (Double.compare(pixels.value(i), expected.get(index)) != 0) {
                throw new AssertionError("%s has %s at %s, not %s".formatted(file.name(), pixels.value(i), index, expected.get(index)));
            }
            visitor.accept(index);
        }
    }

    @Test
    void testLongAttributes()
    {
        Map<String, String> tags = NetCdf.read(CountedFiles.load(folder.resolve("read_long_attributes.nc")), "v").tags();
        assertThat(tags).hasSize(182).containsEntry("text9", "x".repeat(3000)).containsEntry("text11", "x".repeat(6000)).containsEntry("text181", "x".repeat(3500));
    }

    @Test
    void testSteps()
    {
        Steps usual = new CountedFiles().open(folder.resolve("read_shards.zarr"), CACHE_BYTES).layer("v").steps();
        assertThat(usual.time(5).map(CubeTime::label)).hasValue("2000-01-03 00:00:00");
        assertThat(usual.coordinates(5)).isEqualTo(ImmutableMap.of("level", 500.0));

        Steps timeLast = new CountedFiles().open(folder.resolve("read_classic_time_last.nc"), CACHE_BYTES).layer("v").steps();
        assertThat(timeLast.time(5).map(CubeTime::label)).hasValue("2000-01-06 00:00:00");
        assertThat(timeLast.coordinates(5)).isEqualTo(ImmutableMap.of("level", 850.0));
    }

    @Test
    void testChunksAlongTimeAreReadOnceWithoutCache()
    {
        assertChunksAreReadOnce(8, 1 << 20);
        // Whole maps, of which memory holds all seven, three, one, and less
        for (int maps : new int[] {7, 3, 1, 0}) {
            assertChunksAreReadOnce(WIDTH, 1 + maps * WIDTH * HEIGHT * Integer.BYTES);
        }
    }

    private static void assertChunksAreReadOnce(int tileSize, long memoryBytes)
    {
        CountedFiles files = new CountedFiles();
        Layer layer = files.open(folder.resolve("read_zlib.zarr"), 0).layer("v");
        files.reads().clear();
        SlabPlan plan = new SlabPlan(layer, Tiling.of(layer.grid(), tileSize, tileSize), memoryBytes);
        for (long number = 0; number < plan.count(); number++) {
            long[] steps = plan.steps(number).toArray();
            Slab slab = plan.open(number, steps);
            for (long step : steps) {
                slab.step(step).read(0, 0, plan.area(number), Scaling.APPLY);
                // With 256 bytes to describe each chunk
                assertThat(slab.retainedBytes()).isLessThanOrEqualTo(max(memoryBytes, plan.stepBytes()) + 3 * 5 * 256);
            }
            slab.release();
        }
        assertThat(files.reads().elementSet()).hasSize(3 * 5);
        assertThat(files.reads()).hasSize(3 * 5);
    }

    @Test
    void testOnePixelReadsOneChunk()
    {
        // The shard's index and a chunk. The index of the NetCDF file has 3,276 chunks on three levels
        for (Map.Entry<String, Integer> cube : ImmutableMap.of("read_shards.zarr", 2, "read_many_chunks.nc", 7).entrySet()) {
            CountedFiles files = new CountedFiles();
            Layer layer = files.open(folder.resolve(cube.getKey()), CACHE_BYTES).layer("v");
            files.reads().clear();
            layer.step(9).read(0, 0, new Window(30, 20, 1, 1), Scaling.APPLY);
            assertThat(files.reads()).as(cube.getKey()).hasSizeBetween(2, cube.getValue());
        }
    }

    @Test
    void testChecksums()
    {
        for (String name : ImmutableList.of("checked.nc", "read_transposed.zarr/v/c/0/0/0/0", "read_shards.zarr/v/c/0/0/0/0")) {
            ArraySource content = CountedFiles.load(folder.resolve(name));
            content.bytes()[content.size() - 30] ^= 1;
            Layer layer = new CountedFiles().replace(folder.resolve(name), content).open(folder.resolve(Path.of(name).getName(0)), CACHE_BYTES).layer("v");
            assertThatThrownBy(() -> layer.step(0).readRaster(layer.grid().window(), Scaling.APPLY)).hasMessageContainingAll(name, "checksum");
        }
    }

    @Test
    void testUnknownCodecs()
    {
        assertThatThrownBy(() -> new CountedFiles().open(folder.resolve("bz2.zarr"), 0).layer("v")).hasMessageContainingAll("bz2.zarr", "codec 'bz2' is not supported");
        assertThatThrownBy(() -> new CountedFiles().open(folder.resolve("szip.nc"), 0).layer("v")).hasMessageContainingAll("szip.nc", "filter 4 (szip) is not supported");
    }

    @Test
    void testZarrAsGdalWritesIt()
    {
        Layer layer = new CountedFiles().open(folder.resolve("gdal.zarr"), CACHE_BYTES).layer("v");
        assertThat(layer.grid()).isEqualTo(new Grid(4, 3, 500_000, 4_000_000, 30, -30, 0, 0));
        assertThat(layer.crs()).isEqualTo(Crs.ofSrid(32633));
        assertThat(layer.step(0).read(0, 0, new Window(1, 2, 1, 1), Scaling.APPLY).value(0)).isEqualTo(9);
    }

    @Test
    void testOneArrayOfAStore()
    {
        for (String store : ImmutableList.of("read_lz4.zarr", "read_raw.zarr", "read_shards.zarr")) {
            Path path = folder.resolve(store).resolve("v");
            Cube cube = new CountedFiles().open(path, CACHE_BYTES);
            assertThat(cube.mapVariables()).containsExactly("v");
            Layer layer = cube.layer("v");
            assertThat(layer.file()).isEqualTo(path.toString());
            assertThat(layer.grid()).isEqualTo(new Grid(WIDTH, HEIGHT, 4.5, 26.5, 1, -1, 0, 0));
            assertThat(layer.steps().time(5).map(CubeTime::label)).hasValue("2000-01-03 00:00:00");
            assertWindow(layer.step(9), 9, layer.grid().window(), ByteBuffer.wrap(CountedFiles.load(folder.resolve(store + ".f8")).bytes()).asDoubleBuffer(), _ -> {});
        }
    }

    @Test
    void testArrayWithoutAStore()
    {
        assertThatThrownBy(() -> new CountedFiles().open(folder.resolve("lone.zarr"), 0).mapVariables()).hasMessageContainingAll("lone(y=3, x=4)", "Pass the store, and variables => ARRAY['lone']");
        assertThat(new CountedFiles().open(folder.resolve("lone_unnamed.zarr"), 0).layer("lone_unnamed").grid()).isEqualTo(Grid.unreferenced(4, 3));
        Layer placed = new CountedFiles().open(folder.resolve("lone_placed.zarr"), 0).layer("lone_placed");
        assertThat(placed.grid()).isEqualTo(new Grid(4, 3, 500_000, 4_000_000, 30, -30, 0, 0));
        assertThat(placed.crs()).isEqualTo(Crs.ofSrid(32633));
    }

    @Test
    void testUnsupportedTypesAreNamed()
    {
        Cube complex = new CountedFiles().open(folder.resolve("complex.zarr"), 0);
        assertThatThrownBy(complex::mapVariables).hasMessageContainingAll("complex.zarr", "v(time=7", "type <c8, which is not supported");

        Cube mixed = new CountedFiles().open(folder.resolve("other_types.nc"), 0);
        assertThat(mixed.mapVariables()).containsExactly("v");
        assertThatThrownBy(() -> mixed.layer("names")).hasMessageContaining("names(lat=37, lon=53) has the type string");
        assertThatThrownBy(() -> mixed.layer("pairs")).hasMessageContaining("pairs(lat=37, lon=53) has the type compound");
        assertThatThrownBy(() -> mixed.layer("absent")).hasMessageContaining("names(lat=37, lon=53) of the unsupported type string");
    }

    @Test
    void testRefusalsLeadOn()
    {
        CountedFiles files = new CountedFiles();
        OutDbReader reader = new OutDbReader(files, new FileCache(0), 1);
        assertThatThrownBy(() -> reader.open(folder.resolve("read_lz4.zarr").toString())).hasMessageEndingWith("it is a Zarr store. Read it with read_cube");
        assertThatThrownBy(() -> reader.open(folder.resolve("absent.zarr").toString())).hasMessageContaining("does not exist");
        ImmutableMap.of("packed.zip", "Unzip it first", "packed.nc.gz", "Unpack it with gunzip").forEach((name, advice) -> {
            assertThatThrownBy(() -> reader.open(folder.resolve(name).toString())).hasMessageContaining(advice);
            assertThatThrownBy(() -> files.open(folder.resolve(name), 0)).hasMessageContaining(advice);
        });
    }

    @Test
    void testPositionsInAnotherGroup()
    {
        Cube swath = new CountedFiles().open(folder.resolve("swath.nc"), 0);
        assertThat(swath.mapVariables()).containsExactly("data/v");
        double[] centre = {3.5, 2.5};
        swath.layer("data/v").geolocation().orElseThrow().toWorld(centre);
        assertThat(centre).containsExactly(new double[] {14, 48}, within(1e-9));

        assertThat(new CountedFiles().open(folder.resolve("two_swaths.nc"), 0).mapVariables()).isEmpty();
    }

    @Test
    void testPathsStayInsideTheStore()
    {
        Path store = folder.resolve("read_lz4.zarr");
        String metadata = new String(CountedFiles.load(store.resolve(".zmetadata")).bytes(), UTF_8);
        for (String path : ImmutableList.of("../read_raw.zarr/v", "a/../../read_raw.zarr/v", "%2e%2e/read_raw.zarr/v", "..\\\\v")) {
            CountedFiles files = new CountedFiles().replace(store.resolve(".zmetadata"), new ArraySource("metadata", metadata.replace("\"v/", "\"" + path + "/").getBytes(UTF_8)));
            Cube cube = files.open(store, CACHE_BYTES);
            assertThat(cube.mapVariables()).isEmpty();
            assertThatThrownBy(() -> cube.layer(path)).hasMessageContaining("no grid of numbers");
            assertThat(files.lookUps()).noneMatch(uri -> uri.contains("..") || uri.contains("%"));
        }
        CountedFiles files = new CountedFiles();
        assertThat(files.open(folder.resolve("read_zstd.zarr"), CACHE_BYTES).has("../read_raw.zarr/v")).isFalse();
        assertThat(files.lookUps()).noneMatch(uri -> uri.contains(".."));
    }

    @Test
    void testCalendarsAsCftimeHasThem()
            throws IOException
    {
        List<String> lines = Files.readAllLines(folder.resolve("times.tsv"));
        assertThat(lines).hasSize(600);
        for (String line : lines) {
            List<String> fields = Splitter.on('\t').splitToList(line);
            assertThat(TestConventions.time(fields.get(1), fields.get(0), Double.parseDouble(fields.get(2))).map(CubeTime::label)).as(line).hasValue(fields.get(3));
        }
    }

    @Test
    void testProjectionsAsProjHasThem()
            throws IOException
    {
        List<String> lines = Files.readAllLines(folder.resolve("places.tsv"));
        assertThat(lines).hasSize(17);
        for (String line : lines) {
            List<String> fields = Splitter.on('\t').splitToList(line);
            Raster raster = NetCdf.read(CountedFiles.load(folder.resolve(fields.getFirst())), "v");
            double[] point = {Double.parseDouble(fields.get(1)), Double.parseDouble(fields.get(2))};
            GeoBounds bounds = Footprints.bounds(raster);
            assertThat(bounds.intersects(new GeoBounds(point[0], point[1], point[0], point[1])) && bounds.maxY() - bounds.minY() < 3).as("%s in %s", line, bounds).isTrue();
            CrsTransform.between(Crs.WGS84, raster.crs()).transform(point, 1);
            assertThat(new double[] {raster.grid().column(point[0], point[1]), raster.grid().row(point[0], point[1])}).as(line).containsExactly(new double[] {1.5, 2.5}, within(1e-4));
        }
    }

    @Test
    void testCutAndChangedBytes()
    {
        // Each is a cube, and the file of it that is damaged
        for (String name : ImmutableList.of(
                "read_classic.nc",
                "read_deflate.nc",
                "read_index_fixed.nc",
                "read_index_extensible_third.nc",
                "read_index_tree.nc",
                "read_blosc_blosclz_1.zarr/.zmetadata",
                "read_blosc_blosclz_1.zarr/v/1.0.0.0",
                "read_blosc_lz4_2.zarr/v/1.0.0.0",
                "read_blosc_snappy_1.zarr/v/1.0.0.0",
                "read_blosc_zstd_0.zarr/v/1.0.0.0",
                "read_transposed_shards.zarr/v/zarr.json",
                "read_shards.zarr/v/c/0/0/0/0")) {
            Path path = folder.resolve(name);
            Path cube = folder.resolve(Path.of(name).getName(0));
            byte[] good = CountedFiles.load(path).bytes();
            int rounds = Integer.getInteger("fuzz.rounds", 100);
            long refused = IntStream.range(0, rounds).filter(seed -> isRefused(cube, path, mutate(good, new Random(seed)), name + " with seed " + seed)).count();
            assertThat(refused).as(name).isPositive();
        }
    }

    private static boolean isRefused(Path cube, Path damaged, byte[] content, String description)
    {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        AtomicBoolean refused = new AtomicBoolean();
        withValueLimit(1 << 20, () -> {
            try {
                Layer layer = new CountedFiles().replace(damaged, new ArraySource(description, content)).open(cube, CACHE_BYTES).layer("v");
                if (layer.stepCount() > 6) {
                    layer.steps().time(6);
                    layer.step(6).read(0, 0, new Window(0, 0, min(WIDTH, layer.grid().width()), min(HEIGHT, layer.grid().height())), Scaling.APPLY);
                }
            }
            catch (RasterException e) {
                assertThat(e.kind()).as(description).isEqualTo(INVALID);
                assertThat(e).as(description).hasMessageContaining(cube.toString());
                refused.set(true);
            }
        });
        assertThat(threads.getCurrentThreadAllocatedBytes() - before).as("bytes allocated for %s", description).isLessThan(64 << 20);
        return refused.get();
    }

    private static byte[] mutate(byte[] file, Random random)
    {
        byte[] bytes = Arrays.copyOf(file, random.nextInt(10) == 0 ? 1 + random.nextInt(file.length) : file.length);
        int position = random.nextInt(random.nextBoolean() ? min(bytes.length, 32 << random.nextInt(8)) : bytes.length);
        // A digit keeps JSON well formed
        int[] digits = IntStream.range(0, bytes.length).filter(i -> bytes[0] == '{' && Character.isDigit(bytes[i])).toArray();
        if (digits.length > 0 && random.nextInt(4) > 0) {
            bytes[digits[random.nextInt(digits.length)]] = (byte) ('0' + random.nextInt(10));
        }
        else {
            bytes[position] = (byte) (random.nextBoolean() ? random.nextInt() : 0x7F + random.nextInt(2));
        }
        return bytes;
    }

    @Test
    void testEveryChangedByteOfAHeaderIsBadData()
    {
        ArraySource file = CountedFiles.load(folder.resolve("place_0.nc"));
        for (int position = 0; position < file.size(); position++) {
            for (int value : new int[] {0x01, 0x7F}) {
                byte[] bytes = file.bytes().clone();
                bytes[position] = (byte) value;
                try {
                    assertThat(NetCdf.read(new ArraySource("changed", bytes), "v").bands()).isNotEmpty();
                }
                catch (RasterException e) {
                    assertThat(e.kind()).as("%s at %s", value, position).isEqualTo(INVALID);
                }
            }
        }
    }
}
