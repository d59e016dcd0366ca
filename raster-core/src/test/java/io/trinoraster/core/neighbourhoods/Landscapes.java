package io.trinoraster.core.neighbourhoods;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;

import java.util.OptionalDouble;
import java.util.Random;

import static io.trinoraster.core.model.PixelType.INT16;
import static java.lang.Double.NaN;
import static java.lang.Double.isFinite;
import static java.lang.Math.abs;
import static java.lang.Math.max;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

public final class Landscapes
{
    private Landscapes() {}

    /**
     * Blotches of the classes from 0 up, as int16, of which a share is the nodata value.
     */
    public static Raster patchy(Random random, Grid grid, int srid, int classes, double invalidShare)
    {
        Pixels pixels = Pixels.allocate(INT16, grid.width(), grid.height(), OptionalDouble.of(-1));
        for (int index = 0; index < pixels.size(); index++) {
            int neighbour = index - (random.nextBoolean() ? 1 : grid.width());
            boolean copies = neighbour >= 0 && pixels.isValid(neighbour) && random.nextInt(5) > 0;
            double value = copies ? pixels.value(neighbour) : random.nextInt(classes);
            pixels.fill(index, 1, random.nextDouble() < invalidShare ? NaN : value);
        }
        return new Raster(grid, srid == 0 ? Crs.NONE : Crs.ofSrid(srid), INT16, ImmutableList.of(Band.of(pixels)), ImmutableMap.of());
    }

    public static void assertClose(double[] actual, double[] expected, double share)
    {
        assertThat(actual).hasSameSizeAs(expected);
        for (int index = 0; index < actual.length; index++) {
            if (Double.compare(actual[index], expected[index]) != 0) {
                assertThat(actual[index]).as("pixel %s", index).isCloseTo(expected[index], within(isFinite(expected[index]) ? share * max(1, abs(expected[index])) : 0));
            }
        }
    }
}
