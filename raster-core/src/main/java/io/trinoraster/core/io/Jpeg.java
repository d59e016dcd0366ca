package io.trinoraster.core.io;

import javax.imageio.ImageWriteParam;
import javax.imageio.spi.ImageReaderSpi;
import javax.imageio.spi.ImageWriterSpi;

import java.awt.image.BufferedImage;
import java.awt.image.DataBufferByte;
import java.awt.image.Raster;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

import static java.lang.Math.clamp;

/**
 * JPEG blocks, through the JDK's libjpeg. The TIFF tags, not the stream, say what the channels mean.
 */
public final class Jpeg
        implements Decompressor
{
    private static final ImageReaderSpi READERS = Images.builtIn(ImageReaderSpi.class, "jpeg");
    private static final ImageWriterSpi WRITERS = Images.builtIn(ImageWriterSpi.class, "jpeg");
    private static final int MARKER_BYTES = 2;

    // The conversion of JFIF 1.02, with 16 bits after the point
    private static final int RED_PER_CR = 91_881;
    private static final int GREEN_PER_CB = -22_554;
    private static final int GREEN_PER_CR = -46_802;
    private static final int BLUE_PER_CB = 116_130;
    private static final int HALF = 1 << 15;

    public enum Colors
    {
        PLAIN,
        YCBCR,
    }

    private final byte[] tables;
    private final Colors colors;

    /**
     * The tables are those that the file's blocks share, as a stream of their own, or empty.
     */
    public Jpeg(byte[] tables, Colors colors)
    {
        this.tables = tables.clone();
        this.colors = colors;
    }

    @Override
    public int decompress(byte[] input, int offset, int length, BlockShape shape, byte[] output)
            throws IOException
    {
        // One stream of both, without the tables' end marker and the block's start marker
        int skipped = tables.length > 2 * MARKER_BYTES ? MARKER_BYTES : 0;
        int kept = skipped == 0 ? 0 : tables.length - MARKER_BYTES;
        byte[] stream = Arrays.copyOf(tables, kept + length - skipped);
        System.arraycopy(input, offset + skipped, stream, kept, length - skipped);

        return Images.read(READERS, stream, 0, stream.length, reader -> {
            // libjpeg paints what it cannot decode grey, and only warns
            List<String> warnings = new ArrayList<>();
            reader.addIIOReadWarningListener((_, warning) -> warnings.add(warning));
            shape.check(reader.getWidth(0), reader.getHeight(0));
            Raster raster = reader.readRaster(0, null);
            for (String warning : warnings) {
                if (warning.startsWith("Corrupt") && !warning.contains("extraneous")) {
                    throw new IOException(warning);
                }
            }
            if (raster.getNumBands() != shape.bands()) {
                throw new IOException("it holds %s bands, not %s".formatted(raster.getNumBands(), shape.bands()));
            }
            byte[] samples = ((DataBufferByte) raster.getDataBuffer()).getData();
            if (colors == Colors.YCBCR) {
                toRgb(samples, output);
            }
            else {
                System.arraycopy(samples, 0, output, 0, samples.length);
            }
            return samples.length;
        });
    }

    private static void toRgb(byte[] samples, byte[] output)
    {
        for (int i = 0; i < samples.length; i += 3) {
            int luma = samples[i] & 0xFF;
            int blue = (samples[i + 1] & 0xFF) - 128;
            int red = (samples[i + 2] & 0xFF) - 128;
            output[i] = (byte) clamp(luma + (RED_PER_CR * red + HALF >> 16), 0, 255);
            output[i + 1] = (byte) clamp(luma + (GREEN_PER_CB * blue + GREEN_PER_CR * red + HALF >> 16), 0, 255);
            output[i + 2] = (byte) clamp(luma + (BLUE_PER_CB * blue + HALF >> 16), 0, 255);
        }
    }

    /**
     * Compresses one band as grey, or three as YCbCr with chroma at half the resolution.
     */
    public static byte[] compress(byte[] samples, int width, int height, int bands, double quality)
    {
        BufferedImage image = new BufferedImage(width, height, bands == 1 ? BufferedImage.TYPE_BYTE_GRAY : BufferedImage.TYPE_3BYTE_BGR);
        image.getRaster().setDataElements(0, 0, width, height, samples);
        return Images.write(WRITERS, image, parameters -> {
            parameters.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
            parameters.setCompressionQuality((float) quality);
        });
    }
}
