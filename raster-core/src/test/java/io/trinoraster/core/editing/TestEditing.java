package io.trinoraster.core.editing;

import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;
import io.trinoraster.core.outdb.FileReference;
import io.trinoraster.core.outdb.OutDbPixels;
import org.junit.jupiter.api.Test;

import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

import static io.trinoraster.core.model.PixelType.FLOAT32;
import static io.trinoraster.core.model.PixelType.FLOAT64;
import static io.trinoraster.core.model.PixelType.INT16;
import static io.trinoraster.core.model.PixelType.INT32;
import static io.trinoraster.core.model.PixelType.INT8;
import static io.trinoraster.core.model.PixelType.UINT16;
import static io.trinoraster.core.model.PixelType.UINT8;
import static io.trinoraster.core.warp.GdalBatch.noise;
import static io.trinoraster.core.warp.GdalBatch.values;
import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;
import static java.lang.Math.pow;
import static java.lang.Math.sqrt;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

final class TestEditing
{
    private static final OptionalDouble NONE = OptionalDouble.empty();

    @Test
    void testConversionKeepsValidity()
    {
        Raster kept = TypeConversion.convert(row(FLOAT32, 9, 9, -1.5, 2.7, 300), UINT8);
        assertThat(values(kept)).containsExactly(NaN, 0, 2, 255);
        assertThat(kept.band(1).noData()).hasValue(9);

        Raster outOfRange = TypeConversion.convert(row(INT16, -9999, -9999, 0), UINT8);
        assertThat(values(outOfRange)).containsExactly(NaN, 0);
        assertThat(outOfRange.band(1).noData()).isEmpty();

        assertThat(values(TypeConversion.convert(row(FLOAT64, 0, 0, 0.4, 1), UINT8))).containsExactly(NaN, 0, 1);
        assertThat(values(TypeConversion.convert(row(FLOAT32, 0.1, 0.1, 1), FLOAT64))).containsExactly(NaN, 1);
        assertThat(values(TypeConversion.convert(row(FLOAT64, 0.1, 0.1, 1), FLOAT32))).containsExactly(NaN, 1);
    }

    @Test
    void testStackWidensAndKeepsReferences()
    {
        Raster signed = row(INT16, -1, -1, -7);
        FileReference reference = new FileReference("file:///a.tif", 0, 1, false, signed.grid(), Crs.NONE);
        Raster outside = signed.withBands(UINT16, List.of(new Band(BandInfo.PLAIN, new OutDbPixels(reference, UINT16))));
        Raster stack = BandEdits.stack(List.of(signed, outside));
        assertThat(values(stack)).containsExactly(NaN, -7);
        assertThat(BandEdits.select(stack, 2).band(1).source()).isEqualTo(new OutDbPixels(reference, INT32));
        assertThatThrownBy(() -> BandEdits.stack(List.of(signed, row(INT16, 0, 1)))).hasMessageContaining("RS_ReprojectMatch");
    }

    @Test
    void testReplacingNoData()
    {
        Raster raster = row(UINT8, 0, 0, 5);
        assertThat(values(NoDataValues.declare(raster, 1, OptionalDouble.of(5)))).containsExactly(0, NaN);
        assertThat(values(NoDataValues.declare(NoDataValues.replace(raster, 1, OptionalDouble.of(9)), 1, NONE))).containsExactly(9, 5);
        assertThat(values(NoDataValues.replace(raster, 1, NONE))).containsExactly(NaN, 5);
        assertThatThrownBy(() -> NoDataValues.declare(raster, 1, OptionalDouble.of(256))).hasMessageContaining("from 0 to 255");
        assertThatThrownBy(() -> NoDataValues.replace(NoDataValues.declare(raster, 1, NONE), 1, NONE)).hasMessageContaining("no nodata value");
    }

    @Test
    void testEditsLeaveTheirInputAlone()
    {
        Raster raster = row(UINT8, 0, 0, 5, 6);
        assertThat(values(PixelEdits.set(raster, 1, new Window(0, 0, 2, 1), new double[] {1, 2}, PixelEdits.InvalidPixels.KEEP))).containsExactly(NaN, 2, 6);
        assertThat(values(PixelEdits.set(raster, 1, new Window(0, 0, 2, 1), new double[] {1, NaN}, PixelEdits.InvalidPixels.OVERWRITE))).containsExactly(1, NaN, 6);
        assertThat(values(raster)).containsExactly(NaN, 5, 6);
        assertThatThrownBy(() -> PixelEdits.window(raster.grid(), 2, 1, 3, 1)).hasMessage("From column 2, width 3 is outside the range 1 to 2");
    }

