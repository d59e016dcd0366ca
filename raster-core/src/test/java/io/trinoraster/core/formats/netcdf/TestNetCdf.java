package io.trinoraster.core.formats.netcdf;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.geotiff.Fuzzer;
import io.trinoraster.core.geotiff.GdalDump;
import io.trinoraster.core.io.ArraySource;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.RasterException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

import static io.jhdf.checksum.ChecksumUtils.checksum;
import static io.trinoraster.core.geotiff.PixelAssertions.assertSameValues;
import static io.trinoraster.core.geotiff.Rasters.values;
import static io.trinoraster.core.geotiff.Rasters.withValueLimit;
import static java.lang.Double.NaN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestNetCdf
{
    private static final String OVER_BUDGET = "more than 4 times its size and 1 MB";
    private static final int ROOT_MESSAGES = 64;
    private static final int DATA_TYPE = 3;
    private static final int CONTINUATION = 16;

    @TempDir
    private static Path folder;

    @BeforeAll
    static void writeFiles()
    {
        GdalDump.runScript("netcdf/files.py", folder);
    }

    @Test
    void testGridsAsGdalReadsThem()
            throws IOException
    {
        List<Path> files = IntStream.range(0, 20).mapToObj(number -> folder.resolve("grid_%02d.nc".formatted(number))).toList();
        for (GdalDump dump : GdalDump.of(folder, files)) {
            String name = dump.path().getFileName().toString();
            Raster raster = NetCdf.read(source(name), "Band1");
            assertThat(raster.grid()).as(name).isEqualTo(dump.grid());
            assertThat(raster.crs()).as(name).isEqualTo(Crs.ofSrid(Integer.parseInt(dump.crs())));
            assertThat(raster.pixelType()).as(name).isEqualTo(dump.type());
            assertThat(raster.band(1).noData()).as(name).hasValue(200);
            assertSameValues(name, Limits.readWhole(raster, raster.band(1)), dump.levels().getFirst().parts().getFirst().band(0));
        }
    }

    @Test
    void testCubes()
            throws IOException
    {
        for (ArraySource cube : ImmutableList.of(source("cube_NC.nc"), source("cube_NC4.nc"))) {
            assertThat(NetCdf.describe(cube).lines()).contains("packed(time=2, level=2, lat=3, lon=5)", "turned(lon=5, lat=3)").noneMatch(line -> line.startsWith("lat"));

            Raster packed = NetCdf.read(cube, "packed");
            assertThat(packed.grid()).isEqualTo(new Grid(5, 3, -1, 1.5, 2, -1, 0, 0));
            assertThat(packed.crs()).isEqualTo(Crs.WGS84);
            assertThat(packed.tags()).containsEntry("title", "A cube");
            assertThat(packed.bands()).extracting(band -> band.info().name().orElseThrow())
                    .containsExactly("packed time=6 level=1", "packed time=6 level=2", "packed time=12.5 level=1", "packed time=12.5 level=2");
            assertThat(packed.band(1).info().unit()).hasValue("K");
            assertThat(values(packed, 1)).containsExactly(105, NaN, 106, 106.5, 107, 102.5, 103, 103.5, 104, 104.5, 100, 100.5, 101, 101.5, 102);
            assertThat(values(packed, 4)).startsWith(127.5, 128, 128.5, 129, NaN);

            double[] turned = {2, 5, 8, 11, 14, 1, 4, 7, 10, 13, 0, 3, 6, 9, 12};
            assertThat(values(NetCdf.read(cube, "turned"), 1)).isEqualTo(turned);
            assertThat(values(NetCdf.read(cube, "turned", "lon", "lat"), 1)).isEqualTo(turned);
            assertThat(NetCdf.read(cube, "packed", "lon", "level").grid()).isEqualTo(Grid.unreferenced(5, 2));
            assertThat(values(NetCdf.read(cube, "partial"), 1)).containsExactly(NaN, NaN, NaN, NaN, NaN, NaN, NaN, NaN, NaN, NaN, 0, 1, 2, 3, 4);

            assertThatThrownBy(() -> NetCdf.read(cube, "uneven")).hasMessageContainingAll(cube.name(), "evenly spaced coordinates along gaussian");
            assertThatThrownBy(() -> NetCdf.read(cube, "absent")).hasMessageContainingAll("'absent'", "turned(lon=5, lat=3)");
            assertThatThrownBy(() -> NetCdf.read(cube, "turned", "lon", "time")).hasMessageContaining("not two dimensions of turned(lon=5, lat=3)");
        }
        ArraySource classic = source("cube_NC.nc");
        withValueLimit(60 * Double.BYTES, () -> assertThat(NetCdf.read(classic, "packed").bands()).hasSize(4));
        withValueLimit(60 * Double.BYTES - 1, () -> assertThatThrownBy(() -> NetCdf.read(classic, "packed")).hasMessageContaining("raster.max-value-size"));
        assertThat(values(NetCdf.read(source("cube_NC4.nc"), "inner/wide"), 1)).startsWith(10 * 0x1p40, 11 * 0x1p40);
        assertThatThrownBy(() -> NetCdf.describe(new ArraySource("empty", new byte[0]))).hasMessage("Cannot read empty: it is not a NetCDF file");
    }

    @Test
    void testValidRangesAsGdalReadsThem()
            throws IOException
    {
        List<Path> files = IntStream.range(0, 4).mapToObj(number -> folder.resolve("range_%s.nc".formatted(number))).toList();
        for (GdalDump dump : GdalDump.of(folder, files)) {
            String name = dump.path().getFileName().toString();
            Raster raster = NetCdf.read(source(name), "values");
            assertSameValues(name, Limits.readWhole(raster, raster.band(1)), dump.levels().getFirst().parts().getFirst().band(0));
        }
    }

    @Test
    void testDeclaredCounts()
            throws IOException
    {
        ArraySource cube = source("cube_NC4.nc");
        assertThat(Arrays.stream(values(NetCdf.read(cube, "blank"), 1)).filter(Double::isNaN).count()).isEqualTo(1024 * 1024);

        // The number of records of the trees that list the variables
        for (int tree : positions(cube.bytes(), "BTHD")) {
            ByteBuffer.wrap(cube.bytes()).order(LITTLE_ENDIAN).putLong(tree + 26, 2_000_000_000);
        }
        assertThatThrownBy(() -> NetCdf.describe(cube)).hasMessageContainingAll(cube.name(), OVER_BUDGET);
    }

    @Test
    void testCircles()
            throws IOException
    {
        // Each index of chunks becomes its own first child
        ArraySource cube = source("cube_NC4.nc");
        ByteBuffer bytes = ByteBuffer.wrap(cube.bytes()).order(LITTLE_ENDIAN);
        for (int node : positions(cube.bytes(), "TREE")) {
            bytes.put(node + 5, (byte) 1).putLong(node + 24 + 48, node);
        }
        assertThatThrownBy(() -> NetCdf.read(cube, "packed")).isInstanceOf(RasterException.class).hasMessageContainingAll(cube.name(), "damaged");

        ArraySource endless = withRootMessage(CONTINUATION, littleEndian(16).putLong(ROOT_MESSAGES).putLong(24));
        assertThatThrownBy(() -> NetCdf.describe(endless)).hasMessageContainingAll(endless.name(), OVER_BUDGET);

        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(() -> NetCdf.describe(endless)).hasMessageContaining("cancelled");
        }
        finally {
            Thread.interrupted();
        }
    }

    @Test
    void testNestedTypesAreNotParsed()
    {
        // Each level declares 65,535 members
        ByteBuffer type = littleEndian(64_000);
        while (type.hasRemaining()) {
            type.putInt(0xFFFF_36).putInt(1).putShort((short) 0);
        }
        assertThat(NetCdf.describe(withRootMessage(DATA_TYPE, type))).isEmpty();
    }

    @Test
    void testBudget()
            throws IOException
    {
        ArraySource file = source("cube_NC4.nc");
        Hdf5Storage storage = Hdf5Storage.of(file);
        storage.chargeStructure(4 * file.length() + (1 << 20));
        assertThatThrownBy(() -> storage.chargeStructure(1)).hasMessageContaining(OVER_BUDGET);
    }

    @Test
    void testMutationsWithRightChecksums()
            throws IOException
    {
        byte[] file = source("cube_NC4.nc").bytes();
        List<int[]> spans = new ArrayList<>();
        for (int start : positions(file, "OHDR", "OCHK", "BTHD", "BTLF", "FRHP", "FHIB")) {
            IntStream.range(start + 4, Math.min(start + 2000, file.length - 3))
                    .filter(end -> checksum(Arrays.copyOfRange(file, start, end)) == ByteBuffer.wrap(file).order(LITTLE_ENDIAN).getInt(end))
                    .findFirst()
                    .ifPresent(end -> spans.add(new int[] {start, end}));
        }
        assertThat(spans).hasSizeGreaterThan(20);
        Fuzzer.fuzz(ImmutableList.of(file), Integer.getInteger("fuzz.rounds", 2000), source -> {
            byte[] bytes = ((ArraySource) source).bytes();
            spans.stream()
                    .filter(span -> span[1] + Integer.BYTES <= bytes.length)
                    .forEach(span -> ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN).putInt(span[1], checksum(Arrays.copyOfRange(bytes, span[0], span[1]))));
            NetCdf.read((ArraySource) source, "packed");
        });
    }

    @Test
    void testMutations()
            throws IOException
    {
        Fuzzer.fuzz(ImmutableList.of(source("cube_NC.nc").bytes(), source("cube_NC4.nc").bytes()), Integer.getInteger("fuzz.rounds", 2000), source -> NetCdf.read((ArraySource) source, "packed"));
    }

    private static int[] positions(byte[] file, String... signatures)
    {
        return IntStream.range(0, file.length - 4).filter(start -> Arrays.asList(signatures).contains(new String(file, start, 4, US_ASCII))).toArray();
    }

    /**
     * A superblock of version 2, and a root header of version 1, which has no checksum.
     */
    private static ArraySource withRootMessage(int type, ByteBuffer body)
    {
        ByteBuffer file = littleEndian(ROOT_MESSAGES + 8 + body.capacity());
        file.putLong(0x0A1A_0A0D_4644_4889L).putInt(0x08_08_02).putLong(0).putLong(-1).putLong(file.capacity()).putLong(48);
        file.putInt(checksum(Arrays.copyOf(file.array(), file.position())));
        file.putShort((short) 1).putShort((short) 1).putInt(1).putLong(8 + body.capacity());
        file.putShort((short) type).putShort((short) body.capacity()).putInt(0).put(body.array());
        return new ArraySource("crafted", file.array());
    }

    private static ByteBuffer littleEndian(int capacity)
    {
        return ByteBuffer.allocate(capacity).order(LITTLE_ENDIAN);
    }

    private static ArraySource source(String name)
            throws IOException
    {
        return new ArraySource(name, Files.readAllBytes(folder.resolve(name)));
    }
}
