package io.trinoraster.core.terrain;

import io.trinoraster.core.crs.CrsTransform;
import io.trinoraster.core.editing.Rasters;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.warp.GdalBatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.stream.IntStream;

import static io.trinoraster.core.model.PixelType.FLOAT32;
import static io.trinoraster.core.model.PixelType.FLOAT64;
import static io.trinoraster.core.model.PixelType.INT16;
import static io.trinoraster.core.model.PixelType.UINT8;
import static io.trinoraster.core.terrain.Terrain.SlopeUnit.DEGREES;
import static io.trinoraster.core.terrain.Terrain.SlopeUnit.PERCENT;
import static io.trinoraster.core.warp.GdalBatch.noise;
import static io.trinoraster.core.warp.GdalBatch.values;
import static java.lang.Double.isNaN;
import static java.lang.Math.abs;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

final class TestTerrain
{
    @Test
    void testAgainstGdaldem(@TempDir Path folder)
            throws IOException
    {
        Random random = new Random(3);
        GdalBatch batch = new GdalBatch(folder);
        for (PixelType type : List.of(UINT8, INT16, FLOAT32)) {
            Raster square = noise(random, new Grid(50, 40, 5e5, 5e6, 30, -30, 0, 0), 32633, type, 0.01);
            Raster oblong = noise(random, new Grid(50, 40, 5e5, 5e6, 90, -40, 0, 0), 32633, type, 0);
            batch.add(square, "aspect", "", expected -> compare(Terrain.aspect(square, 1), expected, 1e-4));
            for (Raster raster : List.of(square, oblong)) {
                batch.add(raster, "slope", "", expected -> compare(Terrain.slope(raster, 1, DEGREES, OptionalDouble.empty()), expected, 1e-4));
                batch.add(raster, "slope", "-p -s 0.5", expected -> compare(Terrain.slope(raster, 1, PERCENT, OptionalDouble.of(2)), expected, 1e-4));
                batch.add(raster, "hillshade", "", expected -> compare(Terrain.hillshade(raster, 1, 315, 45, OptionalDouble.empty()), expected, 1));
                batch.add(raster, "hillshade", "-az 100 -alt 20 -z 0.3", expected -> compare(Terrain.hillshade(raster, 1, 100, 20, OptionalDouble.of(0.3)), expected, 1));
            }
        }
        Raster large = noise(random, new Grid(2100, 520, 5e5, 5e6, 30, -30, 0, 0), 32633, INT16, 0);
        batch.add(large, "slope", "", expected -> compare(Terrain.slope(large, 1, DEGREES, OptionalDouble.empty()), expected, 1e-4));
        batch.runAndCheck();
    }

    private static void compare(Raster raster, GdalBatch.Result expected, double tolerance)
    {
        double[] actual = values(raster);
        double[] differences = IntStream.range(0, actual.length)
                .filter(i -> !isNaN(actual[i]) || !isNaN(expected.values()[i]))
                .mapToDouble(i -> abs(actual[i] - expected.values()[i]))
                .toArray();
        assertThat(Arrays.stream(differences).max().orElseThrow()).isLessThanOrEqualTo(tolerance);
        assertThat(Arrays.stream(differences).average().orElseThrow()).isLessThan(0.01);
    }

    @Test
    void testPlaneOnAnyGrid()
    {
        for (Grid grid : List.of(new Grid(3, 3, 0, 0, 10, -30, 0, 0), new Grid(3, 3, 0, 0, 10, 10, 0, 0), new Grid(3, 3, 0, 0, 8, -9, 3, 5))) {
            Raster raster = plane(grid, Crs.NONE, 0.3, 0.4);
            assertThat(values(Terrain.slope(raster, 1, PERCENT, OptionalDouble.empty()))[4]).isCloseTo(50, within(1e-4));
            assertThat(values(Terrain.aspect(raster, 1))[4]).isCloseTo(216.8699, within(1e-4));
        }
    }

