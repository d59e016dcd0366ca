package io.trinoraster.core.algebra;

import io.trinoraster.core.editing.Rasters;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelSource;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;
import org.junit.jupiter.api.Test;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

import static io.trinoraster.core.model.PixelType.FLOAT64;
import static io.trinoraster.core.model.PixelType.INT32;
import static io.trinoraster.core.model.PixelType.UINT16;
import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestScriptPixels
{
    private static final Grid GRID = new Grid(70, 40, 0, 0, 1, -1, 0, 0);

    private final AtomicInteger reads = new AtomicInteger();
    private final Raster loaded = Rasters.fromValues(GRID, Crs.NONE, UINT16, IntStream.range(0, 70 * 40).asDoubleStream().toArray());
    private final Raster reference = loaded.withBands(UINT16, List.of(new Band(BandInfo.PLAIN.withNoData(OptionalDouble.of(5)), new Reference(loaded.band(1).source(), reads))));

    @Test
    void testComputedWhenRead()
    {
        Raster result = run("if (a & 1) out = a * 2; else out = null;", reference);
        Raster part = result.crop(new Window(3, 0, 5, 2));
        assertThat(reads).hasValue(0);
        assertThat(values(part)).containsExactly(6, NaN, NaN, NaN, 14, 146, NaN, 150, NaN, 154);
    }

    @Test
    void testLoopsAndListsAreDeferred()
    {
        Raster result = run("all = con(a->bands > 5, a[5], 0); foreach (band in 0:a->bands - 1) all += max([a[band], 2]); out = all;", reference);
        assertThat(MapAlgebra.bandsRead((ScriptPixels) result.band(1).source())).hasSize(1);
        assertThat(values(result)).startsWith(2, 2, 2, 3, 4, 2, 6);
    }

    @Test
    void testInsideAnotherScript()
    {
        Raster inner = run("out = a * 3 + 1;", reference);
        double[] expected = IntStream.range(0, 70 * 40).mapToDouble(index -> index == 5 ? NaN : 3.0 * index + 1 + 7 * (index % 70)).toArray();
        assertThat(values(run("out = x() * 7 + a;", inner))).containsExactly(expected);
    }

    @Test
    void testWhatIsComputedAtOnce()
    {
        for (String script : List.of("out = a + x();", "out = a * width();", "out = a + rand(1);", "options { outside = 0; } out = a[1, 0];", "if (isnull(a) || 1) out = 1; if (isnull(a)) out = 0;")) {
            assertThat(run(script, reference).band(1).source()).as(script).isInstanceOf(Pixels.class);
        }
        assertThat(run("out = a;", loaded).band(1).source()).isInstanceOf(Pixels.class);
        assertThatThrownBy(() -> run("out = a[1];", reference)).hasMessageContaining("band 1 does not exist");
        assertThatThrownBy(() -> run("if (a > 9) out = 1;", reference)).hasMessageContaining("does not assign");

        Raster doubled = reference;
        for (int round = 0; round < 20; round++) {
            doubled = MapAlgebra.run(Map.of("a", doubled, "b", doubled), FLOAT64, "out = a + b;", OptionalDouble.empty(), 1);
        }
        assertThat(doubled.band(1).source()).isInstanceOf(Pixels.class);
        assertThat(values(doubled)[1]).isEqualTo(1 << 20);
    }

    private static Raster run(String script, Raster input)
    {
        return MapAlgebra.run(Map.of("a", input), INT32, script, OptionalDouble.empty(), 1);
    }

    private static double[] values(Raster raster)
    {
        Pixels pixels = Limits.readWhole(raster, raster.band(1));
        return IntStream.range(0, pixels.size()).mapToDouble(pixels::value).toArray();
    }

    private record Reference(PixelSource pixels, AtomicInteger reads)
            implements PixelSource
    {
        @Override
        public Pixels read(Window window)
        {
            reads.incrementAndGet();
            return pixels.read(window);
        }

        @Override
        public PixelSource crop(Window window)
        {
            return new Reference(pixels.crop(window), reads);
        }

        @Override
        public boolean holdsPixels()
        {
            return false;
        }

        @Override
        public Optional<String> file()
        {
            return Optional.of("scene.tif");
        }
    }
}
