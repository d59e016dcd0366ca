package io.trinoraster.core.proximity;

import io.trinoraster.core.crs.CrsTransform;
import io.trinoraster.core.crs.GroundScale;
import io.trinoraster.core.crs.GroundSurface;
import io.trinoraster.core.editing.Rasters;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;
import net.sf.geographiclib.Geodesic;
import org.junit.jupiter.api.Test;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

import static io.trinoraster.core.model.PixelType.FLOAT32;
import static io.trinoraster.core.neighbourhoods.Landscapes.assertClose;
import static io.trinoraster.core.warp.GdalBatch.values;
import static java.lang.Double.NaN;
import static java.lang.Double.POSITIVE_INFINITY;
import static java.lang.Math.hypot;
import static org.assertj.core.api.Assertions.assertThat;

final class TestProximity
{
    private final Random random = new Random(5);

    @Test
    void testOnPlanes()
    {
        for (int round = 0; round < 40; round++) {
            double skew = round % 4 == 0 ? 13 : 0;
            Grid grid = new Grid(1 + random.nextInt(40), 1 + random.nextInt(40), 500000, 5300000, 30, -10 - random.nextInt(40), skew, 0);
            check(grid, round % 2 == 0 ? 0 : 32633, 1e-6, (from, to) -> hypot(from[0] - to[0], from[1] - to[1]));
        }
        check(new Grid(20, 20, 1e6, 2e5, 100, -100, 0, 0), 2263, 1e-6, (from, to) -> hypot(from[0] - to[0], from[1] - to[1]) * 1200 / 3937);
    }

    @Test
    void testAgainstGeodesics()
    {
        checkOnEarth(new Grid(24, 20, 10, 61, 0.001, -0.001, 0, 0), 4326, 1e-5);
        checkOnEarth(new Grid(24, 20, 170, -40, 0.4, 0.3, 0, 0), 4326, 1e-5);
        checkOnEarth(new Grid(24, 20, -180, 90, 15, -0.4, 0, 0), 4326, 1e-5);
        checkOnEarth(new Grid(24, 20, 10, 50, 0.01, -0.01, 0.004, 0.004), 4326, 1e-5);
        checkOnEarth(new Grid(24, 20, 1e6, 9e6, 5000, -5000, 0, 0), 3857, 1e-5);
        checkOnEarth(new Grid(24, 20, -2e5, 2e5, 25000, -25000, 0, 0), 3413, 1e-5);
        checkOnEarth(new Grid(25, 19, -187.5, 95, 15, -10, 0, 0), 4326, 2e-3);
    }

    /**
     * Polar stereographic is true to scale at 70 degrees north, and 0.5% off some 190 km to either side.
     */
    @Test
    void testTilesAcrossTheLimitOfScale()
    {
        Grid grid = new Grid(120, 12, 1.8e6, 0, 6000, -6000, 0, 0);
        double[] values = random.doubles(grid.size()).map(chance -> chance < 0.03 ? 1 : 0).toArray();
        Raster raster = Rasters.fromValues(grid, Crs.ofSrid(3413), FLOAT32, values);
        double[] whole = values(Proximity.compute(raster, raster.band(1), 28_000));
        for (int left = 0; left + 20 <= grid.width(); left += 10) {
            Window window = new Window(left, 0, 20, grid.height());
            Raster tile = new Raster(grid.crop(window), raster.crs(), FLOAT32, List.of(Band.of(raster.band(1).read(window))), Map.of());
            double[] part = values(Proximity.compute(tile, tile.band(1), 28_000));
            int[] inside = IntStream.range(0, part.length).filter(index -> index % 20 >= 5 && index % 20 < 15).toArray();
            assertClose(
                    Arrays.stream(inside).mapToDouble(index -> part[index]).toArray(),
                    Arrays.stream(inside).mapToDouble(index -> whole[index / 20 * grid.width() + window.x() + index % 20]).toArray(),
                    2e-6);
        }

        BitSet trueToScale = TrueScale.pixelsOf(grid, raster.crs());
        assertThat(trueToScale.cardinality()).isBetween(600, 900);
        for (int index = 0; index < values.length; index++) {
            double[] centre = centre(grid, index);
            assertThat(trueToScale.get(index)).isEqualTo(GroundScale.at(raster.crs(), centre[0], centre[1]).departureFrom(1) <= 0.005);
        }
    }

