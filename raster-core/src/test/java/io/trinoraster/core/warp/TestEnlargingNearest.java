package io.trinoraster.core.warp;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import org.junit.jupiter.api.Test;

import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.Random;

import static java.lang.Double.NaN;
import static java.lang.Math.floorDiv;
import static org.assertj.core.api.Assertions.assertThat;

final class TestEnlargingNearest
{
    private static final Crs CRS = Crs.ofSrid(32633);

    @Test
    void testEachPixelTakesTheOneUnderItsCentre()
    {
        Random random = new Random(1);
        for (int round = 0; round < 40; round++) {
            PixelType type = PixelType.values()[random.nextInt(PixelType.values().length)];
            int width = 1 + random.nextInt(200);
            int height = 1 + random.nextInt(20);
            double[] values = random.ints(width * height, 0, 100).mapToDouble(value -> value < 10 ? NaN : value).toArray();
            Pixels pixels = Pixels.allocate(type, width, height, random.nextBoolean() ? OptionalDouble.of(0) : OptionalDouble.empty());
            pixels.writeValues(0, values.length, values, 0);
            int size = 10 * (2 + random.nextInt(5));
            Raster source = new Raster(new Grid(width, height, 500_000, 5_000_000, size, -size, 0, 0), CRS, type, ImmutableList.of(Band.of(pixels)), ImmutableMap.of());

            // Every second origin puts centres on the source's edges, and every second grid runs upward
            int east = 5 * random.nextInt(-20, 20);
            int south = 5 * random.nextInt(-20, 60);
            int step = random.nextBoolean() ? 10 : -10;
            Grid grid = new Grid(1 + random.nextInt(700), 1 + random.nextInt(60), 500_000 + east, 5_000_000 - south, 10, -step, 0, 0);
            double[] expected = new double[(int) grid.size()];
            Arrays.setAll(expected, index -> {
                int column = floorDiv(east + 10 * (index % grid.width()) + 5, size);
                int row = floorDiv(south + step * (index / grid.width()) + step / 2, size);
                return column < 0 || column >= width || row < 0 || row >= height ? NaN : values[row * width + column];
            });

            double[] actual = new double[expected.length];
            Warp.toGrid(source, grid, CRS, Resampling.NEAREST).band(1).read(grid.window()).readValues(0, actual.length, actual, 0);
            assertThat(Arrays.mismatch(actual, expected)).as("first wrong pixel in round %s", round).isEqualTo(-1);
        }
    }
}
