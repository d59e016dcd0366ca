package io.trinoraster.core.geotiff;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;
import io.trinoraster.core.warp.Resampling;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Random;

import static io.trinoraster.core.model.PixelType.FLOAT32;
import static io.trinoraster.core.model.PixelType.INT16;
import static io.trinoraster.core.model.PixelType.UINT16;
import static io.trinoraster.core.model.PixelType.UINT8;
import static io.trinoraster.core.warp.Resampling.AVERAGE;
import static io.trinoraster.core.warp.Resampling.MODE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestCogAssembler
{
    private static final Encoding DEFLATE = Encoding.of("Deflate", 1);
    private static final Grid GRID = new Grid(1101, 603, 500_000.1, 4_000_000.7, 0.3, -0.3, 0, 0);
    // Holds a whole block of the file, and parts of others
    private static final Window GAP = new Window(500, 0, 550, 530);
    private static final OptionalDouble NONE = OptionalDouble.empty();

    private enum Holes
    {
        GAP_ONLY, IN_EACH_BAND
    }

    @Test
    void testAgainstGdal(@TempDir Path folder)
            throws IOException
    {
        List<Object> arguments = new ArrayList<>();
        arguments.addAll(write(folder, scene(UINT16, 2, OptionalDouble.of(0), Holes.IN_EACH_BAND), AVERAGE, Long.MAX_VALUE));
        arguments.addAll(write(folder, scene(FLOAT32, 1, NONE, Holes.IN_EACH_BAND), AVERAGE, 0));
        arguments.addAll(write(folder, scene(UINT8, 1, NONE, Holes.GAP_ONLY), MODE, 0));
        arguments.addAll(write(folder, scene(INT16, 5, NONE, Holes.GAP_ONLY), AVERAGE, Long.MAX_VALUE));
        arguments.addAll(write(folder, scene(INT16, 2, NONE, Holes.IN_EACH_BAND), AVERAGE, Long.MAX_VALUE));
        // GDAL's mask flags are 8 for a nodata value, 2 for one mask, and 0 for a mask of the band's own
        assertThat(GdalDump.runScript("geotiff/assembled.py", arguments.toArray()).lines())
                .containsExactly("COG 2 0.0 8", "COG 2 nan 8", "COG 2 None 2", "COG 2 None 2", "COG 2 None 0");
    }

    @Test
    void testTilesThatDifferInTypeAndNoData(@TempDir Path folder)
            throws IOException
    {
        Path file = Files.createFile(folder.resolve("mixed.tif"));
        try (ScratchFile scratch = new ScratchFile()) {
            CogAssembler assembler = new CogAssembler(scratch, Optional.empty(), DEFLATE);
            assembler.add(tile(2, Pixels.wrap(INT16, 2, 1, new short[] {-1, 0}, null).withNoData(OptionalDouble.of(-1))));
            assembler.add(tile(0, Pixels.wrap(UINT8, 2, 1, new byte[] {0, (byte) 255}, null).withNoData(OptionalDouble.of(0))));
            assembler.writeTo(file);
        }
        Pixels pixels = GdalDump.of(folder, ImmutableList.of(file)).getFirst().levels().getFirst().parts().getFirst().band(0);
        double[] values = new double[4];
        pixels.readValues(0, 4, values, 0);
        assertThat(values).containsExactly(Double.NaN, 255, Double.NaN, 0);
    }

    @Test
    void testRefusals()
    {
        Pixels pixels = Pixels.allocate(UINT8, 2, 1);
        assertRefused(tile(1, pixels), "Two tiles overlap at (1.5, 0.5)");
        assertRefused(tile(2.5, pixels), "pixels that line up");
        assertRefused(tile(2, pixels).relabel(new Grid(2, 1, 2, 0, 1, 1, 0, 0), Crs.WGS84), "one CRS");
        assertRefused(tile(2, pixels).withBands(UINT8, Collections.nCopies(2, Band.of(pixels))), "same number of bands");
        assertRefused(tile(2, pixels).relabel(new Grid(2, 1, 1e6, 1e6, 1, 1, 0, 0), Crs.NONE), "The tiles span 1000002 x 1000001 pixels");
    }

    private static void assertRefused(Raster second, String message)
    {
        try (ScratchFile scratch = new ScratchFile()) {
            CogAssembler assembler = new CogAssembler(scratch, Optional.empty(), DEFLATE);
            assembler.add(tile(0, Pixels.allocate(UINT8, 2, 1)));
            assertThatThrownBy(() -> assembler.add(second)).hasMessageContaining(message);
        }
    }

    private static Raster tile(double left, Pixels pixels)
    {
        return new Raster(new Grid(pixels.width(), pixels.height(), left, 0, 1, 1, 0, 0), Crs.NONE, pixels.type(), ImmutableList.of(Band.of(pixels)), ImmutableMap.of());
    }

    private static Raster scene(PixelType type, int bandCount, OptionalDouble noData, Holes holes)
    {
        Random random = new Random(bandCount);
        List<Band> bands = new ArrayList<>();
        for (int band = 0; band < bandCount; band++) {
            Pixels pixels = Pixels.allocate(type, GRID.width(), GRID.height(), noData);
            for (int i = 0; i < pixels.size(); i++) {
                boolean invalid = GAP.contains(new Window(i % GRID.width(), i / GRID.width(), 1, 1)) || (holes == Holes.IN_EACH_BAND && random.nextInt(3) == 0);
                pixels.fill(i, 1, invalid ? Double.NaN : 10 + 40 * random.nextInt(4));
            }
            bands.add(new Band(new BandInfo(noData, 1, 0, Optional.of("band " + band), Optional.empty(), ImmutableList.of()), pixels));
        }
        return new Raster(GRID, Crs.ofSrid(32633), type, bands, ImmutableMap.of());
    }

    /**
     * Writes the scene whole, and from shuffled tiles of many sizes around its gap.
     */
    private static List<Object> write(Path folder, Raster scene, Resampling resampling, long largestClassicFile)
            throws IOException
    {
        List<Window> windows = new ArrayList<>();
        int[] columns = {0, 1, 77, GAP.x(), GAP.endX(), GRID.width()};
        int[] rows = {0, GAP.endY(), 531, GRID.height()};
        for (int y = 1; y < rows.length; y++) {
            for (int x = 1; x < columns.length; x++) {
                windows.add(new Window(columns[x - 1], rows[y - 1], columns[x] - columns[x - 1], rows[y] - rows[y - 1]));
            }
        }
        windows.remove(GAP);
        Collections.shuffle(windows, new Random(scene.bands().size()));

        Path file = Files.createTempFile(folder, scene.pixelType().plainName(), ".tif");
        try (ScratchFile scratch = new ScratchFile()) {
            CogAssembler assembler = new CogAssembler(scratch, Optional.of(resampling), DEFLATE);
            windows.forEach(window -> assembler.add(scene.crop(window)));
            assertThat(assembler.writeTo(file, largestClassicFile)).isEqualTo(Files.size(file));
        }
        assertThat(Files.readAllBytes(file)[2]).isEqualTo((byte) (largestClassicFile == 0 ? 43 : 42));
        return ImmutableList.of(file, Files.write(Files.createTempFile(folder, "scene", ".tif"), GeoTiffWriter.write(scene, Encoding.NONE)), resampling.sqlName());
    }
}
