package io.trinoraster.core.proximity;

import io.trinoraster.core.crs.CrsTransform;
import io.trinoraster.core.editing.Rasters;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Raster;
import net.sf.geographiclib.Geodesic;
import org.junit.jupiter.api.Test;

import java.util.Arrays;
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
