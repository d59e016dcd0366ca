package io.trinoraster.core.neighbourhoods;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.Multisets;
import com.google.common.primitives.Doubles;
import io.trinoraster.core.editing.Rasters;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.RandomPixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;
import io.trinoraster.core.vectorize.Connectedness;
import io.trinoraster.core.warp.GdalBatch;
import io.trinoraster.core.warp.Margins;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;

import static io.trinoraster.core.model.PixelType.FLOAT64;
import static io.trinoraster.core.neighbourhoods.Landscapes.assertClose;
import static io.trinoraster.core.neighbourhoods.Landscapes.patchy;
import static io.trinoraster.core.warp.GdalBatch.values;
import static java.lang.Double.NaN;
import static java.lang.Double.POSITIVE_INFINITY;
import static java.lang.Double.isNaN;
import static java.lang.Math.pow;
import static java.lang.Math.sqrt;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestNeighbourhoods
{
    @Test
    void testFocalAgainstEachWindow()
    {
        Random random = new Random(1);
        for (int round = 0; round < 24; round++) {
            Grid grid = round % 2 == 0 ? Grid.unreferenced(1 + random.nextInt(300), 1 + random.nextInt(6)) : Grid.unreferenced(1 + random.nextInt(6), 1 + random.nextInt(300));
            PixelType type = PixelType.values()[round % 8];
            Raster raster = round % 3 == 0
                    ? patchy(random, grid, 0, 5, 0.2)
                    : new Raster(grid, Crs.NONE, type, ImmutableList.of(Band.of(RandomPixels.create(random, type, grid.width(), grid.height()))), ImmutableMap.of());
            double[] values = values(raster);
            int radius = round % 7;
            for (FocalStatistic statistic : FocalStatistic.values()) {
                double[] expected = IntStream.range(0, values.length).mapToDouble(index -> isNaN(values[index]) ? NaN : plain(statistic, window(values, grid, index, radius))).toArray();
                assertClose(values(Focal.compute(raster, raster.band(1), statistic, radius)), expected, 1e-3 * (statistic == FocalStatistic.STDDEV ? 1 : 1e-6));
            }
        }
    }

    private static double[] window(double[] values, Grid grid, int centre, int radius)
    {
        Window window = Margins.around(new Window(centre % grid.width(), centre / grid.width(), 1, 1), radius).intersect(grid.window()).orElseThrow();
        return IntStream.range(0, (int) window.size())
                .mapToDouble(index -> values[(window.y() + index / window.width()) * grid.width() + window.x() + index % window.width()])
                .filter(value -> !isNaN(value))
                .sorted()
                .toArray();
    }

    private static double plain(FocalStatistic statistic, double[] sorted)
    {
        double mean = Arrays.stream(sorted).average().orElseThrow();
        return switch (statistic) {
            case COUNT -> sorted.length;
            case SUM -> Arrays.stream(sorted).sum();
            case MEAN -> mean;
            case STDDEV -> sqrt(Arrays.stream(sorted).map(value -> pow(value - mean, 2)).average().orElseThrow());
            case MIN -> sorted[0];
            case MAX -> sorted[sorted.length - 1];
            case MEDIAN -> (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
            case MODE -> Multisets.copyHighestCountFirst(ImmutableMultiset.copyOf(Doubles.asList(sorted))).iterator().next();
        };
    }

    @Test
    void testHugeValueStaysInItsWindows()
    {
        Raster raster = Rasters.fromValues(Grid.unreferenced(9, 1), Crs.NONE, FLOAT64, new double[] {1e300, 1, 2, 3, POSITIVE_INFINITY, 4, 5, 6, 7});
        assertThat(values(Focal.compute(raster, raster.band(1), FocalStatistic.SUM, 1)))
                .containsExactly(1e300, 1e300, 6, POSITIVE_INFINITY, POSITIVE_INFINITY, POSITIVE_INFINITY, 15, 18, 13);
    }

    @Test
    void testSieveAgainstGdal(@TempDir Path folder)
            throws IOException
    {
        Random random = new Random(2);
        GdalBatch batch = new GdalBatch(folder);
        for (int round = 0; round < 60; round++) {
            Raster raster = patchy(random, Grid.unreferenced(1 + random.nextInt(50), 1 + random.nextInt(50)), 32633, 2 + random.nextInt(9), round % 3 * 0.1);
            int minPixels = 1 + random.nextInt(30);
            int neighbours = round % 2 == 0 ? 4 : 8;
            double[] actual = values(Sieve.apply(raster, raster.band(1), minPixels, Connectedness.ofNeighbours(neighbours)));
            batch.add(raster, "sieve", minPixels + " " + neighbours, expected -> assertClose(actual, expected.values(), 0));
        }
        batch.runAndCheck();
    }

    /**
     * In each pair of rows, one pixel gets two values from gdal_sieve, though the rows differ only far from it. So no margin settles every pixel.
     */
    @Test
    void testSieveTurnsOnFarPixels(@TempDir Path folder)
            throws IOException
    {
        int far = 100;
        GdalBatch batch = new GdalBatch(folder);
        // The last pixel decides which of two large neighbours is the larger
        checkSieve(batch, "1".repeat(far) + "7" + "2".repeat(far) + "3", far, 1);
        checkSieve(batch, "1".repeat(far) + "7" + "2".repeat(far) + "2", far, 2);
        // In a mask too, a chain of single pixels leads to a large patch at the start, or to none
        checkSieve(batch, "00" + "10".repeat(far) + "1", 2 * far + 2, 0);
        checkSieve(batch, "10" + "10".repeat(far) + "1", 2 * far + 2, 1);
        batch.runAndCheck();
    }

    private static void checkSieve(GdalBatch batch, String digits, int pixel, double expected)
            throws IOException
    {
        Raster row = Rasters.fromValues(Grid.unreferenced(digits.length(), 1), Crs.ofSrid(32633), PixelType.INT16, digits.chars().mapToDouble(Character::getNumericValue).toArray());
        assertThat(values(Sieve.apply(row, row.band(1), 2, Connectedness.EDGES))[pixel]).isEqualTo(expected);
        batch.add(row, "sieve", "2 4", result -> assertThat(result.values()[pixel]).isEqualTo(expected));
    }

    @Test
    void testBadArguments()
    {
        Raster raster = patchy(new Random(3), Grid.unreferenced(3, 3), 0, 2, 0);
        assertThatThrownBy(() -> Focal.compute(raster, raster.band(1), FocalStatistic.MEDIAN, 101)).hasMessageContaining("0 to 100 pixels");
        assertThatThrownBy(() -> Focal.compute(raster, raster.band(1), FocalStatistic.MEAN, -1)).hasMessageContaining("not -1");
        assertThatThrownBy(() -> FocalStatistic.parse("average")).hasMessageContaining("count, sum, mean");
        assertThatThrownBy(() -> Sieve.apply(raster, raster.band(1), 0, Connectedness.EDGES)).hasMessageContaining("at least 1");
        assertThatThrownBy(() -> Connectedness.ofNeighbours(6)).hasMessageContaining("4 or 8");
    }
}
