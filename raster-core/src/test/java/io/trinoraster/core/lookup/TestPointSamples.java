package io.trinoraster.core.lookup;

import io.trinoraster.core.editing.Rasters;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.warp.Resampling;
import org.junit.jupiter.api.Test;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

import static io.trinoraster.core.model.PixelType.UINT8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

final class TestPointSamples
{
    @Test
    void testKernelsReproduceARamp()
    {
        Raster raster = Rasters.fromValues(Grid.unreferenced(8, 8), Crs.NONE, UINT8, IntStream.range(0, 64).asDoubleStream().toArray());
        Random random = new Random(9);
        for (int round = 0; round < 50; round++) {
            double column = round == 0 ? 3.5004 : random.nextDouble(2, 6);
            double row = round == 0 ? 3.5 : random.nextDouble(2, 6);
            for (Resampling resampling : List.of(Resampling.BILINEAR, Resampling.BICUBIC)) {
                assertThat(PointSamples.at(raster, column, row, resampling).orElseThrow()[0]).isCloseTo(column - 0.5 + 8 * (row - 0.5), within(1e-5));
            }
        }
        assertThat(PointSamples.at(raster, 7.9, 7.9, Resampling.BICUBIC).orElseThrow()).containsExactly(63);
        assertThat(PointSamples.at(raster, 8, 1, Resampling.BILINEAR)).isEmpty();
        assertThatThrownBy(() -> PointSamples.at(raster, 1, 1, Resampling.SUM)).hasMessageContaining("not Sum");
    }
}
