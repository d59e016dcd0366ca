package io.trinoraster.core.mosaic;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.common.math.DoubleMath;
import io.trinoraster.core.codec.BandCodec;
import io.trinoraster.core.crs.CoordinateSystems;
import io.trinoraster.core.editing.Rasters;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.BandInfo;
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
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static io.trinoraster.core.model.PixelType.FLOAT64;
import static io.trinoraster.core.model.PixelType.UINT16;
import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;
import static java.lang.Math.ceil;
import static java.lang.Math.sqrt;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestMosaic
{
    private static final Grid LATTICE = new Grid(1, 1, -25.123456789, 37.7, 1.0 / 3600, -1.0 / 1200, 0, 0);
    private static final List<String> METHODS = List.of("first", "last", "min", "max", "sum", "count", "mean", "stddev", "median", "mode", "p0", "P12.5", "p100");

    @Test
    void testAgainstEachPixelsValues()
    {
        Random random = new Random(1);
        for (int trial = 0; trial < 7 * METHODS.size(); trial++) {
            MosaicMethod method = MosaicMethod.parse(METHODS.get(trial % METHODS.size()));
            // Deep stacks fold, and wide ones span several pieces
            int spread = trial < 6 * METHODS.size() ? random.nextInt(1, 12) : 290;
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
                assertClose(pixels, expected);
            }
        }
    }

    @Test
    void testMemoryFollowsTheResult()
    {
        Raster raster = randomRaster(new Random(2), LATTICE.crop(new Window(0, 0, 50, 50)));
        for (MosaicMethod method : List.of(MosaicMethod.parse("mean"), MosaicMethod.parse("stddev"), MosaicMethod.TREND, MosaicMethod.bestBy(2))) {
            assertThat(repeat(method, raster).retainedBytes()).isLessThan(250_000);
        }
        assertThat(repeat(MosaicMethod.parse("median"), raster).retainedBytes()).isGreaterThan(500 * 50 * 50 * 2);
    }

    @Test
    void testRanksKeepInputsSmall()
    {
        Raster constant = Rasters.empty(LATTICE.crop(new Window(0, 0, 300, 100)), Crs.NONE, UINT16, 1);
        Raster compressed = constant.withBands(UINT16, List.of(new Band(BandInfo.PLAIN, BandCodec.encode(constant, constant.band(1)))));
        for (Raster raster : List.of(constant, compressed)) {
            Mosaic median = repeat(MosaicMethod.parse("median"), raster);
            assertThat(median.retainedBytes()).isLessThan(500 * 2_000);
            assertClose(read(median.result(), 1), new double[300 * 100]);
        }
    }

    @Test
    void testTrendAndBestPixel()
    {
        Random random = new Random(4);
        for (int dates : List.of(1, 2, 5, 300)) {
            List<Raster> inputs = Stream.generate(() -> randomRaster(random, LATTICE.crop(new Window(0, 0, 20, 9)))).limit(dates).toList();
            // Few, so that some pixels have just one, and as large as epoch seconds
            double[] times = random.ints(dates, 0, 4).mapToDouble(day -> 1.7e9 + day).toArray();
            Mosaic trend = new Mosaic(MosaicMethod.TREND);
            Mosaic best = new Mosaic(MosaicMethod.bestBy(2));
            for (List<Integer> share : Lists.partition(IntStream.range(0, dates).boxed().toList(), 70)) {
                Mosaic partialTrend = new Mosaic(trend.method());
                Mosaic partialBest = new Mosaic(best.method());
                share.forEach(date -> partialTrend.add(inputs.get(date), times[date]));
                share.forEach(date -> partialBest.add(inputs.get(date)));
                trend.addAll(partialTrend);
                best.addAll(partialBest);
            }

            double[][] expected = new double[4][180];
            for (int pixel = 0; pixel < 180; pixel++) {
                // Sums of small whole numbers are exact
                double[] sums = new double[5];
                expected[2][pixel] = NaN;
                expected[3][pixel] = NaN;
                for (int date = 0; date < dates; date++) {
                    double value = read(inputs.get(date), 1).value(pixel);
                    double score = read(inputs.get(date), 2).value(pixel);
                    double day = times[date] - 1.7e9;
                    if (!isNaN(value)) {
                        double[] terms = {1, day, value, day * day, day * value};
                        Arrays.setAll(sums, term -> sums[term] + terms[term]);
                    }
                    if (!isNaN(score) && (isNaN(expected[3][pixel]) || score > expected[3][pixel])) {
                        expected[2][pixel] = value;
                        expected[3][pixel] = score;
                    }
                }
                expected[0][pixel] = (sums[0] * sums[4] - sums[1] * sums[2]) / (sums[0] * sums[3] - sums[1] * sums[1]);
                expected[1][pixel] = sums[2] / sums[0] - expected[0][pixel] * (sums[1] / sums[0] + 1.7e9);
            }
            assertClose(read(trend.result(), 1), expected[0], 1e-5);
            assertClose(read(trend.result(), 2), expected[1], 1e-5 * 1.7e9);
            assertClose(read(best.result(), 1), expected[2]);
            assertClose(read(best.result(), 2), expected[3]);
        }
    }

    @Test
    void testIntercept()
    {
        Mosaic trend = new Mosaic(MosaicMethod.TREND);
        for (int year = 2000; year < 2200; year++) {
            trend.add(Rasters.fromValues(LATTICE, Crs.NONE, FLOAT64, new double[] {7 + year / 4.0}), year);
        }
        assertClose(read(trend.result(), 1), new double[] {0.25});
        assertClose(read(trend.result(), 2), new double[] {7});
    }

    @Test
    void testOneCrsUnderTwoNames()
    {
        Raster raster = randomRaster(new Random(3), new Grid(4, 4, 0, 0, 1, -1, 0, 0));
        Crs code = Crs.ofSrid(32633);
        Crs text = Crs.ofText(CoordinateSystems.wellKnownText(code));
        for (List<Crs> names : ImmutableList.of(ImmutableList.of(code, text), ImmutableList.of(text, code))) {
            Mosaic mosaic = new Mosaic(MosaicMethod.parse("first"));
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

    private static Mosaic repeat(MosaicMethod method, Raster raster)
    {
        Mosaic mosaic = new Mosaic(method);
        IntStream.range(0, 500).forEach(time -> mosaic.add(raster, time));
        return mosaic;
    }

    private static Pixels read(Raster raster, int band)
    {
        return Limits.readWhole(raster, raster.band(band));
    }

    private static void assertClose(Pixels pixels, double[] expected)
    {
        assertClose(pixels, expected, 1e-9);
    }

    private static void assertClose(Pixels pixels, double[] expected, double tolerance)
    {
        assertThat(pixels.size()).isEqualTo(expected.length);
        assertThat(IntStream.range(0, pixels.size()).filter(index -> !DoubleMath.fuzzyEquals(pixels.value(index), expected[index], tolerance))).as("wrong pixels").isEmpty();
    }

    private static void assertRefused(Raster first, Raster second, String message)
    {
        Mosaic mosaic = new Mosaic(MosaicMethod.parse("first"));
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
            return method.kind() == MosaicMethod.Kind.COUNT ? 0 : NaN;
        }
        double[] sorted = values.stream().mapToDouble(Double::doubleValue).sorted().toArray();
        return switch (method.kind()) {
            case FIRST -> values.getFirst();
            case LAST -> values.getLast();
            case MIN -> sorted[0];
            case MAX -> sorted[sorted.length - 1];
            case SUM -> Arrays.stream(sorted).sum();
            case COUNT -> sorted.length;
            case MEAN -> Arrays.stream(sorted).sum() / sorted.length;
            case STDDEV -> sqrt(Arrays.stream(sorted).map(value -> value * value).sum() * sorted.length - Math.pow(Arrays.stream(sorted).sum(), 2)) / sorted.length;
            case MODE -> Collections.max(values, Comparator.<Double>comparingInt(value -> Collections.frequency(values, value)).thenComparing(Comparator.naturalOrder()));
            case PERCENTILE -> {
                double rank = method.parameter() / 100 * (sorted.length - 1);
                yield sorted[(int) rank] + rank % 1 * (sorted[(int) ceil(rank)] - sorted[(int) rank]);
            }
            case TREND, BEST -> throw new IllegalArgumentException();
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
