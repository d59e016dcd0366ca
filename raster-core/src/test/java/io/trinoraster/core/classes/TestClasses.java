package io.trinoraster.core.classes;

import io.trinoraster.core.editing.Rasters;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Raster;
import org.junit.jupiter.api.Test;

import java.util.Arrays;
import java.util.Map;
import java.util.Random;

import static io.trinoraster.core.model.PixelType.FLOAT32;
import static io.trinoraster.core.model.PixelType.FLOAT64;
import static io.trinoraster.core.model.PixelType.INT16;
import static io.trinoraster.core.model.PixelType.UINT8;
import static io.trinoraster.core.neighbourhoods.Landscapes.assertClose;
import static io.trinoraster.core.warp.GdalBatch.noise;
import static io.trinoraster.core.warp.GdalBatch.values;
import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestClasses
{
    @Test
    void testBucketizeAgainstCounting()
    {
        Random random = new Random(8);
        for (PixelType type : PixelType.values()) {
            for (int count : new int[] {0, 1, 2, 7, 300}) {
                Raster raster = noise(random, Grid.unreferenced(30, 20), 4326, type, 0.1);
                double[] breaks = random.ints(count, 0, 260).sorted().asDoubleStream().toArray();
                double[] expected = Arrays.stream(values(raster)).map(value -> isNaN(value) ? NaN : Arrays.stream(breaks).filter(limit -> limit <= value).count()).toArray();
                assertClose(values(Classes.bucketize(raster, raster.band(1), breaks)), expected, 0);
            }
        }
    }

    @Test
    void testReclassify()
    {
        Raster raster = Rasters.fromValues(Grid.unreferenced(4, 1), Crs.NONE, FLOAT32, new double[] {0.1, -0.0, 3, NaN});
        Map.of(255.0, UINT8, -200.0, INT16, 0.5, FLOAT32, 0.1, FLOAT64, 1e10 + 1, FLOAT64).forEach((value, type) -> {
            Raster result = Classes.reclassify(raster, raster.band(1), new double[] {0.1, 0}, new double[] {value, 0});
            assertThat(result.pixelType()).isEqualTo(type);
            assertClose(values(result), new double[] {value, 0, NaN, NaN}, 0);
        });
        assertThatThrownBy(() -> Classes.bucketize(raster, raster.band(1), new double[] {2, 1})).hasMessageContaining("break 2 is below");
    }
}
