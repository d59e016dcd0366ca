package io.trinoraster.core.formats;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.formats.ascii.AsciiGridReader;
import io.trinoraster.core.geotiff.Fuzzer;
import io.trinoraster.core.geotiff.GdalDump;
import io.trinoraster.core.geotiff.Rasters;
import io.trinoraster.core.io.ArraySource;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Random;

import static io.trinoraster.core.geotiff.PixelAssertions.assertSameValues;
import static io.trinoraster.core.geotiff.Rasters.pixels;
import static io.trinoraster.core.geotiff.Rasters.values;
import static io.trinoraster.core.model.PixelType.FLOAT32;
import static io.trinoraster.core.model.PixelType.FLOAT64;
import static io.trinoraster.core.model.PixelType.INT16;
import static io.trinoraster.core.model.PixelType.INT32;
import static io.trinoraster.core.model.PixelType.UINT8;
import static java.lang.Double.NaN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestAsciiGrids
{
    private static final String HEADER = "ncols 2\nnrows 2\nxllcorner 10\nyllcorner 20\ncellsize 5\n";
    private static final List<String> AS_SAVED = ImmutableList.of(
            HEADER + "1 2\n3 4\n",
            HEADER + "NODATA_value -9999\n -9999 2.5 \n 1e3 -.25",
            "NCOLS\t2\r\nNROWS\t2\r\nXLLCENTER\t12.5\r\nYLLCENTER\t22.5\r\nCELLSIZE\t5\r\nNODATA_VALUE\t0\r\n1\r\n0 3\r\n\r\n4\r\n",
            "nrows 2\nncols 2\nxllcorner 10,5\nyllcorner 20\ndx 5\ndy 2\n1,5 2,25\n3,125 4\n",
            HEADER + "NODATA_value -3.4028234663852885981e+38\n-3.4028234663852885981e+38 0.10000000149011611938\n3 4.0\n",
            HEADER + "NODATA_value nan\n1.5 nan\n3 4\n");

    @Test
    void testReadAsGdalDoes(@TempDir Path scratch)
            throws IOException
    {
        List<Path> files = new ArrayList<>();
        for (String text : AS_SAVED) {
            files.add(Files.writeString(scratch.resolve(files.size() + ".asc"), text));
        }
        for (GdalDump dump : GdalDump.of(scratch, files)) {
            Raster raster = read(Files.readString(dump.path()));
            assertThat(raster.grid()).isEqualTo(dump.grid());
            assertThat(raster.pixelType()).as("%s", dump.path()).isEqualTo(dump.type());
            assertSameValues(dump.path().toString(), Limits.readWhole(raster, raster.band(1)), dump.levels().getFirst().parts().getFirst().band(0));
        }
    }

    @Test
    void testTypeKeepsEveryDigit()
    {
        assertThat(read("\uFEFF" + HEADER + "1 2 * -2147483648\u001A").pixelType()).isEqualTo(INT32);
        assertThat(values(read(HEADER + "1 2 * null"), 1)).containsExactly(1, 2, NaN, NaN);
        assertThat(read(HEADER + "0.1 1234.567 1e-20 4").pixelType()).isEqualTo(FLOAT32);
        assertThat(values(read(HEADER + "0.1 123456.789 1e300 4294967295"), 1)).containsExactly(0.1, 123456.789, 1e300, 4294967295.0);
    }

    @Test
    void testRefusals()
    {
        assertThatThrownBy(() -> read("<html>")).hasMessage("Cannot read test.asc: it is not an Esri ASCII grid: its header has no ncols");
        assertThatThrownBy(() -> read(HEADER + "1 2 3")).hasMessageContaining("it has 3 of its 2 x 2 values");
        assertThatThrownBy(() -> read(HEADER + "1 2 3 4 5")).hasMessageContaining("more than its 2 x 2 values");
        assertThatThrownBy(() -> read(HEADER + "1 2 x 4")).hasMessageContaining("'x' in row 2, column 1 is not a number");
        assertThatThrownBy(() -> read(HEADER.replace("ncols 2", "ncols 2000000000") + "1")).hasMessageContaining("cut short");
        assertThatThrownBy(() -> read(HEADER.replace("cellsize 5", "cellsize 0") + "1 2 3 4")).hasMessageContaining("positive size");
        Fuzzer.fuzz(AS_SAVED.stream().map(text -> text.getBytes(UTF_8)).toList(), 3000, AsciiGridReader::read);

        Raster raster = Rasters.of(pixels(UINT8, 1, 1));
        assertThatThrownBy(() -> AsciiGridWriter.write(raster, 1)).hasMessageContaining("it counts from 0, and the raster has bands 0 to 0");
        assertThatThrownBy(() -> AsciiGridWriter.write(raster.relabel(new Grid(1, 1, 0, 0, 1, -1, 0.5, 0), Crs.NONE), 0)).hasMessageContaining("cannot be rotated");
    }

    @Test
    void testWriteForGdal(@TempDir Path scratch)
            throws IOException
    {
        List<Pixels> bands = ImmutableList.of(
                pixels(UINT8, 2, 0, NaN, 255, 7),
                pixels(INT16, 2, -9999, NaN, -32768, 7),
                pixels(INT16, 2, 1, 2, 3, 4).withNoData(OptionalDouble.of(3)),
                pixels(FLOAT32, 2, 0.1, NaN, -1e20, 1e-9));
        List<Path> files = new ArrayList<>();
        for (Pixels band : bands) {
            Raster raster = Rasters.of(band).relabel(new Grid(2, 2, 100, 50, 2, -1 - files.size(), 0, 0), Crs.NONE);
            files.add(Files.writeString(scratch.resolve(files.size() + ".asc"), AsciiGridWriter.write(raster, 0)));
        }
        List<GdalDump> dumps = GdalDump.of(scratch, files);
        for (int i = 0; i < bands.size(); i++) {
            assertThat(dumps.get(i).grid()).isEqualTo(new Grid(2, 2, 100, 50, 2, -1 - i, 0, 0));
            assertSameValues("band " + i, dumps.get(i).levels().getFirst().parts().getFirst().band(0), bands.get(i));
        }
    }

    @Test
    void testRoundTrip()
    {
        double[] values = new Random(1).doubles(40_000, -1e6, 1e6).toArray();
        assertThat(values(read(AsciiGridWriter.write(Rasters.of(pixels(FLOAT64, 200, values)), 0)), 1)).isEqualTo(values);
        Raster single = Rasters.of(pixels(FLOAT32, 200, values));
        assertThat(values(read(AsciiGridWriter.write(single, 0)), 1)).isEqualTo(values(single, 1));

        Raster southUp = Rasters.of(pixels(UINT8, 2, 1, 2, 3, 4)).relabel(Grid.unreferenced(2, 2), Crs.NONE);
        assertThat(AsciiGridWriter.write(southUp, 0)).isEqualTo("ncols 2\nnrows 2\nxllcorner 0.0\nyllcorner 0.0\ncellsize 1.0\n3 4\n1 2\n");
    }

    @Test
    void testMatrix()
    {
        assertThat(MatrixText.write(Rasters.of(pixels(INT16, 2, 1, -20, NaN, 4)), 1, 6)).isEqualTo("|  1  -20|\n|NaN    4|\n");
        Raster floats = Rasters.of(pixels(FLOAT32, 2, 0.1, 10.125));
        assertThat(MatrixText.write(floats, 1, 30)).isEqualTo("| 0.100  10.125|\n");
        assertThat(MatrixText.write(floats, 1, 2)).isEqualTo("| 0.10  10.13|\n");
        assertThat(MatrixText.write(floats, 1, 0)).isEqualTo("| 0  10|\n");
        assertThatThrownBy(() -> MatrixText.write(floats, 1, 31)).hasMessage("The decimals must be between 0 and 30, not 31");
        Rasters.withValueLimit(10, () -> assertThatThrownBy(() -> MatrixText.write(floats, 1, 6)).hasMessageContaining("raster.max-value-size"));
    }

    private static Raster read(String text)
    {
        return AsciiGridReader.read(new ArraySource("test.asc", text.getBytes(UTF_8)));
    }
}
