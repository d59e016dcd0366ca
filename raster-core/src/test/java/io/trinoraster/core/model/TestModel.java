package io.trinoraster.core.model;

import io.trinoraster.core.memory.Limits;
import org.junit.jupiter.api.Test;

import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

import static io.trinoraster.core.model.PixelType.FLOAT32;
import static io.trinoraster.core.model.PixelType.FLOAT64;
import static io.trinoraster.core.model.PixelType.INT16;
import static io.trinoraster.core.model.PixelType.INT32;
import static io.trinoraster.core.model.PixelType.INT8;
import static io.trinoraster.core.model.PixelType.UINT16;
import static io.trinoraster.core.model.PixelType.UINT32;
import static io.trinoraster.core.model.PixelType.UINT8;
import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestModel
{
    @Test
    void testWidening()
    {
        assertThat(UINT8.widen(INT8)).isEqualTo(INT16);
        assertThat(UINT16.widen(INT8)).isEqualTo(INT32);
        assertThat(UINT32.widen(UINT8)).isEqualTo(UINT32);
        assertThat(UINT32.widen(INT8)).isEqualTo(FLOAT64);
        assertThat(FLOAT32.widen(UINT16)).isEqualTo(FLOAT32);
        assertThat(FLOAT32.widen(INT32)).isEqualTo(FLOAT64);
    }

    @Test
    void testWritingTruncatesClampsAndBlanks()
    {
        double[] written = {-1.9, 2.9, 1e30, NaN, 0};
        assertThat(writeAndRead(UINT8, OptionalDouble.empty(), written)).containsExactly(0, 2, 255, NaN, 0);
        assertThat(writeAndRead(INT8, OptionalDouble.of(-128), written)).containsExactly(-1, 2, 127, NaN, 0);
        assertThat(writeAndRead(UINT32, OptionalDouble.of(-1), written)).containsExactly(0, 2, 4294967295.0, NaN, 0);
        assertThat(writeAndRead(FLOAT32, OptionalDouble.of(2.9), written)).containsExactly(-1.9f, NaN, 1e30f, NaN, 0);
    }

    @Test
    void testHilbertCurveStepsToNeighbours()
    {
        int side = 32;
        List<Integer> cells = IntStream.range(0, side * side).boxed()
                .sorted(Comparator.comparingLong(cell -> GeoBounds.hilbertKey((cell % side + 0.5) / side, (cell / side + 0.5) / side)))
                .toList();
        assertThat(cells).startsWith(0).endsWith(side - 1);
        for (int i = 1; i < cells.size(); i++) {
            assertThat(Math.abs(cells.get(i) % side - cells.get(i - 1) % side) + Math.abs(cells.get(i) / side - cells.get(i - 1) / side)).isEqualTo(1);
        }
    }

    @Test
    void testLimitsOnBothSides()
    {
        Raster.checkBandCount(4096);
        assertThatThrownBy(() -> Raster.checkBandCount(4097)).hasMessage("A raster has 1 to 4096 bands, not 4097");
        Limits.reserveResult(Limits.maxValueBytes(), 1, 1, UINT8);
        assertThatThrownBy(() -> Limits.reserveResult(Limits.maxValueBytes() + 1, 1, 1, UINT8)).hasMessageContaining("raster.max-value-size").hasMessageContaining("tile");
    }

    private static double[] writeAndRead(PixelType type, OptionalDouble noData, double[] values)
    {
        Pixels pixels = Pixels.allocate(type, values.length, 1, noData);
        pixels.writeValues(0, values.length, values, 0);
        double[] result = new double[values.length];
        pixels.readValues(0, values.length, result, 0);
        return result;
    }
}
