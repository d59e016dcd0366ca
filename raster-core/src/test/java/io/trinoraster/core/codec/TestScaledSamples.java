package io.trinoraster.core.codec;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.trinoraster.core.io.Scaling;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;
import org.junit.jupiter.api.Test;

import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Random;

import static io.trinoraster.core.model.PixelType.UINT16;
import static org.assertj.core.api.Assertions.assertThat;

final class TestScaledSamples
{
    private static final int WIDTH = 150;
    private static final int HEIGHT = 70;

    @Test
    void testValuesComeBackBitForBit()
    {
        Random random = new Random(1);
        for (int round = 0; round < 100; round++) {
            PixelType type = PixelType.values()[random.nextInt(PixelType.values().length)];
            double scale = (random.nextDouble() - 0.3) * Math.pow(10, random.nextInt(-20, 5));
            BandInfo info = info(scale, random.nextBoolean() ? 0 : random.nextGaussian() * 300);
            Pixels values = Scaling.apply(samples(random, type), info);
            if (random.nextInt(4) == 0) {
                // A function changed a pixel, and left the hint
                values.fill(random.nextInt(values.size()), 1, Math.PI);
            }
            EncodedPixels encoded = encode(values, Scaling.applied(info, type));
            assertThat(encoded.read(values.window()).samples()).as("round %s", round).isEqualTo(values.samples());
            Window part = new Window(60, 3, 9, 66);
            assertThat(encoded.read(part).samples()).isEqualTo(values.copy(part).samples());
        }
    }

    @Test
    void testScaledBandIsHardlyLarger()
    {
        Pixels samples = samples(new Random(2), UINT16);
        BandInfo info = info(0.0001, -0.1);
        EncodedPixels scaled = encode(Scaling.apply(samples, info), Scaling.applied(info, UINT16));
        assertThat(scaled.isScaled()).isTrue();
        assertThat((double) scaled.length()).isLessThan(1.1 * encode(samples, info).length());
    }

    private static BandInfo info(double scale, double offset)
    {
        return new BandInfo(OptionalDouble.of(0), scale, offset, Optional.empty(), Optional.empty(), ImmutableList.of());
    }

    // A noisy slope, with nodata in one corner and at scattered pixels
    private static Pixels samples(Random random, PixelType type)
    {
        Pixels samples = Pixels.allocate(type, WIDTH, HEIGHT, OptionalDouble.of(0));
        for (int index = 0; index < samples.size(); index++) {
            boolean missing = index % WIDTH + index / WIDTH < 40 || random.nextInt(200) == 0;
            samples.fill(index, 1, missing ? 0 : 20 + index / WIDTH + random.nextDouble() * 30);
        }
        return samples;
    }

    private static EncodedPixels encode(Pixels pixels, BandInfo info)
    {
        Band band = new Band(info, pixels);
        return BandCodec.encode(new Raster(Grid.unreferenced(WIDTH, HEIGHT), Crs.NONE, pixels.type(), ImmutableList.of(band), ImmutableMap.of()), band);
    }
}
