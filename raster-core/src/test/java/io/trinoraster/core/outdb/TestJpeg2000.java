package io.trinoraster.core.outdb;

import com.google.common.base.Splitter;
import com.google.common.collect.ContiguousSet;
import com.google.common.io.Resources;
import io.trinoraster.core.crs.definition.Epsg;
import io.trinoraster.core.geotiff.Fuzzer;
import io.trinoraster.core.io.RasterFile;
import io.trinoraster.core.io.Scaling;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Window;
import io.trinoraster.prerequisites.Prerequisites;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

import static java.lang.Double.isNaN;
import static java.lang.Math.abs;
import static java.lang.Math.min;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.fail;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assertions.assertAll;

final class TestJpeg2000
{
    @TempDir
    private Path folder;

    @Test
    void testEveryLevelAndWindowIsGdals()
            throws IOException
    {
        List<List<String>> levels = write(60);
        assertThat(levels).hasSizeGreaterThan(80);
        MemoryFolder files = MemoryFolder.copyOf(folder);
        assertAll(levels.stream().map(line -> () -> assertAgrees(files.reader().open(line.getFirst()), line)));
    }

    private void assertAgrees(RasterFile file, List<String> line)
            throws IOException
    {
        double[] numbers = line.stream().skip(1).mapToDouble(Double::parseDouble).toArray();
        int level = (int) numbers[0];
        int width = (int) numbers[3];
        int height = (int) numbers[4];
        String what = file.name() + "." + level;
        Grid grid = file.grid(0);
        assertThat(file.crs().srid()).as(what).isEqualTo((int) numbers[2]);
        assertThat(new double[] {grid.upperLeftX(), grid.scaleX(), grid.skewX(), grid.upperLeftY(), grid.skewY(), grid.scaleY()}).as(what)
                .containsExactly(Arrays.copyOfRange(numbers, 5, 11), within(1e-8));
        assertThat(file.grid(level).window()).as(what).isEqualTo(new Window(0, 0, width, height));

        DoubleBuffer expected = ByteBuffer.wrap(Files.readAllBytes(folder.resolve(what))).asDoubleBuffer();
        Random random = new Random(what.hashCode());
        int x = random.nextInt(width);
        int y = random.nextInt(height);
        for (Window window : List.of(new Window(x, y, 1 + random.nextInt(width - x), 1 + random.nextInt(height - y)), new Window(0, 0, width, height))) {
            List<Pixels> bands = file.read(level, ContiguousSet.closedOpen(0, file.storedBands().size()).asList(), window, Scaling.APPLY);
            for (int band = 0; band < bands.size(); band++) {
                for (int index = 0; index < window.size(); index++) {
                    double ours = bands.get(band).value(index);
                    double gdals = expected.get((band * height + window.y() + index / window.width()) * width + window.x() + index % window.width());
                    if (isNaN(ours) != isNaN(gdals) || abs(ours - gdals) > numbers[1]) {
                        fail("%s, band %s, %s: pixel %s is %s, not %s", what, band, window, index, ours, gdals);
                    }
                }
            }
        }
    }

    @Test
    void testCutAndChangedFiles()
            throws IOException
    {
        List<byte[]> seeds = new ArrayList<>();
        for (List<String> line : write(6)) {
            seeds.add(Files.readAllBytes(folder.resolve(line.getFirst())));
        }
        for (byte[] seed : seeds) {
            assertThatThrownBy(() -> new MemoryFolder().put("cut.jp2", Arrays.copyOf(seed, seed.length - 30)).read("cut.jp2")).hasMessageContainingAll("cut.jp2", "cut short");
        }
        // A damaged GeoJP2 box leads to the GML, and so to the register, whose loading must not count against a round
        Epsg.load();
        Fuzzer.fuzz(seeds, Integer.getInteger("rounds", 800), source -> {
            RasterFile file = new MemoryFolder().put(source.name(), source.read(0, (int) source.length())).reader().open(source.name());
            file.read(0, 0, new Window(0, 0, min(40, file.grid(0).width()), min(40, file.grid(0).height())), Scaling.APPLY);
        });
    }

    private List<List<String>> write(int count)
            throws IOException
    {
        String script = Resources.toString(Resources.getResource(TestJpeg2000.class, "jpeg2000_files.py"), UTF_8);
        return Prerequisites.runGdal(script, folder, count).lines().map(Splitter.on(' ')::splitToList).toList();
    }
}
