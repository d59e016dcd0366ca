package io.trinoraster.core.codec;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelSource;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.RandomPixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.RasterException;
import io.trinoraster.core.model.Window;
import org.junit.jupiter.api.Test;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;

import static io.trinoraster.core.model.RasterException.Kind.CORRUPT;
import static org.assertj.core.api.Assertions.assertThat;

final class TestBandCodec
{
    @Test
    void testEveryWindowSurvives()
    {
        Random random = new Random(1);
        for (int round = 0; round < 800; round++) {
            PixelType type = PixelType.values()[round % PixelType.values().length];
            Pixels pixels = RandomPixels.create(random, type, 1 + random.nextInt(140), 1 + random.nextInt(round % 3 == 0 ? 140 : 6));
            ByteBuffer plain = ByteBuffer.allocate(3 + PlainPixels.length(pixels)).position(3);
            PlainPixels.write(pixels, plain);

            int x = random.nextInt(pixels.width());
            int y = random.nextInt(pixels.height());
            Window part = new Window(x, y, 1 + random.nextInt(pixels.width() - x), 1 + random.nextInt(pixels.height() - y));
            for (PixelSource source : ImmutableList.of(encode(pixels), new PlainPixels(type, pixels.width(), pixels.height(), plain.array(), 3, plain.capacity() - 3))) {
                assertSamePixels(source, pixels, pixels.window());
                assertSamePixels(source, pixels, part);
            }
        }
    }

    @Test
    void testTheExampleOfTheSpecification()
    {
        // Worked out in docs/pixel-encoding.md
        byte[] band = HexFormat.of().parseHex("40004000" + "30000000" + "03" + "02" + "1400" + "3402" + "4325000000000000" + "110400000000" + "34000000" + "00".repeat(16));
        Pixels pixels = new EncodedPixels(PixelType.UINT16, 4, 3, band, 0, band.length).read(new Window(0, 0, 4, 3));
        assertThat((short[]) pixels.samples()).containsExactly(3, 4, 5, 2, 4, 6, 5, 4, 5, 9, 4, 6);
    }

    @Test
    void testDamageIsReportedAsDamage()
    {
        Random random = new Random(2);
        int refused = 0;
        for (int round = 0; round < 3000; round++) {
            Pixels pixels = RandomPixels.create(random, PixelType.values()[round % PixelType.values().length], 70, 3);
            byte[] bytes = encode(pixels).bytes().array();
            bytes[random.nextInt(round % 2 == 0 ? 20 : bytes.length) % bytes.length] = (byte) random.nextInt();
            int length = round % 7 == 0 ? random.nextInt(bytes.length) : bytes.length;
            try {
                assertThat(new EncodedPixels(pixels.type(), 70, 3, bytes, 0, length).read(pixels.window()).size()).isEqualTo(210);
            }
            catch (RasterException e) {
                assertThat(e.kind()).isEqualTo(CORRUPT);
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(1000);
    }

    private static EncodedPixels encode(Pixels pixels)
    {
        Band band = Band.of(pixels);
        return BandCodec.encode(new Raster(Grid.unreferenced(pixels.width(), pixels.height()), Crs.NONE, pixels.type(), ImmutableList.of(band), ImmutableMap.of()), band);
    }

    private static void assertSamePixels(PixelSource source, Pixels original, Window window)
    {
        Pixels actual = source.read(window);
        double[] expected = new double[2 * actual.size()];
        double[] found = new double[expected.length];
        for (int i = 0; i < actual.size(); i++) {
            int index = (window.y() + i / window.width()) * original.width() + window.x() + i % window.width();
            expected[2 * i] = original.sample(index);
            expected[2 * i + 1] = original.value(index);
            found[2 * i] = actual.sample(i);
            found[2 * i + 1] = actual.value(i);
        }
        assertThat(Arrays.mismatch(found, expected)).as("%s %s", original.type(), window).isEqualTo(-1);
    }
}