    @Test
    void testNormalization()
    {
        Raster raster = row(INT16, -1, -1, 10, 20, 50);
        Normalization.Range bytes = new Normalization.Range(0, 255);
        assertThat(values(new Normalization(raster, bytes, NONE).acrossBands())).containsExactly(NaN, 0, 63, 255);
        assertThat(values(new Normalization(raster, bytes, OptionalDouble.of(255)).from(new Normalization.Range(15, 25)))).containsExactly(NaN, 0, 127, 254);
        assertThat(values(new Normalization(row(FLOAT32, -1, 4, 4), bytes, NONE).bandByBand())).containsExactly(0, 0);
        assertThatThrownBy(() -> new Normalization(row(INT8, 0, 1), bytes, NONE)).hasMessageContaining("RS_SetPixelType");
    }

    @Test
    void testInterpolationAgainstAllPairs()
    {
        Random random = new Random(2);
        for (int round = 0; round < 60; round++) {
            int width = random.nextInt(8, 20);
            Raster raster = noise(random, Grid.unreferenced(width, 15), 0, FLOAT64, random.nextDouble(0.1, 0.85));
            Interpolation.Mode mode = Interpolation.Mode.values()[round % 2];
            double radius = random.nextInt(1, 12);
            int count = random.nextInt(1, 7);
            int power = random.nextInt(4);
            double[] before = values(raster);
            double[] after = values(new Interpolation(power, mode, OptionalDouble.of(radius), OptionalDouble.of(count)).fillAllBands(raster));
            for (int index = 0; index < before.length; index++) {
                int pixel = index;
                IntToDoubleFunction distance = other -> sqrt(pow(other % width - pixel % width, 2) + pow(other / width - pixel / width, 2));
                List<Integer> used = IntStream.range(0, before.length)
                        .filter(other -> !isNaN(before[other]) && distance.applyAsDouble(other) <= radius)
                        .boxed()
                        .sorted(Comparator.comparingDouble(distance::applyAsDouble))
                        .limit(mode == Interpolation.Mode.VARIABLE ? count : before.length)
                        .toList();
                double mean = used.stream().mapToDouble(other -> before[other] / pow(distance.applyAsDouble(other), power)).sum()
                        / used.stream().mapToDouble(other -> 1 / pow(distance.applyAsDouble(other), power)).sum();
                double filled = mode == Interpolation.Mode.FIXED && used.size() < count ? NaN : mean;
                assertThat(after[index]).isCloseTo(isNaN(before[index]) ? filled : before[index], within(1e-9));
            }
        }
    }

    @Test
    void testInterpolationOntoTheNoDataValue()
    {
        Interpolation neighbours = Interpolation.of(2, "Fixed", OptionalDouble.of(1), NONE);
        assertThat(values(neighbours.fillAllBands(row(INT16, 0, -5, 0, 5)))).containsExactly(-5, 0, 5);
        // A band that keeps its nodata value takes the number beside it
        assertThat(values(neighbours.fillAllBands(row(INT16, 0, -5, 0, 5, 0, 0)))).containsExactly(-5, -1, 5, 5, NaN);
    }

    @Test
    void testLargestPowerOfInterpolation()
    {
        assertThat(Interpolation.of(32, "Fixed", NONE, NONE).fillAllBands(halfValid(2)).band(1).noData()).isEmpty();
        assertThatThrownBy(() -> Interpolation.of(Math.nextUp(32.0), "Fixed", NONE, NONE)).hasMessageContaining("from 0 to 32");
    }

    @Test
    void testInterpolationRefusesTooManyPairs()
    {
        Interpolation everywhere = Interpolation.of(2, "Fixed", NONE, NONE);
        assertThatThrownBy(() -> everywhere.fillAllBands(halfValid(100_001))).hasMessageContaining("10000000000 pairs");
        Thread.currentThread().interrupt();
        try {
            // Passing the limit shows in that the work begins
            assertThatThrownBy(() -> everywhere.fillAllBands(halfValid(100_000))).hasMessageContaining("cancelled");
        }
        finally {
            Thread.interrupted();
        }
    }

    private static Raster halfValid(int validPixels)
    {
        return row(UINT8, 0, IntStream.range(0, 2 * validPixels).mapToDouble(index -> index % 2).toArray());
    }

    private static Raster row(PixelType type, double noData, double... values)
    {
        return NoDataValues.declare(Rasters.fromValues(Grid.unreferenced(values.length, 1), Crs.NONE, type, values), 1, OptionalDouble.of(noData));
    }
}
