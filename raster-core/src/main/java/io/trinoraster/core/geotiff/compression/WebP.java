package io.trinoraster.core.geotiff.compression;

import com.twelvemonkeys.imageio.plugins.webp.WebPImageReaderSpi;

import javax.imageio.spi.ImageReaderSpi;

import java.awt.image.Raster;
import java.io.IOException;

public final class WebP
{
    private static final ImageReaderSpi READERS = new WebPImageReaderSpi();

    private WebP() {}

    public static int decompress(byte[] input, int offset, int length, BlockShape shape, byte[] output)
            throws IOException
    {
        return Images.read(READERS, input, offset, length, reader -> {
            shape.check(reader.getWidth(0), reader.getHeight(0));
            Raster raster = reader.read(0).getRaster();
            int[] row = new int[shape.width() * raster.getNumBands()];
            int written = 0;
            for (int y = 0; y < raster.getHeight(); y++) {
                raster.getPixels(0, y, shape.width(), 1, row);
                for (int x = 0; x < shape.width(); x++) {
                    for (int band = 0; band < shape.bands(); band++) {
                        // An opaque block is stored without alpha
                        output[written++] = (byte) (band < raster.getNumBands() ? row[x * raster.getNumBands() + band] : 0xFF);
                    }
                }
            }
            return written;
        });
    }
}
