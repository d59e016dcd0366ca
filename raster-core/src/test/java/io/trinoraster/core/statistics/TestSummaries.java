package io.trinoraster.core.statistics;

import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.ConstantPixels;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.RandomPixels;
import io.trinoraster.core.model.Window;
import org.junit.jupiter.api.Test;

import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.stream.IntStream;

import static io.trinoraster.core.model.BandInfo.PLAIN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

final class TestSummaries
{
    @Test
    void testAgainstTwoPasses()
    {
        Random random = new Random(3);
        for (int round = 0; round < 800; round++) {
            Pixels samples = RandomPixels.create(random, PixelType.values()[round % PixelType.values().length], 1 + random.nextInt(160), 1 + random.nextInt(90));
            Pixels pixels = random.nextBoolean() ? samples : samples.withNoData(OptionalDouble.of(samples.sample(random.nextInt(samples.size()))));
            int offset = random.nextInt(Math.min(9, pixels.size()));
            double[] valid = IntStream.range(offset, pixels.size()).mapToDouble(pixels::value).filter(value -> !Double.isNaN(value)).toArray();

            Summary summary = Summaries.of(pixels, offset, pixels.size() - offset);
            Summary whole = Summaries.of(pixels, 0, pixels.size());
            Summary total = Summaries.totalOf(new Band(PLAIN.withNoData(pixels.noData()), pixels), pixels.window());
            assertThat(total.count()).isEqualTo(whole.count());
            assertThat(total.sum()).isEqualTo(whole.sum());
            assertThat(summary.count()).isEqualTo(valid.length);
            if (valid.length > 0) {
                double mean = Arrays.stream(valid).average().orElseThrow();
                double deviation = Math.sqrt(Arrays.stream(valid).map(value -> (value - mean) * (value - mean)).average().orElseThrow());
                double rounding = 1e-12 * (Math.abs(mean) + deviation);
                assertThat(summary.min()).isEqualTo(Arrays.stream(valid).min().orElseThrow());
                assertThat(summary.max()).isEqualTo(Arrays.stream(valid).max().orElseThrow());
                assertThat(summary.mean()).isCloseTo(mean, within(rounding));
                assertThat(Math.sqrt(summary.populationVariance())).isCloseTo(deviation, within(rounding + 1e-9 * deviation));
            }
        }
    }

    @Test
    void testSmallSpreadOnLargeValues()
    {
        assertThat(Summaries.of(new double[] {1e12 + 1, Double.NaN, 1e12 + 2, 1e12 + 3}, 0, 4).sampleVariance()).isEqualTo(1);
    }

    @Test
    void testBandOfManyPieces()
    {
        Summary summary = Summaries.of(new Band(PLAIN, new ConstantPixels(PixelType.UINT16, 65535)), new Window(5, 7, 4100, 700));
        assertThat(summary).isEqualTo(new Summary(4100 * 700, 4100 * 700 * 65535.0, 0, 65535, 65535));
    }
}