    /**
     * Grids large enough for several levels of the tree, with every density of targets, against a search of all of them.
     */
    @Test
    void testTreeAgainstAllPairs()
    {
        for (int round = 0; round < 36; round++) {
            int width = round % 9 == 0 ? 300 : 1 + random.nextInt(70);
            int height = round % 9 == 0 ? 3 : 1 + random.nextInt(70);
            Grid grid = switch (round % 6) {
                case 0 -> new Grid(width, height, 0, 0, 30, -20, 13, 4);
                case 1 -> new Grid(width, height, 0, 0, 3, -2, 170, 0);
                case 2 -> new Grid(width, height, -900, 700, 30, -30, 0, 0);
                case 3 -> new Grid(width, height, -2e5, 2e5, 6000, -6000, 0, 0);
                // From the pole, and across the antimeridian
                case 4 -> new Grid(width, height, 100, 90, 2.1, -1.3, 0.2, -0.1);
                // Partly off the Earth
                default -> new Grid(width, height, 16.2e6, 5.2e6, 30000, -30000, 0, 0);
            };
            Crs crs = round % 6 < 2 ? Crs.NONE : Crs.ofSrid(new int[] {3413, 3413, 4326, 3035}[round % 6 - 2]);
            double density = new double[] {0, 0.001, 0.02, 0.5, 0.97}[round % 5];
            double[] values = IntStream.range(0, width * height)
                    .mapToDouble(index -> random.nextDouble() < density || (int) hypot(index % width - 20, (double) index / width - 25) == 31 ? 1 : 0)
                    .toArray();
            Raster raster = Rasters.fromValues(grid, crs, FLOAT32, values);
            double[] expected = searchAllPairs(raster, values);
            assertClose(values(Proximity.compute(raster, raster.band(1), POSITIVE_INFINITY)), expected, 2e-6);
            double limit = 0.4321 * Arrays.stream(expected).filter(Double::isFinite).max().orElse(0);
            assertClose(values(Proximity.compute(raster, raster.band(1), limit)), Arrays.stream(expected).map(metres -> metres <= limit ? metres : NaN).toArray(), 2e-6);
        }
    }

    private static double[] searchAllPairs(Raster raster, double[] values)
    {
        GroundSurface surface = raster.crs().isNone() ? null : new GroundSurface(raster.grid(), raster.crs());
        Metric metric = surface == null ? Metric.FLAT : Metric.on(surface.ellipsoid());
        double[][] places = IntStream.range(0, values.length)
                .mapToObj(index -> centre(raster.grid(), index))
                .map(centre -> surface == null ? Arrays.copyOf(centre, 3) : surface.geocentric(centre[0], centre[1]))
                .toArray(double[][]::new);
        double[][] targets = IntStream.range(0, values.length).filter(index -> values[index] == 1).mapToObj(index -> places[index]).toArray(double[][]::new);
        double[] distances = new double[values.length];
        for (int index = 0; index < values.length; index++) {
            distances[index] = values[index] == 1 ? 0 : NaN;
            double[] place = places[index];
            double nearest = POSITIVE_INFINITY;
            for (int target = 0; target < targets.length && values[index] == 0; target++) {
                double level = Ball.squared(place[0] - targets[target][0], place[1] - targets[target][1], 0);
                double squared = level + Ball.squared(0, 0, place[2] - targets[target][2]);
                if (squared < nearest) {
                    nearest = squared;
                    distances[index] = metric.distance(level, place[2], targets[target][2]);
                }
            }
        }
        return distances;
    }

    private void checkOnEarth(Grid grid, int srid, double share)
    {
        CrsTransform transform = CrsTransform.between(Crs.ofSrid(srid), Crs.WGS84);
        for (int round = 0; round < 3; round++) {
            check(grid, srid, share, (from, to) -> {
                double[] places = {from[0], from[1], to[0], to[1]};
                transform.transform(places, 2);
                return Geodesic.WGS84.Inverse(places[1], places[0], places[3], places[2]).s12;
            });
        }
    }

    private void check(Grid grid, int srid, double share, ToDoubleBiFunction<double[], double[]> distance)
    {
        double[] values = DoubleStream.generate(() -> random.nextInt(9) == 0 ? NaN : 0).limit(grid.size()).toArray();
        int[] targets = random.ints(srid == 4326 ? 9 : random.nextInt(20), 0, values.length).toArray();
        Arrays.stream(targets).forEach(target -> values[target] = -2);
        Raster raster = Rasters.fromValues(grid, srid == 0 ? Crs.NONE : Crs.ofSrid(srid), FLOAT32, values);
        double[] expected = IntStream.range(0, values.length)
                .mapToDouble(index -> Arrays.stream(targets).mapToDouble(target -> distance.applyAsDouble(centre(grid, index), centre(grid, target))).min().orElse(NaN))
                .toArray();
        assertClose(values(Proximity.compute(raster, raster.band(1), POSITIVE_INFINITY)), expected, share);
        double limit = 0.4321 * Arrays.stream(expected).filter(Double::isFinite).max().orElse(0);
        assertClose(values(Proximity.compute(raster, raster.band(1), limit)), Arrays.stream(expected).map(metres -> metres <= limit ? metres : NaN).toArray(), share);
    }

    private static double[] centre(Grid grid, int index)
    {
        int row = index / grid.width();
        double column = index % grid.width() + 0.5;
        return new double[] {grid.worldX(column, row + 0.5), grid.worldY(column, row + 0.5)};
    }
}
