package io.trinoraster.core.mosaic;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import io.trinoraster.core.crs.CoordinateSystems;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.RasterException;
import io.trinoraster.core.model.Window;
import org.junit.jupiter.api.Test;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestMosaic
{
    private static final Grid LATTICE = new Grid(1, 1, -25.123456789, 37.7, 1.0 / 3600, -1.0 / 1200, 0, 0);

    @Test
    void testAgainstEachPixelsValues()
    {
        Random random = new Random(1);
        for (int trial = 0; trial < 64; trial++) {
            MosaicMethod method = MosaicMethod.values()[trial % MosaicMethod.values().length];
            // Deep stacks fold, and wide ones span several pieces
            int spread = trial < 56 ? random.nextInt(1, 12) : 290;
            List<Window> places = Stream.generate(() -> new Window(random.nextInt(spread), random.nextInt(spread), random.nextInt(5, 12), random.nextInt(5, 12)))
                    .limit(random.nextInt(1, 100))
                    .toList();
            List<Raster> inputs = places.stream().map(place -> randomRaster(random, LATTICE.crop(place))).toList();

            Mosaic mosaic = new Mosaic(method);
            for (List<Raster> share : Lists.partition(inputs, 40)) {
                Mosaic partial = new Mosaic(method);
                share.forEach(partial::add);
                mosaic.addAll(partial);
            }
            Raster result = mosaic.result();

            int left = places.stream().mapToInt(Window::x).min().orElseThrow();
            int top = places.stream().mapToInt(Window::y).min().orElseThrow();
            Window span = new Window(left, top, places.stream().mapToInt(Window::endX).max().orElseThrow() - left, places.stream().mapToInt(Window::endY).max().orElseThrow() - top);
            assertThat(result.grid()).isEqualTo(LATTICE.crop(span));
            for (int band = 1; band <= 2; band++) {
                Pixels pixels = Limits.readWhole(result, result.band(band));
                Map<Integer, List<Double>> stacks = validValues(inputs, places, span, band);
                double[] expected = IntStream.range(0, pixels.size()).mapToDouble(index -> expected(method, stacks.getOrDefault(index, List.of()))).toArray();
                assertThat(IntStream.range(0, pixels.size()).mapToDouble(pixels::value).toArray()).as("%s", method).isEqualTo(expected);
            }
        }
    }

    @Test
    void testMemoryFollowsTheResult()
    {
        Raster raster = randomRaster(new Random(2), LATTICE.crop(new Window(0, 0, 50, 50)));
        Mosaic mean = new Mosaic(MosaicMethod.MEAN);
        Mosaic median = new Mosaic(MosaicMethod.MEDIAN);
        for (int i = 0; i < 500; i++) {
            mean.add(raster);
            median.add(raster);
        }
        assertThat(mean.retainedBytes()).isLessThan(200_000);
        assertThat(median.retainedBytes()).isGreaterThan(500 * 50 * 50 * 2);
    }

    @Test
    void testOneCrsUnderTwoNames()
    {
        Raster raster = randomRaster(new Random(3), new Grid(4, 4, 0, 0, 1, -1, 0, 0));
        Crs code = Crs.ofSrid(32633);
        Crs text = Crs.ofText(CoordinateSystems.wellKnownText(code));
        for (List<Crs> names : ImmutableList.of(ImmutableList.of(code, text), ImmutableList.of(text, code))) {
            Mosaic mosaic = new Mosaic(MosaicMethod.FIRST);
            names.forEach(name -> mosaic.add(raster.relabel(raster.grid(), name)));
            assertThat(mosaic.result().crs()).isEqualTo(code);
        }
    }

    @Test
    void testRefusals()
    {
        Raster raster = randomRaster(new Random(3), new Grid(4, 4, 0, 0, 1, -1, 0, 0));
        assertRefused(raster, raster.relabel(new Grid(4, 4, 0.5, 0, 1, -1, 0, 0), Crs.NONE), "RS_ReprojectMatch");
        assertRefused(raster, raster.relabel(new Grid(4, 4, 0, 0, 2, -2, 0, 0), Crs.NONE), "RS_ReprojectMatch");
        assertRefused(raster, raster.relabel(raster.grid(), Crs.WGS84), "RS_ReprojectMatch");
        assertRefused(raster, raster.withBands(raster.pixelType(), raster.bands().subList(0, 1)), "bands, not 2 and 1");
        assertRefused(raster, raster.relabel(new Grid(4, 4, 1e10, 0, 1, -1, 0, 0), Crs.NONE), "A mosaic of 10000000004 x 4 pixels takes");
    }

    private static void assertRefused(Raster first, Raster second, String message)
    {
        Mosaic mosaic = new Mosaic(MosaicMethod.FIRST);
        mosaic.add(first);
        assertThatThrownBy(() -> mosaic.add(second)).isInstanceOf(RasterException.class).hasMessageContaining(message);
    }

    private static Map<Integer, List<Double>> validValues(List<Raster> inputs, List<Window> places, Window span, int band)
    {
        Map<Integer, List<Double>> stacks = new HashMap<>();
        for (int input = 0; input < inputs.size(); input++) {
            Pixels pixels = Limits.readWhole(inputs.get(input), inputs.get(input).band(band));
            Window place = places.get(input).shift(-span.x(), -span.y());
            for (int index = 0; index < pixels.size(); index++) {
                if (pixels.isValid(index)) {
                    stacks.computeIfAbsent((place.y() + index / place.width()) * span.width() + place.x() + index % place.width(), _ -> new ArrayList<>()).add(pixels.value(index));
                }
            }
        }
        return stacks;
    }

    private static double expected(MosaicMethod method, List<Double> values)
    {
        if (values.isEmpty()) {
            return method == MosaicMethod.COUNT ? 0 : NaN;
        }
        double[] sorted = values.stream().mapToDouble(Double::doubleValue).sorted().toArray();
        return switch (method) {
            case FIRST -> values.getFirst();
            case LAST -> values.getLast();
            case MIN -> sorted[0];
            case MAX -> sorted[sorted.length - 1];
            case SUM -> Arrays.stream(sorted).sum();
            case COUNT -> sorted.length;
            case MEAN -> Arrays.stream(sorted).sum() / sorted.length;
            case MEDIAN -> (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
        };
    }

    /**
     * The first band has the nodata value 3, and the second any or a mask.
     */
    private static Raster randomRaster(Random random, Grid grid)
    {
        PixelType type = List.of(PixelType.UINT8, PixelType.INT16, PixelType.UINT16).get(random.nextInt(3));
        List<Band> bands = new ArrayList<>();
        for (OptionalDouble noData : List.of(OptionalDouble.of(3), random.nextBoolean() ? OptionalDouble.empty() : OptionalDouble.of(random.nextInt(5)))) {
            Pixels pixels = Pixels.allocate(type, grid.width(), grid.height(), noData);
            pixels.writeValues(0, pixels.size(), random.ints(pixels.size(), -8, 9).mapToDouble(value -> value < -4 ? NaN : value).toArray(), 0);
            bands.add(Band.of(pixels));
        }
        return new Raster(grid, Crs.NONE, type, bands, ImmutableMap.of());
    }
}
