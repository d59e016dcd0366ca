package io.trinoraster.core.codec;

import com.google.common.primitives.Bytes;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.ConstantPixels;
import io.trinoraster.core.model.Packing;
import io.trinoraster.core.model.PixelSource;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Optional;

import static io.trinoraster.core.memory.Limits.checkValueSize;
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
        if (band.source() instanceof DeferredPixels deferred) {
            return deferred.fetch();
        }
        int width = raster.grid().width();
        int height = raster.grid().height();
        checkValueSize("A band", (double) width * height * raster.pixelType().bytes());
        PixelSource source = band.source() instanceof ConstantPixels ? band.source() : Limits.readWhole(raster, band);

        Optional<Packing> packing = band.info().packing();
        if (packing.isPresent() && source instanceof Pixels values) {
            Optional<Pixels> samples = ScaledSamples.find(values, packing.orElseThrow());
            if (samples.isPresent()) {
                return view(raster, Bytes.concat(ScaledSamples.header(packing.orElseThrow()), encode(samples.orElseThrow(), packing.orElseThrow().type(), width, height)));
            }
        }
        return view(raster, encode(source, raster.pixelType(), width, height));
    }

    private static EncodedPixels view(Raster raster, byte[] bytes)
    {
        return new EncodedPixels(raster.pixelType(), raster.grid().width(), raster.grid().height(), bytes, 0, bytes.length);
    }

    private static byte[] encode(PixelSource source, PixelType type, int width, int height)
    {
        int blocks = ceilDiv(width, BLOCK_SIDE) * ceilDiv(height, BLOCK_SIDE);
        ByteBuffer index = ByteBuffer.allocate(HEADER_BYTES + blocks * Integer.BYTES).order(LITTLE_ENDIAN);
        index.putChar((char) BLOCK_SIDE).putChar((char) BLOCK_SIDE);
        ByteArrayOutputStream output = new ByteArrayOutputStream(index.capacity() + BLOCK_SIDE * BLOCK_SIDE * type.bytes());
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
        return bytes;
    }
}
