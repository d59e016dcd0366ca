package io.trinoraster.core.zones;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.ConstantPixels;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;
import io.trinoraster.core.vectorize.PixelGeometry;
import org.junit.jupiter.api.Test;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKTReader;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;

import static io.trinoraster.core.zones.InvalidPixels.SKIPPED;
import static io.trinoraster.core.zones.SelectionRule.CENTER;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

final class TestZonalStatistics
{
    private static final double NO_DATA = 7;

    @Test
    void testAgainstPointInPolygon()
    {
        Random random = new Random(1);
        int compared = 0;
        for (int trial = 0; trial < 120; trial++) {
            RandomShapes shapes = RandomShapes.free(random);
            Geometry geometry = shapes.polygons();
            if (!geometry.isValid()) {
                continue;
            }
            Raster raster = randomRaster(random, shapes.grid(), PixelType.values()[trial % PixelType.values().length]);
            Pixels pixels = Limits.readWhole(raster, raster.band(1));
            PixelGeometry places = new PixelGeometry(raster);
            double[] values = IntStream.range(0, pixels.size())
                    .filter(index -> pixels.sample(index) != NO_DATA && geometry.intersects(places.center(index % pixels.width(), index / pixels.width())))
                    .mapToDouble(pixels::sample)
                    .sorted()
                    .toArray();
            if (values.length < 2) {
                continue;
            }
            compared++;
            Zone zone = new Zone(geometry, shapes.grid());
            ZonalStatistics all = ZonalStatistics.of(ZonalStatistics.countValues(raster.pixelType(), raster.bands(), zone, CENTER, SKIPPED).getFirst());
            for (ZonalStatistic statistic : ZonalStatistic.values()) {
                double expected = expected(statistic, values);
                assertThat(all.value(statistic)).as("%s", statistic).hasValueCloseTo(expected, within(1e-7));
                assertThat(ZonalStatistics.compute(statistic, raster.pixelType(), raster.band(1), zone, CENTER, SKIPPED)).as("%s", statistic).hasValueCloseTo(expected, within(1e-7));
            }
        }
        assertThat(compared).isGreaterThan(30);
    }

    @Test
    void testWeightsAgainstOverlay()
    {
        Random random = new Random(2);
        for (int trial = 0; trial < 40; trial++) {
            RandomShapes shapes = trial % 2 == 0 ? RandomShapes.free(random) : RandomShapes.snapped(random);
            Grid grid = shapes.grid().crop(new Window(0, 0, Math.min(shapes.grid().width(), 20), Math.min(shapes.grid().height(), 20)));
            Geometry geometry = WeightedStatistics.withoutOverlaps(shapes.polygons());
            Raster raster = randomRaster(random, grid, PixelType.INT16);
            Pixels pixels = Limits.readWhole(raster, raster.band(1));
            PixelGeometry places = new PixelGeometry(raster);
            double weight = 0;
            double sum = 0;
            double squares = 0;
            double highest = Double.NEGATIVE_INFINITY;
            for (int index = 0; index < pixels.size(); index++) {
                Geometry square = places.square(index % grid.width(), index / grid.width());
                double share = pixels.isValid(index) && square.intersects(geometry) ? square.intersection(geometry).getArea() / square.getArea() : 0;
                weight += share;
                sum += share * pixels.sample(index);
                squares += share * pixels.sample(index) * pixels.sample(index);
                highest = share > 1e-9 ? Math.max(highest, pixels.sample(index)) : highest;
            }
            WeightedStatistics statistics = WeightedStatistics.of(raster.band(1), new Zone(geometry, grid));
            assertThat(statistics.weight()).isCloseTo(weight, within(1e-6));
            assertThat(statistics.sum()).isCloseTo(sum, within(1e-4));
            assertThat(statistics.max()).isEqualTo(highest);
            if (weight > 1) {
                assertThat(statistics.populationDeviation()).isCloseTo(Math.sqrt(squares / weight - Math.pow(sum / weight, 2)), within(1e-5));
            }
        }
    }

