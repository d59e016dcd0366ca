package io.trinoraster.core.geotiff;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.trinoraster.core.io.ArraySource;
import io.trinoraster.core.io.ByteSource;
import io.trinoraster.core.io.WorldFile;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.RasterException;
import io.trinoraster.core.model.Window;
import io.trinoraster.core.warp.Resampling;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

import static io.trinoraster.core.geotiff.Rasters.values;
import static io.trinoraster.core.geotiff.Rasters.withValueLimit;
import static io.trinoraster.core.io.Scaling.APPLY;
import static io.trinoraster.core.io.Scaling.KEEP;
import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.NaN;
import static java.lang.Double.POSITIVE_INFINITY;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestGeoTiffReader
{
    private static final int DATA_POSITION = 8;
    private static final byte[] SAMPLES = {1, 2, 3, 4};

    @Test
    void testAlphaAfterTheFourthBand()
    {
        byte[] samples = {1, 1, 1, 1, 9, 2, 2, 2, 2, 0, 3, 3, 3, 3, 9, 4, 4, 4, 4, 9};
        ArraySource file = new ArraySource("test.tif", tiff(samples, tags -> tags
                .shorts(Tag.SAMPLES_PER_PIXEL, 5)
                .shorts(Tag.BITS_PER_SAMPLE, 8, 8, 8, 8, 8)
                .shorts(Tag.EXTRA_SAMPLES, 0, 0, 0, Tag.STRAIGHT_ALPHA)));
        Window window = new Window(0, 0, 2, 2);
        assertThat(GeoTiff.open(file).read(0, 0, window, KEEP).mask()).containsExactly(true, false, true, true);
        GeoTiff firstVersion = GeoTiff.parse(file).withoutLateAlpha();
        assertThat(firstVersion.read(0, ImmutableList.of(0), window, firstVersion.blocksFrom(file)).getFirst().mask()).isNull();
    }

    @Test
    void testPlainFile()
    {
        Raster raster = read(tiff(SAMPLES, tags -> tags));
        assertThat(raster.grid()).isEqualTo(Grid.unreferenced(2, 2));
        assertThat(raster.crs().isNone()).isTrue();
        assertThat(values(raster, 1)).containsExactly(1, 2, 3, 4);
    }

    @Test
    void testNoDataSpellings()
    {
        Map<String, Double> spellings = ImmutableMap.<String, Double>builder()
                .put(" 3 ", 3.0).put("3,0", 3.0).put("+3e0", 3.0).put("-9999", -9999.0)
                .put("NaN", NaN).put("-nan", NaN).put("1.#QNAN", NaN).put("-1.#IND", NaN).put("nan(ind)", NaN)
                .put("-inf", NEGATIVE_INFINITY).put("Infinity", POSITIVE_INFINITY).put("-1.#INF", NEGATIVE_INFINITY)
                .buildOrThrow();
        spellings.forEach((text, value) -> assertThat(Double.valueOf(read(tiff(SAMPLES, tags -> tags.text(Tag.GDAL_NODATA, text))).band(1).noData().orElseThrow())).as(text).isEqualTo(value));
        assertThat(read(tiff(SAMPLES, tags -> tags.text(Tag.GDAL_NODATA, ""))).band(1).noData()).isEmpty();
        assertRefused(tags -> tags.text(Tag.GDAL_NODATA, "None"), "its nodata value, 'None', is not a number");
    }

    @Test
    void testScaleAndOffset()
    {
        byte[] file = tiff(SAMPLES, tags -> tags.text(Tag.GDAL_NODATA, "2").text(
                Tag.GDAL_METADATA,
                "<GDALMetadata><Item name=\"SCALE\" sample=\"0\" role=\"scale\">0.5</Item><Item name=\"OFFSET\" sample=\"0\" role=\"offset\">1.5</Item></GDALMetadata>"));
        // The first value is the stored nodata value, and is valid
        assertThat(values(read(file), 1)).containsExactly(2, NaN, 3, 3.5);
        Raster stored = GeoTiff.readRaster(new ArraySource("test.tif", file), KEEP);
        assertThat(values(stored, 1)).containsExactly(1, NaN, 3, 4);
        assertThat(stored.band(1).info().scale()).isEqualTo(0.5);
    }

    @Test
    void testMetadataIsOnlyText(@TempDir Path folder)
            throws IOException
    {
        Path other = Files.writeString(folder.resolve("other.txt"), "content of another file");
        String entities = "<!DOCTYPE GDALMetadata [<!ENTITY file SYSTEM '%s'><!ENTITY word 'expanded'>]>".formatted(other.toUri());
        Raster raster = read(tiff(SAMPLES, tags -> tags.text(Tag.GDAL_METADATA, entities + "<GDALMetadata><Item name='a'>&file; &word; R&D\u0001</Item></GDALMetadata>")));
        assertThat(raster.tags()).isEqualTo(ImmutableMap.of("a", "&file; &word; R&D"));

        String escaped = "<GDALMetadata><Item name='a'>" + "&amp;lt;".repeat(200_000) + "</Item></GDALMetadata>";
        assertThat(read(tiff(SAMPLES, tags -> tags.text(Tag.GDAL_METADATA, escaped))).tags().get("a")).isEqualTo("<".repeat(200_000));
        assertRefused(tags -> tags.text(Tag.GDAL_METADATA, "<GDALMetadata><Item name='a'>"), "is not XML");
    }

    @Test
    void testWorldFile()
    {
        ArraySource file = new ArraySource("test.tif", tiff(SAMPLES, tags -> tags.doubles(Tag.MODEL_TIEPOINT, 0, 0, 0, 5, 5, 0)));
        assertThat(GeoTiff.open(file).hasGrid()).isFalse();
        assertThatThrownBy(() -> GeoTiff.readRaster(file, KEEP)).hasMessageContainingAll("test.tif", "ground control points", "grid =>");
        assertThat(WorldFile.parse("test.tfw", "\uFEFF10,0\r\n1\r\n\r\n 3\r\n-20\r\n1.065E2\r\n190.5\r\n").grid(2, 2)).isEqualTo(new Grid(2, 2, 100, 200, 10, -20, 3, 1));
        assertThatThrownBy(() -> WorldFile.parse("test.tfw", "1 0 0 -1 5")).hasMessageContainingAll("test.tfw", "six numbers");
        assertThatThrownBy(() -> WorldFile.parse("test.tfw", "0 0 0 0 5 5").grid(2, 2)).hasMessageContaining("test.tfw is not valid");
    }

    @Test
    void testBitOrderAndWideIntegers()
    {
        byte[] bits = {(byte) 0b1000_0001, 0b0000_0010};
        assertThat(values(read(tiff(bits, tags -> tags.shorts(Tag.BITS_PER_SAMPLE, 1))), 1)).containsExactly(1, 0, 0, 0);
        assertThat(values(read(tiff(bits, tags -> tags.shorts(Tag.BITS_PER_SAMPLE, 1).shorts(Tag.FILL_ORDER, 2))), 1)).containsExactly(1, 0, 0, 1);

        assertThat(values(read(longs(SampleFormat.SIGNED, 1L << 53, -(1L << 53), Long.MIN_VALUE, -1)), 1)).containsExactly(0x1p53, -0x1p53, -0x1p63, -1);
        assertThat(values(read(longs(SampleFormat.UNSIGNED, 0, 1, Long.MIN_VALUE, -2048)), 1)).containsExactly(0, 1, 0x1p63, 0x1p64 - 2048);
        assertThatThrownBy(() -> read(longs(SampleFormat.SIGNED, 0, 0, 0, (1L << 53) + 1))).hasMessageContainingAll("test.tif", "9007199254740993");
        assertThatThrownBy(() -> read(longs(SampleFormat.UNSIGNED, 0, 0, 0, -1))).hasMessageContaining("18446744073709551615");
    }

    @Test
    void testRefusalsByName()
    {
        assertRefused(tags -> tags.shorts(Tag.SAMPLE_FORMAT, 6), "complex samples");
        assertRefused(tags -> tags.shorts(Tag.SAMPLE_FORMAT, 2).shorts(Tag.BITS_PER_SAMPLE, 12), "signed samples of 12 bits");
        assertRefused(tags -> tags.shorts(Tag.SAMPLE_FORMAT, 3).shorts(Tag.BITS_PER_SAMPLE, 24), "floating-point samples of 24 bits");
        assertRefused(tags -> tags.shorts(Tag.BITS_PER_SAMPLE, 5, 6, 5), "bands differ in type");
        assertRefused(tags -> tags.shorts(Tag.COMPRESSION, 6), "old-style JPEG");
        assertRefused(tags -> tags.shorts(Tag.COMPRESSION, 50002), "JPEG XL");
        assertRefused(tags -> tags.shorts(Tag.COMPRESSION, 7).shorts(Tag.BITS_PER_SAMPLE, 12), "JPEG with samples of 12 bits");
        assertRefused(tags -> tags.shorts(Tag.COMPRESSION, 8).shorts(Tag.PREDICTOR, 3), "predictor 3");
        assertRefused(tags -> tags.shorts(Tag.PHOTOMETRIC, Tag.CMYK), "CMYK");
        assertRefused(tags -> tags.shorts(Tag.PHOTOMETRIC, Tag.YCBCR), "YCbCr");
        assertRefused(tags -> tags.doubles(Tag.RPC_COEFFICIENTS, 1, 2), "rational polynomial coefficients");
        assertRefused(tags -> tags.doubles(Tag.MODEL_TRANSFORMATION, new double[16]), "georeference is not valid");
        assertThatThrownBy(() -> read(new byte[0])).hasMessage("Cannot read test.tif: it is not a TIFF file");
    }

    @Test
    void testDeclaredSizes()
    {
        assertRefused(tags -> tags.longs(Tag.STRIP_BYTE_COUNTS, 3), "block 0 has 3 bytes");
        assertRefused(tags -> tags.longs(Tag.STRIP_OFFSETS, 1_000_000), "cut short");
        assertRefused(tags -> tags.longs(Tag.IMAGE_LENGTH, 2_000_000_000).longs(Tag.ROWS_PER_STRIP, 1), "needs 2000000000 blocks, but lists 1");
        assertRefused(tags -> tags.longs(Tag.TILE_WIDTH, 1 << 30).longs(Tag.TILE_LENGTH, 1 << 30).shorts(Tag.COMPRESSION, 8), "its blocks of 1073741824 x 1073741824 pixels");
        assertThatThrownBy(() -> read(tiff(SAMPLES, tags -> tags.longs(Tag.IMAGE_WIDTH, 1 << 30).longs(Tag.IMAGE_LENGTH, 1 << 30).shorts(Tag.COMPRESSION, 8))))
                .hasMessageContainingAll("test.tif", "raster.max-value-size");

        assertThat(read(tiff(new byte[4 * Raster.MAX_BANDS], tags -> tags.shorts(Tag.SAMPLES_PER_PIXEL, Raster.MAX_BANDS))).bands()).hasSize(Raster.MAX_BANDS);
        assertRefused(tags -> tags.shorts(Tag.SAMPLES_PER_PIXEL, Raster.MAX_BANDS + 1), "4097 bands");
        assertThat(read(tiff(SAMPLES, tags -> tags.text(Tag.ARTIST, new byte[TiffInput.MAX_TAG_VALUES - 100]))).tags()).containsKey("TIFFTAG_ARTIST");
        assertRefused(tags -> tags.text(Tag.ARTIST, new byte[TiffInput.MAX_TAG_VALUES]), "its tags hold more than 8388608 values");

        byte[] tiled = GeoTiffWriter.writeCloudOptimized(Rasters.of(Pixels.allocate(PixelType.UINT8, 2, 2)), Encoding.of("LZW", 1), new Pyramid(64, Resampling.NEAREST, 0));
        withValueLimit(64 * 64, () -> assertThat(values(read(tiled), 1)).containsOnly(0));
        withValueLimit(64 * 64 - 1, () -> assertThatThrownBy(() -> read(tiled)).hasMessageContainingAll("test.tif", "its blocks of 64 x 64 pixels"));
    }

    @Test
    void testDamageIsNoticed()
    {
        Raster raster = Rasters.of(Rasters.pixels(PixelType.INT16, 3, 1, 2, NaN, 400, 500, 600));
        byte[] file = GeoTiffWriter.write(raster, Encoding.of("Deflate", 0.5));
        for (int length = 0; length < file.length; length++) {
            byte[] cut = Arrays.copyOf(file, length);
            assertThatThrownBy(() -> read(cut)).isInstanceOf(RasterException.class).hasMessageContaining("test.tif");
        }
        file[file.length - 1] ^= 1;
        assertThatThrownBy(() -> read(file)).hasMessageContainingAll("test.tif", "checksum is wrong");
    }

    @Test
    void testWindowAsksOnceForItsBlocks()
    {
        Pixels band = Pixels.allocate(PixelType.UINT16, 64, 64);
        ByteSource source = new ArraySource("test.tif", GeoTiffWriter.writeCloudOptimized(Rasters.of(band, band, band, band, band), Encoding.NONE, new Pyramid(16, Resampling.NEAREST, 0)));
        GeoTiff file = GeoTiff.parse(source);
        List<List<TiffBlock>> requests = new ArrayList<>();
        file.read(0, ImmutableList.of(3, 1), new Window(15, 16, 2, 16), blocks -> {
            requests.add(blocks);
            return file.blocksFrom(source).decoded(blocks);
        });
        assertThat(requests).hasSize(1);
        assertThat(requests.getFirst()).extracting(TiffBlock::index).containsExactly(16 + 4, 3 * 16 + 4, 16 + 5, 3 * 16 + 5);
    }

    private static void assertRefused(UnaryOperator<DirectoryWriter> change, String reason)
    {
        assertThatThrownBy(() -> read(tiff(SAMPLES, change)))
                .isInstanceOfSatisfying(RasterException.class, exception -> assertThat(exception.kind()).isEqualTo(RasterException.Kind.INVALID))
                .hasMessageContainingAll("test.tif", reason);
    }

    private static Raster read(byte[] file)
    {
        return GeoTiff.readRaster(new ArraySource("test.tif", file), APPLY);
    }

    private static byte[] longs(int kind, long... values)
    {
        ByteBuffer data = ByteBuffer.allocate(values.length * Long.BYTES).order(LITTLE_ENDIAN);
        data.asLongBuffer().put(values);
        return tiff(data.array(), tags -> tags.shorts(Tag.BITS_PER_SAMPLE, Long.SIZE).shorts(Tag.SAMPLE_FORMAT, kind));
    }

    /**
     * One strip of 2 x 2 bytes, unless the change says otherwise.
     */
    private static byte[] tiff(byte[] data, UnaryOperator<DirectoryWriter> change)
    {
        DirectoryWriter directory = change.apply(new DirectoryWriter()
                .longs(Tag.IMAGE_WIDTH, 2)
                .longs(Tag.IMAGE_LENGTH, 2)
                .shorts(Tag.BITS_PER_SAMPLE, Byte.SIZE)
                .longs(Tag.STRIP_OFFSETS, DATA_POSITION)
                .longs(Tag.STRIP_BYTE_COUNTS, data.length));
        ByteBuffer file = ByteBuffer.allocate(DATA_POSITION + data.length + directory.size(TiffVariant.CLASSIC)).order(LITTLE_ENDIAN);
        file.put(new byte[] {'I', 'I', 42, 0}).putInt(DATA_POSITION + data.length).put(data);
        directory.writeTo(file, TiffVariant.CLASSIC, 0);
        return file.array();
    }
}
