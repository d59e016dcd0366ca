package io.trinoraster.core.formats.netcdf;

import com.google.common.collect.ImmutableList;
import com.google.common.primitives.Bytes;
import io.trinoraster.core.Crs;
import io.trinoraster.core.Grid;
import io.trinoraster.core.Raster;
import io.trinoraster.core.geotiff.ArraySource;
import io.trinoraster.core.geotiff.Fuzzer;
import io.trinoraster.core.geotiff.GdalDump;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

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
            assertSameValues(name, raster.readWhole(raster.band(1)), dump.levels().getFirst().parts().getFirst().band(0));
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
    void testDeclaredCounts()
            throws IOException
    {
        ArraySource cube = source("cube_NC4.nc");
        assertThat(Arrays.stream(values(NetCdf.read(cube, "blank_most"), 1)).filter(Double::isNaN).count()).isEqualTo(1024 * 1024);
        assertThatThrownBy(() -> NetCdf.read(cube, "blank_too_many")).hasMessageContainingAll(cube.name(), "1049600 chunks, more than 1048576");

        // The number of records of the tree that lists the variables
        int tree = Bytes.indexOf(cube.bytes(), "BTHD".getBytes(US_ASCII));
        ByteBuffer.wrap(cube.bytes()).order(LITTLE_ENDIAN).putLong(tree + 26, 2_000_000_000);
        assertThatThrownBy(() -> NetCdf.describe(cube)).hasMessageContainingAll(cube.name(), "an index declares 2000000000 entries");
    }

    @Test
    void testMutations()
            throws IOException
    {
        Fuzzer.fuzz(ImmutableList.of(source("cube_NC.nc").bytes(), source("cube_NC4.nc").bytes()), Integer.getInteger("fuzz.rounds", 2000), source -> NetCdf.read((ArraySource) source, "packed"));
    }

    private static ArraySource source(String name)
            throws IOException
    {
        return new ArraySource(name, Files.readAllBytes(folder.resolve(name)));
    }
}