    @Test
    void testWeightsOfLargeTinyAndOverlappingZones()
            throws ParseException
    {
        assertThat(weight("POLYGON ((0.25 0.25, 3000.25 0.25, 0.25 2000.25, 0.25 0.25))")).isCloseTo(3_000_000, within(1e-4));
        assertThat(weight("POLYGON ((5.5 5.5, 5.500001 5.5, 5.5 5.500001, 5.5 5.5))")).isCloseTo(5e-13, within(1e-18));
        assertThat(weight("POLYGON ((0 0, 2 2, 2 0, 0 2, 0 0))")).isCloseTo(2, within(1e-12));
        assertThat(weight("GEOMETRYCOLLECTION (POLYGON ((0 0, 0.5 0, 0.5 1, 0 1, 0 0)), POLYGON ((0 0, 1 0, 1 0.5, 0 0.5, 0 0)), POINT (9 9))")).isCloseTo(0.75, within(1e-12));
        assertThat(weight("LINESTRING (0 0, 5 5)")).isZero();
    }

    @Test
    void testCountsMergeAndTravel()
    {
        double[] values = new Random(3).ints(200_000, -50_000, 50_000).mapToDouble(value -> value / 4.0).toArray();
        ValueCounts first = new ValueCounts();
        first.add(values, 1000);
        ValueCounts second = new ValueCounts();
        second.add(Arrays.copyOfRange(values, 1000, values.length), values.length - 1000);
        first.addAll(ValueCounts.fromBytes(ByteBuffer.wrap(second.toBytes())));
        Arrays.sort(values);
        assertThat(first.histogram().values()).isEqualTo(Arrays.stream(values).distinct().toArray());
        assertThat(first.histogram().median()).isEqualTo(expected(ZonalStatistic.MEDIAN, values));
        assertThat(first.histogram().mode()).isEqualTo(expected(ZonalStatistic.MODE, values));
        assertThat(first.retainedBytes()).isGreaterThan(first.toBytes().length);
    }

    @Test
    void testSmallIntegersOfAnyRange()
    {
        Random random = new Random(4);
        for (int trial = 0; trial < 200; trial++) {
            int lowest = random.nextInt(Short.MIN_VALUE, Short.MAX_VALUE);
            double[] values = random.ints(random.nextInt(300), lowest, Math.min(1 << 16, lowest + (1 << random.nextInt(18)))).asDoubleStream().toArray();
            ValueCounter counter = ValueCounter.of(PixelType.INT16);
            counter.add(values, values.length);
            Map<Double, Long> expected = Arrays.stream(values).boxed().collect(groupingBy(value -> value, TreeMap::new, counting()));
            assertThat(Arrays.stream(counter.histogram().values()).boxed()).containsExactlyElementsOf(expected.keySet());
            assertThat(Arrays.stream(counter.histogram().counts()).boxed()).containsExactlyElementsOf(expected.values());
        }
    }

    @Test
    void testZerosAreOneValueAndNaNIsNone()
    {
        ValueCounts counts = new ValueCounts();
        counts.add(new double[] {0.0, -0.0, Double.NaN}, 3);
        assertThat(counts.histogram().values()).containsExactly(0.0);
        assertThat(counts.histogram().counts()).containsExactly(2);
    }

    private static double weight(String text)
            throws ParseException
    {
        Zone zone = new Zone(WeightedStatistics.withoutOverlaps(new WKTReader().read(text)), Grid.unreferenced(100_000, 100_000));
        return WeightedStatistics.of(new Band(BandInfo.PLAIN, new ConstantPixels(PixelType.UINT8, 1)), zone).weight();
    }

    private static Raster randomRaster(Random random, Grid grid, PixelType type)
    {
        Pixels pixels = Pixels.allocate(type, grid.width(), grid.height(), OptionalDouble.of(NO_DATA));
        pixels.writeValues(0, pixels.size(), random.doubles(pixels.size(), -20, 60).map(value -> Math.rint(value * 2) / 2).toArray(), 0);
        return new Raster(grid, Crs.NONE, type, ImmutableList.of(Band.of(pixels)), ImmutableMap.of());
    }

    private static double expected(ZonalStatistic statistic, double[] sorted)
    {
        double mean = Arrays.stream(sorted).average().orElseThrow();
        double variance = Arrays.stream(sorted).map(value -> (value - mean) * (value - mean)).sum() / (sorted.length - 1);
        return switch (statistic) {
            case COUNT -> sorted.length;
            case SUM -> Arrays.stream(sorted).sum();
            case MEAN -> mean;
            case MEDIAN -> (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
            case MODE -> Arrays.stream(sorted).mapToObj(value -> value + 0.0).collect(groupingBy(value -> value, counting())).entrySet().stream()
                    .max(Map.Entry.<Double, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                    .orElseThrow()
                    .getKey();
            case STDDEV -> Math.sqrt(variance);
            case VARIANCE -> variance;
            case MIN -> sorted[0];
            case MAX -> sorted[sorted.length - 1];
        };
    }
}
