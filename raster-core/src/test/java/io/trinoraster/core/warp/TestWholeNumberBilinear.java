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

import java.util.List;
import java.util.OptionalDouble;
import java.util.Random;

import static io.trinoraster.core.model.PixelType.INT16;
import static io.trinoraster.core.model.PixelType.INT8;
import static io.trinoraster.core.model.PixelType.UINT16;
import static io.trinoraster.core.model.PixelType.UINT8;
import static io.trinoraster.core.warp.GdalBatch.values;
import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;
import static java.lang.Math.abs;
import static java.lang.Math.cos;
import static java.lang.Math.floor;
import static java.lang.Math.sin;
import static org.assertj.core.api.Assertions.assertThat;

final class TestWholeNumberBilinear
{
    private static final List<PixelType> TYPES = ImmutableList.of(UINT8, INT8, UINT16, INT16);
    private static final Crs UTM = Crs.ofSrid(32633);
    private static final Grid SOURCE = new Grid(300, 40, 0, 0, 1, -1, 0, 0);

    private final Random random = new Random(3);

    @Test
    void testEveryPixelIsExact()
    {
        for (int round = 0; round < 48; round++) {
            Pixels pixels = noise(TYPES.get(round % TYPES.size()), round / TYPES.size() % 3);
            // Halves of a pixel make ties. Sides are whole multiples of 2^-20, so that positions have no rounding
            double angle = round < 12 ? 0 : random.nextDouble(-0.006, 0.006);
            double size = round < 36 ? 1 : random.nextDouble(0.3, 1);
            double along = multiple(size * cos(angle));
            double aside = multiple(size * sin(angle));
            Grid target = new Grid(330, 45, random.nextInt(-8, 8) / 2.0, random.nextInt(-2, 3) + 0.5, along, -along, aside, aside);
            Raster source = new Raster(SOURCE, UTM, pixels.type(), ImmutableList.of(Band.of(pixels)), ImmutableMap.of());

            double[] expected = new double[(int) target.size()];
            for (int i = 0; i < expected.length; i++) {
                double column = i % target.width() + 0.5;
                double row = i / target.width() + 0.5;
                expected[i] = bilinear(pixels, target.worldX(column, row), -target.worldY(column, row));
            }
            assertThat(values(Warp.toTile(source, new WarpTarget(target, UTM, Resampling.BILINEAR)))).as("round %s", round).isEqualTo(expected);
        }
    }

    private static double multiple(double number)
    {
        return floor(number * (1 << 19)) / (1 << 19);
    }

    /**
     * Over the type's whole range, and all valid, or with a mask, or with a nodata value in the middle of that range.
     */
    private Pixels noise(PixelType type, int kind)
    {
        Pixels pixels = Pixels.allocate(type, SOURCE.width(), SOURCE.height(), kind == 2 ? OptionalDouble.of(100) : OptionalDouble.empty());
        for (int i = 0; i < pixels.size(); i++) {
            double value = i % SOURCE.width() < 100 ? random.nextInt(90, 110) : random.nextInt((int) type.minimum(), (int) type.maximum() + 1);
            pixels.fill(i, 1, kind > 0 && random.nextInt(50) == 0 ? NaN : value);
        }
        return pixels;
    }

    private static double bilinear(Pixels pixels, double x, double y)
    {
        if (isNaN(value(pixels, floor(x), floor(y)))) {
            return NaN;
        }
        double sum = 0;
        double weights = 0;
        for (double row = floor(y - 0.5); row <= y + 0.5; row++) {
            for (double column = floor(x - 0.5); column <= x + 0.5; column++) {
                if (!isNaN(value(pixels, column, row))) {
                    double weight = (1 - abs(column + 0.5 - x)) * (1 - abs(row + 0.5 - y));
                    sum += weight * value(pixels, column, row);
                    weights += weight;
                }
            }
        }
        double rounded = floor(sum / weights + 0.5);
        return rounded == pixels.noDataSample() ? rounded - 1 : rounded;
    }

    private static double value(Pixels pixels, double column, double row)
    {
        return column < 0 || row < 0 || column >= pixels.width() || row >= pixels.height() ? NaN : pixels.value((int) row * pixels.width() + (int) column);
    }
}
