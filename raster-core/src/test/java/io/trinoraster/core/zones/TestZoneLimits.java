package io.trinoraster.core.zones;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.RasterException;
import io.trinoraster.core.mosaic.Mosaic;
import io.trinoraster.core.mosaic.MosaicMethod;
import io.trinoraster.core.vectorize.Polygonizer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

import java.util.stream.IntStream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

@Isolated
final class TestZoneLimits
{
    private static final int LIMIT = 1600;

    @BeforeEach
    void lowerLimit()
    {
        Limits.setMaxValueBytes(LIMIT);
    }

    @AfterEach
    void restoreLimit()
    {
        Limits.setMaxValueBytes(Limits.DEFAULT_VALUE_BYTES);
    }

    @Test
    void testDistinctValues()
    {
        double[] values = IntStream.rangeClosed(0, LIMIT / 16).asDoubleStream().toArray();
        ValueCounts counts = new ValueCounts();
        counts.add(values, values.length - 1);
        counts.add(values, values.length - 1);
        assertThat(counts.histogram().counts()).hasSize(LIMIT / 16).containsOnly(2);
        assertThatThrownBy(() -> counts.add(values, values.length)).isInstanceOf(RasterException.class).hasMessageContaining("100 distinct values");
    }

    @Test
    void testMosaic()
    {
        Mosaic mosaic = new Mosaic(MosaicMethod.parse("first"));
        mosaic.add(pixelAt(0));
        mosaic.add(pixelAt(LIMIT - 1));
        assertThat(mosaic.result().grid().width()).isEqualTo(LIMIT);
        assertThatThrownBy(() -> mosaic.add(pixelAt(LIMIT))).isInstanceOf(RasterException.class).hasMessageContaining("A mosaic of 1601 x 1 pixels");
    }

    @Test
    void testPolygons()
    {
        // A square takes 512 bytes
        Raster three = row(0, new byte[] {1, 2, 3});
        assertThat(Polygonizer.polygonize(three, three.band(1))).hasSize(3);
        Raster four = row(0, new byte[] {1, 2, 3, 4});
        assertThatThrownBy(() -> Polygonizer.polygonize(four, four.band(1))).isInstanceOf(RasterException.class).hasMessageContaining("array of polygons");
    }

    private static Raster pixelAt(int column)
    {
        return row(column, new byte[1]);
    }

    private static Raster row(int column, byte[] samples)
    {
        Band band = Band.of(Pixels.wrap(PixelType.UINT8, samples.length, 1, samples, null));
        return new Raster(new Grid(samples.length, 1, column, 0, 1, -1, 0, 0), Crs.NONE, PixelType.UINT8, ImmutableList.of(band), ImmutableMap.of());
    }
}
