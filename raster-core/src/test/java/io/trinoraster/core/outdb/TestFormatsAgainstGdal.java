package io.trinoraster.core.outdb;

import com.google.common.base.Splitter;
import com.google.common.collect.ContiguousSet;
import com.google.common.io.Resources;
import io.trinoraster.core.crs.CrsTransform;
import io.trinoraster.core.io.NumberText;
import io.trinoraster.core.io.RasterFile;
import io.trinoraster.core.io.Scaling;
import io.trinoraster.core.io.UnplacedFile;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Geolocation;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Window;
import io.trinoraster.prerequisites.Prerequisites;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assertions.assertAll;

/**
 * Every format and sidecar gives GDAL's grid, place, values and invalid pixels.
 */
final class TestFormatsAgainstGdal
{
    @TempDir
    private Path folder;

    @Test
    void testFilesWithGrids()
            throws IOException
    {
        List<List<String>> lines = reference("grids");
        assertThat(lines).hasSizeGreaterThan(45);
        MemoryFolder files = MemoryFolder.copyOf(folder);
        assertAll(lines.stream().map(line -> () -> {
            assertAgrees(files.reader().open(line.getFirst()), line);
            assertAgrees(files.openListed(line.getFirst()), line);
        }));
    }

    private static void assertAgrees(RasterFile file, List<String> line)
    {
        double[] expected = numbers(line);
        int overview = (int) expected[0];
        String what = line.getFirst() + ", overview " + overview;
        Grid grid = file.grid(overview);
        assertThat(new double[] {grid.upperLeftX(), grid.scaleX(), grid.skewX(), grid.upperLeftY(), grid.skewY(), grid.scaleY()}).as(what)
                .containsExactly(Arrays.copyOfRange(expected, 1, 7), within(1e-9));
        assertThat(file.crs().isNone()).as(what).isEqualTo(Double.isNaN(expected[7]));
        if (!file.crs().isNone()) {
            double[] place = {grid.upperLeftX(), grid.upperLeftY()};
            CrsTransform.between(file.crs(), Crs.WGS84).transform(place, 1);
            assertThat(place).as(what).containsExactly(Arrays.copyOfRange(expected, 7, 9), within(2e-5));
        }

        DoubleStream.Builder sums = DoubleStream.builder();
        Random random = new Random(what.hashCode());
        List<Integer> bands = ContiguousSet.closedOpen(0, file.storedBands().size()).asList();
        List<Pixels> whole = file.read(overview, bands, grid.window(), Scaling.APPLY);
        for (int band : bands) {
            Pixels pixels = whole.get(band);
            sums.add(IntStream.range(0, pixels.size()).filter(pixels::isValid).count());
            sums.add(IntStream.range(0, pixels.size()).filter(pixels::isValid).mapToDouble(i -> pixels.value(i) * (i + 1)).sum());

            int x = random.nextInt(grid.width());
            int y = random.nextInt(grid.height());
            Window window = new Window(x, y, 1 + random.nextInt(grid.width() - x), 1 + random.nextInt(grid.height() - y));
            assertThat(Arrays.mismatch(values(file.read(overview, band, window, Scaling.APPLY)), values(pixels.read(window)))).as("%s, %s", what, window).isEqualTo(-1);
        }
        assertThat(sums.build().toArray()).as(what).containsExactly(Arrays.copyOfRange(expected, 9, expected.length));
    }

    @Test
    void testControlPointsAndRpcs()
            throws IOException
    {
        List<List<String>> lines = reference("points");
        assertThat(lines).hasSize(7);
        MemoryFolder files = MemoryFolder.copyOf(folder);
        assertAll(lines.stream().map(line -> () -> {
            String name = line.getFirst();
            assertThatThrownBy(() -> files.read(name)).hasMessageContainingAll(name, name.startsWith("points") ? "control points" : "RPCs", "grid =>");
            Geolocation geolocation = ((UnplacedFile) files.openListed(name)).geolocation();
            assertThat(geolocation.crs()).isEqualTo(Crs.WGS84);
            double[] expected = numbers(line);
            for (int start = 0; start < expected.length; start += 6) {
                double[] point = Arrays.copyOfRange(expected, start, start + 2);
                geolocation.toWorld(point);
                assertThat(point).as(name).containsExactly(Arrays.copyOfRange(expected, start + 2, start + 4), within(2e-6));
                geolocation.toPixels(point);
                assertThat(point).as(name).containsExactly(Arrays.copyOfRange(expected, start + 4, start + 6), within(2e-4));
            }
        }));
    }

    private static double[] values(Pixels pixels)
    {
        return IntStream.range(0, pixels.size()).mapToDouble(pixels::value).toArray();
    }

    private static double[] numbers(List<String> line)
    {
        return line.stream().skip(1).mapToDouble(word -> NumberText.parse(word).orElseThrow()).toArray();
    }

    private List<List<String>> reference(String mode)
            throws IOException
    {
        String script = Resources.toString(Resources.getResource(TestFormatsAgainstGdal.class, "delivered_files.py"), UTF_8);
        return Prerequisites.runGdal(script, mode, folder).lines().map(Splitter.on(' ')::splitToList).toList();
    }
}
