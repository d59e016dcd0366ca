package io.trinoraster.core.geotiff.compression;

import io.trinoraster.core.io.BlockShape;
import io.trinoraster.core.io.Decompressor;

import java.io.IOException;
import java.nio.ByteBuffer;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

/**
 * A TIFF block in Esri's LERC: one blob for all bands, or one blob for each.
 */
public final class Lerc
{
    private static final int BLOB_OVERHEAD = 256;

    private Lerc() {}

    /**
     * LERC that a general-purpose scheme has compressed once more.
     */
    public static Decompressor inside(Decompressor.OfBytes outer)
    {
        return (input, offset, length, shape, output) -> {
            byte[] blobs = new byte[output.length + output.length / 3 + BLOB_OVERHEAD * shape.bands()];
            return decompress(blobs, 0, outer.decompress(input, offset, length, blobs), shape, output);
        };
    }

    public static int decompress(byte[] input, int offset, int length, BlockShape shape, byte[] output)
            throws IOException
    {
        ByteBuffer blobs = ByteBuffer.wrap(input, offset, length);
        ByteBuffer samples = ByteBuffer.wrap(output).order(LITTLE_ENDIAN);
        LercBlob blob = new LercBlob(blobs, shape, samples, 0);
        blob.decode(new byte[0]);
        int band = blob.depth();
        // Of bytes with an alpha band that is either clear or opaque, libtiff stores that band as the mask
        if (band == shape.bands() - 1 && shape.bits() == Byte.SIZE && blobs.remaining() < LercBlob.HEADER_BYTES) {
            for (int pixel = 0; pixel < blob.pixels(); pixel++) {
                output[pixel * shape.bands() + band] = (byte) (blob.isValid(pixel) ? 0xFF : 0);
            }
            band++;
        }
        while (band < shape.bands()) {
            byte[] previousMask = blob.mask();
            blob = new LercBlob(blobs, shape, samples, band);
            blob.decode(previousMask);
            band += blob.depth();
        }
        return blob.pixels() * shape.bands() * (shape.bits() / Byte.SIZE);
    }
}
