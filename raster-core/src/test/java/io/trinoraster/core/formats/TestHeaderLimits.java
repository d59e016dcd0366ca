package io.trinoraster.core.formats;

import io.trinoraster.core.formats.netcdf.NetCdf;
import io.trinoraster.core.geotiff.GeoTiff;
import io.trinoraster.core.io.ArraySource;
import org.junit.jupiter.api.Test;

import java.nio.ByteBuffer;
import java.util.Arrays;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/**
 * Files of one pixel, with as much in their headers as is allowed, and with one more.
 */
final class TestHeaderLimits
{
    private static final int NEEDED_TAGS = 6;
    private static final int NETCDF_INTEGER = 4;

    @Test
    void testTagsOfAnImage()
    {
        assertThat(GeoTiff.parse(tiff(1, 4096)).grid(0).width()).isEqualTo(1);
        assertThatThrownBy(() -> GeoTiff.parse(tiff(1, 4097))).hasMessageContaining("4097 tags");
    }

    @Test
    void testOverviews()
    {
        assertThat(GeoTiff.parse(tiff(1 + 64, NEEDED_TAGS)).overviewCount()).isEqualTo(64);
        assertThat(GeoTiff.parse(tiff(1 + 65, NEEDED_TAGS)).overviewCount()).isEqualTo(64);
    }

    @Test
    void testTagsThatShareTheirValues()
    {
        assertThat(GeoTiff.parse(tiffWithOneText(269, 270, 305, 315)).grid(0).width()).isEqualTo(1);
        assertThatThrownBy(() -> GeoTiff.parse(tiffWithOneText(269, 270, 305, 315, 316))).hasMessageContaining("its tags hold more than 40000 values");
    }

    @Test
    void testMissingValues()
    {
        assertThat(NetCdf.read(netCdf(64), "v").band(1).noData()).hasValue(0);
        assertThatThrownBy(() -> NetCdf.read(netCdf(65), "v")).hasMessageContaining("more than 64 missing values");
    }

    private static ArraySource tiff(int images, int tags)
    {
        ByteBuffer file = ByteBuffer.allocate(8 + images * (6 + 12 * tags)).order(LITTLE_ENDIAN).put(new byte[] {'I', 'I', 42, 0}).putInt(8);
        for (int image = 0; image < images; image++) {
            file.putShort((short) tags);
            // Whether it is an overview, its width, height and bits, and where its one byte lies
            putTag(file, 254, image == 0 ? 0 : 1);
            putTag(file, 256, 1);
            putTag(file, 257, 1);
            putTag(file, 258, Byte.SIZE);
            putTag(file, 273, 2);
            putTag(file, 279, 1);
            for (int tag = NEEDED_TAGS; tag < tags; tag++) {
                putTag(file, 60_000 + tag, 0);
            }
            file.putInt(image == images - 1 ? 0 : file.position() + Integer.BYTES);
        }
        return new ArraySource("test.tif", file.array());
    }

    private static ArraySource tiffWithOneText(int... codes)
    {
        ByteBuffer file = ByteBuffer.wrap(Arrays.copyOf(tiff(1, NEEDED_TAGS + codes.length).bytes(), 10_000)).order(LITTLE_ENDIAN).position(10 + 12 * NEEDED_TAGS);
        for (int code : codes) {
            file.putShort((short) code).putShort((short) 2).putInt(9000).putInt(1000);
        }
        return new ArraySource("test.tif", file.array());
    }

    private static void putTag(ByteBuffer file, int code, int value)
    {
        file.putShort((short) code).putShort((short) 4).putInt(1).putInt(value);
    }

    private static ArraySource netCdf(int missingValues)
    {
        ByteBuffer file = ByteBuffer.allocate(1024).put(new byte[] {'C', 'D', 'F', 1}).putInt(0);
        // Two dimensions, and no global attributes
        file.putInt(10).putInt(2).put(name("y")).putInt(1).put(name("x")).putInt(1).putLong(0);
        // One variable over both, with one attribute
        file.putInt(11).putInt(1).put(name("v")).putInt(2).putInt(0).putInt(1);
        file.putInt(12).putInt(1).put(name("missing_value")).putInt(NETCDF_INTEGER).putInt(missingValues);
        for (int value = 0; value < missingValues; value++) {
            file.putInt(value);
        }
        file.putInt(NETCDF_INTEGER).putInt(Integer.BYTES).putInt(file.position() + Integer.BYTES);
        return new ArraySource("test.nc", file.array());
    }

    private static byte[] name(String text)
    {
        return ByteBuffer.allocate(Integer.BYTES + Math.ceilDiv(text.length(), 4) * 4).putInt(text.length()).put(text.getBytes(US_ASCII)).array();
    }
}
