package io.trinoraster.core.tiles;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.ConstantPixels;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import org.junit.jupiter.api.Test;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

import static io.trinoraster.core.model.PixelType.UINT8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestTiler
{
    private static Raster raster(OptionalDouble noData)
    {
        Pixels pixels = Pixels.wrap(UINT8, 3, 2, new byte[] {0, 1, 2, 3, 4, 5}, null).withNoData(noData);
        return new Raster(new Grid(3, 2, 10, 20, 2, -2, 0, 0), Crs.NONE, UINT8, ImmutableList.of(Band.of(pixels)), ImmutableMap.of());
    }

    private static String values(Tile tile)
    {
        Pixels pixels = Limits.readWhole(tile.raster(), tile.raster().band(1));
        return Arrays.toString(IntStream.range(0, pixels.size()).mapToDouble(pixels::value).toArray());
    }

    @Test
    void testEdgeTilesAreSmaller()
    {
        List<Tile> tiles = Tiler.cut(raster(OptionalDouble.empty()), 2, 1);
        assertThat(tiles).extracting(TestTiler::values).containsExactly("[0.0, 1.0]", "[2.0]", "[3.0, 4.0]", "[5.0]");
        assertThat(tiles.getLast().raster().grid()).isEqualTo(new Grid(1, 1, 14, 18, 2, -2, 0, 0));
    }

    @Test
    void testPaddingSacrificesNoValue()
    {
        assertThat(Tiler.cutAndPad(raster(OptionalDouble.empty()), 4, 2, OptionalDouble.empty())).extracting(TestTiler::values)
                .containsExactly("[0.0, 1.0, 2.0, NaN, 3.0, 4.0, 5.0, NaN]");
    }

    @Test
    void testInvalidPixelsStayInvalidUnderANewNoData()
    {
        List<Tile> tiles = Tiler.cutAndPad(raster(OptionalDouble.of(2)), 2, 2, OptionalDouble.of(255));
        assertThat(tiles).extracting(TestTiler::values).containsExactly("[0.0, 1.0, 3.0, 4.0]", "[NaN, NaN, 5.0, NaN]");
        assertThat(tiles).extracting(tile -> tile.raster().band(1).noData().orElseThrow()).containsExactly(2.0, 255.0);
    }

    @Test
    void testRefusals()
    {
        Raster raster = raster(OptionalDouble.empty());
        assertThat(Tiler.cut(raster, Integer.MAX_VALUE, Integer.MAX_VALUE)).hasSize(1);
        assertThatThrownBy(() -> Tiler.cut(raster, 1L << 31, 1)).hasMessage("A tile's width must be 1 to 2147483647, not 2147483648");
        assertThatThrownBy(() -> Tiler.cut(raster, 1, 0)).hasMessage("A tile's height must be 1 to 2147483647, not 0");
        assertThatThrownBy(() -> Tiler.cutAndPad(raster, 2, 2, OptionalDouble.of(256))).hasMessageContaining("256.0 does not fit");
        assertThatThrownBy(() -> Tiler.cutAndPad(raster, 100_000, 100_000, OptionalDouble.empty())).hasMessageContaining("raster.max-value-size");
        Raster vast = new Raster(Grid.unreferenced(100_000, 100_000), Crs.NONE, UINT8, ImmutableList.of(new Band(BandInfo.PLAIN, new ConstantPixels(UINT8, 0))), ImmutableMap.of());
        assertThatThrownBy(() -> Tiler.cut(vast, 1, 1)).hasMessageStartingWith("An array of 10000000000 tiles");
    }
}