    @Test
    void testGroundDistancesOnLongitudeAndLatitude()
    {
        // At 60 degrees a degree spans 55,800 m of a parallel and 111,412 m of a meridian
        Raster raster = plane(new Grid(3, 3, 10, 60.0015, 0.001, -0.001, 0, 0), Crs.WGS84, 0.3 * 55_800, 0.4 * 111_412);
        assertThat(values(Terrain.slope(raster, 1, PERCENT, OptionalDouble.empty()))[4]).isCloseTo(50, within(1e-3));
        assertThat(values(Terrain.aspect(raster, 1))[4]).isCloseTo(216.8699, within(1e-3));
    }

    @Test
    void testGroundDistancesInDistortingProjections()
    {
        // At 60 degrees, a metre of web Mercator is 0.501260 m of a parallel and 0.500417 m of a meridian
        Raster mercator = plane(new Grid(3, 3, 0, 8_399_753, 10, -10, 0, 0), Crs.ofSrid(3857), 0.3 * 0.501260, 0.4 * 0.500417);
        assertThat(values(Terrain.slope(mercator, 1, PERCENT, OptionalDouble.empty()))[4]).isCloseTo(50, within(1e-3));
        assertThat(values(Terrain.aspect(mercator, 1))[4]).isCloseTo(216.8699, within(1e-3));
    }

    @Test
    void testSlopeIsTheSameInEveryProjection()
    {
        // Ground that rises by 0.4 toward the north at 50 degrees, where a degree of a meridian spans 111,229 m
        for (int srid : List.of(3857, 6933, 3413, 3035, 4087, 32638)) {
            double[] centre = {40, 50};
            CrsTransform.between(Crs.WGS84, Crs.ofSrid(srid)).transform(centre, 1);
            Grid grid = new Grid(3, 3, centre[0] - 45, centre[1] + 45, 30, -30, 0, 0);
            double[] heights = IntStream.range(0, 9).mapToDouble(i -> {
                double[] place = {grid.worldX(i % 3 + 0.5, 0), grid.worldY(0, i / 3 + 0.5)};
                CrsTransform.between(Crs.ofSrid(srid), Crs.WGS84).transform(place, 1);
                return 0.4 * 111_229 * place[1];
            }).toArray();
            assertThat(values(Terrain.slope(Rasters.fromValues(grid, Crs.ofSrid(srid), FLOAT64, heights), 1, PERCENT, OptionalDouble.empty()))[4])
                    .as("EPSG:%s", srid)
                    .isCloseTo(40, within(srid == 32638 ? 0.2 : 0.002));
        }
    }

    @Test
    void testHeightUnit()
    {
        Raster plain = plane(new Grid(3, 3, 5e5, 5e6, 10, -10, 0, 0), Crs.ofSrid(32633), 1, 0);
        Raster feet = plain.withBands(FLOAT64, List.of(plain.band(1).withInfo(new BandInfo(OptionalDouble.empty(), 1, 0, Optional.empty(), Optional.of("Feet"), List.of()))));
        assertThat(values(Terrain.slope(feet, 1, PERCENT, OptionalDouble.empty()))[4]).isCloseTo(30.48, within(1e-4));
        assertThat(values(Terrain.slope(feet, 1, PERCENT, OptionalDouble.of(0.3048)))[4]).isCloseTo(30.48, within(1e-4));
        assertThat(values(Terrain.hillshade(feet, 1, 270, 45, OptionalDouble.empty()))[4]).isEqualTo(values(Terrain.hillshade(plain, 1, 270, 45, OptionalDouble.of(0.3048)))[4]);
    }

    @Test
    void testLevelGroundHasNoAspect()
    {
        assertThat(values(Terrain.aspect(plane(Grid.unreferenced(3, 3), Crs.NONE, 0, 0), 1))[4]).isNaN();
        assertThat(values(Terrain.aspect(plane(Grid.unreferenced(3, 3), Crs.NONE, 0, -1), 1))[4]).isZero();
    }

    private static Raster plane(Grid grid, Crs crs, double perX, double perY)
    {
        return Rasters.fromValues(grid, crs, FLOAT64, IntStream.range(0, 9).mapToDouble(i -> perX * grid.worldX(i % 3, i / 3) + perY * grid.worldY(i % 3, i / 3)).toArray());
    }
}
