package io.trinoraster.core.formats;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.trinoraster.core.geotiff.Rasters;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.ConstantPixels;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import org.junit.jupiter.api.Test;

import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageInputStream;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

import static io.trinoraster.core.geotiff.Rasters.pixels;
import static io.trinoraster.core.model.PixelType.FLOAT32;
import static io.trinoraster.core.model.PixelType.INT16;
import static io.trinoraster.core.model.PixelType.UINT8;
import static java.lang.Double.NaN;
import static java.lang.Double.POSITIVE_INFINITY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestPicture
{
    @Test
    void testBytesStayAsTheyAre()
            throws IOException
    {
        Pixels first = pixels(UINT8, 3, 0x10, 0x20, NaN);
        Pixels second = pixels(UINT8, 3, 0x80, 0xFF, 1);
        assertThat(colors(picture(first).plainPng())).containsExactly(0xFF10_1010, 0xFF20_2020, 0);
        assertThat(colors(picture(first, second).plainPng())).containsExactly(0x8010_1010, 0xFF20_2020, 0);
        assertThat(colors(picture(second, first, second).plainPng())).containsExactly(0xFF80_1080, 0xFFFF_20FF, 0);
        assertThat(colors(picture(first, first, second, second).plainPng())).containsExactly(0x8010_1080, 0xFF20_20FF, 0);
    }

    @Test
    void testOtherTypesAreStretched()
            throws IOException
    {
        assertThat(colors(picture(pixels(FLOAT32, 5, -1, 0, 4, NaN, POSITIVE_INFINITY)).plainPng())).containsExactly(0xFF00_0000, 0xFF33_3333, 0xFFFF_FFFF, 0, 0xFFFF_FFFF);
        assertThat(colors(picture(pixels(INT16, 2, 7, 7)).plainPng())).containsOnly(0xFF00_0000);
        assertThat(colors(picture(pixels(INT16, 2, 0, 0)).plainPng())).containsOnly(0xFF00_0000);
        assertThat(colors(picture(pixels(INT16, 2, NaN, NaN)).plainPng())).containsOnly(0);
    }

    @Test
    void testColorTable()
            throws IOException
    {
        Raster plain = Rasters.of(pixels(UINT8, 3, 1, 0, 2));
        BandInfo info = new BandInfo(OptionalDouble.empty(), 1, 0, Optional.empty(), Optional.empty(), ImmutableList.of(0xFF12_3456, 0xFFAB_CDEF));
        assertThat(colors(new Picture(plain.withBands(UINT8, ImmutableList.of(plain.band(1).withInfo(info))), 9).plainPng())).containsExactly(0xFFAB_CDEF, 0xFF12_3456, 0);
    }

    @Test
    void testColorMapsAndComposites()
            throws IOException
    {
        Pixels band = pixels(INT16, 5, -5, 0, 2, 99, 3).withNoData(OptionalDouble.of(3));
        assertThat(colors(picture(band).coloredPng(ColorMap.parse("Viridis"), new Stretch(0, 10)))).containsExactly(0xFF44_0154, 0xFF44_0154, 0xFF40_4385, 0xFFFD_E725, 0);
        assertThat(colors(picture(band).coloredPng(ColorMap.parse("#FF0000, #0000ff"), new Stretch(10, 0)))).containsExactly(0xFF00_00FF, 0xFF00_00FF, 0xFF33_00CC, 0xFFFF_0000, 0);
        assertThat(colors(picture(band, pixels(INT16, 5, 10, 10, 10, 0, 0)).compositePng(ImmutableList.of(2L, 1L, 1L), new Stretch(0, 10))))
                .containsExactly(0xFFFF_0000, 0xFFFF_0000, 0xFFFF_3333, 0xFF00_FFFF, 0);

        assertThatThrownBy(() -> ColorMap.parse("jet")).hasMessageStartingWith("Unknown colour map 'jet'. Use viridis, ");
        assertThat(ColorMap.parse("#000000,".repeat(255) + "#010203").color(255)).isEqualTo(0xFF01_0203);
        assertThatThrownBy(() -> ColorMap.parse("#000000,".repeat(256) + "#010203")).hasMessageContaining("2 to 256 colours");
        assertThatThrownBy(() -> new Stretch(1, 1)).hasMessageContaining("must be finite and differ");
        assertThatThrownBy(() -> picture(band).compositePng(ImmutableList.of(1L, 1L), new Stretch(0, 1))).hasMessageContaining("takes 3 bands");
        assertThatThrownBy(() -> picture(band).compositePng(ImmutableList.of(1L, 1L, 2L), new Stretch(0, 1))).hasMessageContaining("Band 2 does not exist");
    }

    @Test
    void testShrinking()
            throws IOException
    {
        // Several pieces, with the row's hundred in the tens and the column's thousand in the ones
        Raster raster = Rasters.of(pixels(UINT8, 3000, IntStream.range(0, 3000 * 2000).mapToDouble(i -> i / 3000 / 100 * 10 + i % 3000 / 1000).toArray()));
        assertThat(IntStream.of(colors(new Picture(raster, 3).plainPng())).map(color -> color & 0xFF)).containsExactly(50, 51, 52, 150, 151, 152);

        Raster huge = new Raster(Grid.unreferenced(100_000, 100_000), Crs.NONE, UINT8, ImmutableList.of(new Band(BandInfo.PLAIN, new ConstantPixels(UINT8, 1))), ImmutableMap.of());
        assertThat(colors(new Picture(huge, 2).plainPng())).hasSize(4).containsOnly(0xFF01_0101);
        assertThatThrownBy(() -> new Picture(huge, 100_000)).hasMessageContaining("raster.max-value-size");
        assertThatThrownBy(() -> new Picture(huge, 0)).hasMessage("The width of a picture must be at least 1, not 0");
    }

    private static Picture picture(Pixels... bands)
    {
        return new Picture(Rasters.of(bands), Long.MAX_VALUE);
    }

    private static int[] colors(byte[] png)
            throws IOException
    {
        BufferedImage image = ImageIO.read(new MemoryCacheImageInputStream(new ByteArrayInputStream(png)));
        return image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
    }
}
