package io.trinoraster.core.codec;

import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Packing;
import io.trinoraster.core.model.PixelSource;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Window;

import java.nio.ByteBuffer;
import java.util.Arrays;

import static io.trinoraster.core.codec.BandCodec.HEADER_BYTES;
import static io.trinoraster.core.codec.BandCodec.MAX_BLOCK_SIDE;
import static io.trinoraster.core.model.RasterException.corrupt;
import static java.lang.Math.ceilDiv;
import static java.lang.Math.min;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

/**
 * A band as tables store it (docs/pixel-encoding.md). A read decodes only the blocks under its window.
 */
public final class EncodedPixels
        implements PixelSource
{
    private final PixelType type;
    private final int width;
    private final int height;
    private final byte[] data;
    private final int offset;
    private final int length;

    /**
     * A view of the bytes, which are neither copied nor checked before a read.
     */
    public EncodedPixels(PixelType type, int width, int height, byte[] data, int offset, int length)
    {
        this.type = type;
        this.width = width;
        this.height = height;
        this.data = data;
        this.offset = offset;
        this.length = length;
    }

    public int length()
    {
        return length;
    }

    /**
     * The same band, without the bytes around it.
     */
    public EncodedPixels compact()
    {
        return length == data.length ? this : new EncodedPixels(type, width, height, Arrays.copyOfRange(data, offset, offset + length), 0, length);
    }

    public ByteBuffer bytes()
    {
        return ByteBuffer.wrap(data, offset, length);
    }

    /**
     * Whether the bytes hold samples with a scale and an offset, which format version 1 lacks.
     */
    public boolean isScaled()
    {
        return type == PixelType.FLOAT64 && length > ScaledSamples.HEADER_BYTES && data[offset] == 0 && data[offset + 1] == 0;
    }

    @Override
    public Pixels read(Window window)
    {
        if (isScaled()) {
            Packing packing = ScaledSamples.readHeader(bytes().slice().order(LITTLE_ENDIAN));
            EncodedPixels samples = new EncodedPixels(packing.type(), width, height, data, offset + ScaledSamples.HEADER_BYTES, length - ScaledSamples.HEADER_BYTES);
            return packing.unpack(samples.read(window));
        }
        if (length < HEADER_BYTES) {
            throw corrupt("a band has only %s bytes", length);
        }
        ByteBuffer band = bytes().slice().order(LITTLE_ENDIAN);
        int blockWidth = band.getChar(0);
        int blockHeight = band.getChar(Character.BYTES);
        if (blockWidth < 1 || blockHeight < 1 || blockWidth > MAX_BLOCK_SIDE || blockHeight > MAX_BLOCK_SIDE) {
            throw corrupt("a band has blocks of %s x %s pixels", blockWidth, blockHeight);
        }
        int across = ceilDiv(width, blockWidth);
        long indexEnd = HEADER_BYTES + (long) across * ceilDiv(height, blockHeight) * Integer.BYTES;
        if (indexEnd > length) {
            throw corrupt("a band of %s x %s pixels has only %s bytes", width, height, length);
        }

        Pixels result = null;
        for (int blockY = window.y() / blockHeight; blockY <= (window.endY() - 1) / blockHeight; blockY++) {
            Cancellation.poll();
            for (int blockX = window.x() / blockWidth; blockX <= (window.endX() - 1) / blockWidth; blockX++) {
                int x = blockX * blockWidth;
                int y = blockY * blockHeight;
                Window place = new Window(x, y, min(blockWidth, width - x), min(blockHeight, height - y));
                Window part = place.intersect(window).orElseThrow();
                ByteBuffer block = blockBytes(band, (int) indexEnd, blockY * across + blockX);
                if (place.equals(window)) {
                    return BlockDecoder.decode(block, type, place.width(), place.height(), part.shift(-x, -y)).pixels();
                }
                if (result == null) {
                    result = Pixels.allocate(type, window.width(), window.height());
                }
                BlockDecoder.decodeInto(block, place.width(), place.height(), part.shift(-x, -y), result, part.x() - window.x(), part.y() - window.y());
            }
        }
        return result;
    }

    private ByteBuffer blockBytes(ByteBuffer band, int indexEnd, int block)
    {
        int entry = HEADER_BYTES + block * Integer.BYTES;
        int start = block == 0 ? indexEnd : band.getInt(entry - Integer.BYTES);
        int end = band.getInt(entry);
        if (start < indexEnd || end <= start || end > length) {
            throw corrupt("block %s lies at bytes %s to %s of %s", block, start, end, length);
        }
        return band.slice(start, end - start).order(LITTLE_ENDIAN);
    }
}
