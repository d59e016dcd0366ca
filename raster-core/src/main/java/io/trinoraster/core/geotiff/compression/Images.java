package io.trinoraster.core.geotiff.compression;

import javax.imageio.ImageReader;
import javax.imageio.spi.IIORegistry;
import javax.imageio.spi.ImageReaderSpi;
import javax.imageio.spi.ImageReaderWriterSpi;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;

/**
 * Runs Image I/O's codecs on bytes in memory.
 */
public final class Images
{
    private Images() {}

    interface Reading
    {
        int from(ImageReader reader)
                throws IOException;
    }

    /** The JDK's own codec, since any other plugin of the server may have registered one that behaves differently. */
    public static <T extends ImageReaderWriterSpi> T builtIn(Class<T> category, String format)
    {
        return IIORegistry.getDefaultInstance()
                .getServiceProviders(category, provider -> provider.getClass().getModule() == category.getModule() && List.of(category.cast(provider).getFormatNames()).contains(format), false)
                .next();
    }

    static int read(ImageReaderSpi codec, byte[] input, int offset, int length, Reading reading)
            throws IOException
    {
        ImageReader reader = codec.createReaderInstance();
        try (ImageInputStream stream = new MemoryCacheImageInputStream(new ByteArrayInputStream(input, offset, length))) {
            reader.setInput(stream, true, true);
            return reading.from(reader);
        }
        finally {
            reader.dispose();
        }
    }
}
