package io.trinoraster.core.io;

import javax.imageio.IIOImage;
import javax.imageio.ImageReader;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.spi.IIORegistry;
import javax.imageio.spi.ImageReaderSpi;
import javax.imageio.spi.ImageReaderWriterSpi;
import javax.imageio.spi.ImageWriterSpi;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Consumer;

/**
 * Runs Image I/O's codecs on bytes in memory.
 */
public final class Images
{
    private Images() {}

    public interface Reading
    {
        int from(ImageReader reader)
                throws IOException;
    }

    /**
     * The JDK's own codec, since any other plugin of the server may have registered one that behaves differently.
     */
    public static <T extends ImageReaderWriterSpi> T builtIn(Class<T> category, String format)
    {
        return IIORegistry.getDefaultInstance()
                .getServiceProviders(category, provider -> provider.getClass().getModule() == category.getModule() && List.of(category.cast(provider).getFormatNames()).contains(format), false)
                .next();
    }

    public static int read(ImageReaderSpi codec, byte[] input, int offset, int length, Reading reading)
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

    public static byte[] write(ImageWriterSpi codec, BufferedImage image, Consumer<ImageWriteParam> settings)
    {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        try (ImageOutputStream stream = new MemoryCacheImageOutputStream(output)) {
            ImageWriter writer = codec.createWriterInstance();
            try {
                ImageWriteParam parameters = writer.getDefaultWriteParam();
                settings.accept(parameters);
                writer.setOutput(stream);
                writer.write(null, new IIOImage(image, null, null), parameters);
            }
            finally {
                writer.dispose();
            }
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return output.toByteArray();
    }
}
