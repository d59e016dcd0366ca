package io.trinoraster.core.codec;

import io.trinoraster.core.Band;
import io.trinoraster.core.Cancellation;
import io.trinoraster.core.ConstantPixels;
import io.trinoraster.core.PixelSource;
import io.trinoraster.core.Raster;
import io.trinoraster.core.Window;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;

import static io.trinoraster.core.Limits.checkValueSize;
import static java.lang.Math.ceilDiv;
import static java.lang.Math.min;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

/**
 * Writes a band as tables store it (docs/pixel-encoding.md): a block size, an index, and the blocks.
 */
public final class BandCodec
{
    /**
     * Small enough that a point or a parcel decodes little, large enough to compress well.
     */
    public static final int BLOCK_SIDE = 64;

    static final int HEADER_BYTES = 2 * Character.BYTES;
    static final int MAX_BLOCK_SIDE = 1024;

    private BandCodec() {}

    /**
     * Encodes one of the raster's bands, unless it is encoded already.
     */
    public static EncodedPixels encode(Raster raster, Band band)
    {
        if (band.source() instanceof EncodedPixels encoded) {
            return encoded;
        }
        int width = raster.grid().width();
        int height = raster.grid().height();
        checkValueSize("A band", (double) width * height * raster.pixelType().bytes());
        PixelSource source = band.source() instanceof ConstantPixels ? band.source() : raster.readWhole(band);

        int blocks = ceilDiv(width, BLOCK_SIDE) * ceilDiv(height, BLOCK_SIDE);
        ByteBuffer index = ByteBuffer.allocate(HEADER_BYTES + blocks * Integer.BYTES).order(LITTLE_ENDIAN);
        index.putChar((char) BLOCK_SIDE).putChar((char) BLOCK_SIDE);
        ByteArrayOutputStream output = new ByteArrayOutputStream(index.capacity() + BLOCK_SIDE * BLOCK_SIDE * raster.pixelType().bytes());
        output.writeBytes(index.array());
        for (int y = 0; y < height; y += BLOCK_SIDE) {
            Cancellation.poll();
            for (int x = 0; x < width; x += BLOCK_SIDE) {
                BlockEncoder.encode(source.read(new Window(x, y, min(BLOCK_SIDE, width - x), min(BLOCK_SIDE, height - y))), output);
                index.putInt(output.size());
            }
        }
        byte[] bytes = output.toByteArray();
        System.arraycopy(index.array(), 0, bytes, 0, index.capacity());
        return new EncodedPixels(raster.pixelType(), width, height, bytes, 0, bytes.length);
    }
}
