package io.trinoraster.core.survey;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import org.junit.jupiter.api.Test;

import java.util.Arrays;
import java.util.Random;

import static io.trinoraster.core.model.PixelType.FLOAT64;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

final class TestValueSample
{
    @Test
    void testKeepsOnlyFiniteValues()
    {
        ValueSample sample = new ValueSample();
        sample.add(raster(2, 1, Double.NaN, Double.NEGATIVE_INFINITY, 4), 100, new Random(0));
        assertThat(sample.seen()).isEqualTo(4);
        assertThat(sample.values()).containsExactly(1, 4);
    }

    @Test
    void testEveryPixelIsAsLikelyHoweverSamplesAreJoined()
    {
        for (int seed = 0; seed < 10; seed++) {
            Random random = new Random(seed);
            int[] rasters = random.ints(4, 1, 30).toArray();
            int total = Arrays.stream(rasters).sum();
            ValueSample all = new ValueSample();
            for (int value = 0; value < rasters.length; value++) {
                double[] pixels = new double[100 * 100];
                Arrays.fill(pixels, value);
                ValueSample part = new ValueSample();
                for (int added = 0; added < rasters[value]; added++) {
                    part.add(raster(100, pixels), 100, random);
                }
                all.addAll(part, random);
            }
            double[] kept = all.values();
            assertThat(all.seen()).isEqualTo(total * 10_000L);
            assertThat(kept.length).isBetween(ValueSample.MOST_VALUES / 3, ValueSample.MOST_VALUES);
            for (int value = 0; value < rasters.length; value++) {
                double wanted = value;
                assertThat((double) Arrays.stream(kept).filter(found -> found == wanted).count() / kept.length).isCloseTo((double) rasters[value] / total, within(0.015));
            }
        }
    }

    private static Raster raster(int side, double... values)
    {
        return new Raster(Grid.unreferenced(side, side), Crs.NONE, FLOAT64, ImmutableList.of(Band.of(Pixels.wrap(FLOAT64, side, side, values, null))), ImmutableMap.of());
    }
}
