package io.trinoraster.core.geotiff.compression;

import io.trinoraster.core.io.BlockShape;
import io.trinoraster.core.io.Decompressor;
import io.trinoraster.core.io.Images;

import javax.imageio.spi.ImageReaderSpi;

import java.awt.image.DataBufferByte;
import java.io.IOException;
import java.nio.ByteBuffer;

import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.PHOTOMETRIC_INTERPRETATION_BLACK_IS_ZERO;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.TAG_COMPRESSION;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.TAG_IMAGE_LENGTH;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.TAG_IMAGE_WIDTH;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.TAG_PHOTOMETRIC_INTERPRETATION;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.TAG_STRIP_BYTE_COUNTS;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.TAG_STRIP_OFFSETS;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.TAG_T4_OPTIONS;
import static javax.imageio.plugins.tiff.TIFFTag.TIFF_LONG;
import static javax.imageio.plugins.tiff.TIFFTag.TIFF_SHORT;

/**
 * The three CCITT schemes. The JDK decodes them only inside a TIFF file, so each block is made one.
 */
public record Fax(int compression, int options)
        implements Decompressor
{
    private static final ImageReaderSpi READERS = Images.builtIn(ImageReaderSpi.class, "tiff");
    private static final int BIG_ENDIAN_SIGNATURE = 0x4D4D_002A;
    private static final int HEADER_BYTES = 8;
    private static final short ENTRIES = 7;
    private static final int DATA_POSITION = 128;
    // The decoder looks a few bytes ahead
    private static final int PADDING = 4;

    @Override
    public int decompress(byte[] input, int offset, int length, BlockShape shape, byte[] output)
            throws IOException
    {
        ByteBuffer file = ByteBuffer.allocate(DATA_POSITION + length + PADDING).putInt(BIG_ENDIAN_SIGNATURE).putInt(HEADER_BYTES).putShort(ENTRIES);
        putLong(file, TAG_IMAGE_WIDTH, shape.width() * shape.bands());
        putLong(file, TAG_IMAGE_LENGTH, shape.minimumRows());
        putShort(file, TAG_COMPRESSION, compression);
        putShort(file, TAG_PHOTOMETRIC_INTERPRETATION, PHOTOMETRIC_INTERPRETATION_BLACK_IS_ZERO);
        putLong(file, TAG_STRIP_OFFSETS, DATA_POSITION);
        putLong(file, TAG_STRIP_BYTE_COUNTS, length + PADDING);
        putLong(file, TAG_T4_OPTIONS, options);
        file.put(DATA_POSITION, input, offset, length);

        return Images.read(READERS, file.array(), 0, file.capacity(), reader -> {
            // The decoder skips rows that it cannot decode, and only warns
            reader.addIIOReadWarningListener((_, warning) -> {
                throw new IllegalArgumentException(warning);
            });
            byte[] rows = ((DataBufferByte) reader.read(0).getRaster().getDataBuffer()).getData();
            System.arraycopy(rows, 0, output, 0, rows.length);
            return rows.length;
        });
    }

    private static void putLong(ByteBuffer file, int tag, int value)
    {
        file.putShort((short) tag).putShort((short) TIFF_LONG).putInt(1).putInt(value);
    }

    private static void putShort(ByteBuffer file, int tag, int value)
    {
        file.putShort((short) tag).putShort((short) TIFF_SHORT).putInt(1).putInt(value << Short.SIZE);
    }
}
