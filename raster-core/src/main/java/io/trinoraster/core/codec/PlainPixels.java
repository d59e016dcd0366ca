package io.trinoraster.core.codec;

import io.trinoraster.core.model.PixelSource;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Samples;
import io.trinoraster.core.model.Window;

import java.nio.ByteBuffer;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

/**
 * A band as uncompressed bytes, for its way between functions: little-endian samples, then the mask's bits if it has one.
 */
public final class PlainPixels
        implements PixelSource
{
    private final PixelType type;
    private final int width;
    private final int height;
    private final byte[] data;
    private final int offset;
    private final int length;

    public PlainPixels(PixelType type, int width, int height, byte[] data, int offset, int length)
    {
        this.type = type;
        this.width = width;
        this.height = height;
        this.data = data;
        this.offset = offset;
        this.length = length;
    }

    public static int length(Pixels pixels)
    {
        return pixels.size() * pixels.type().bytes() + (pixels.mask() == null ? 0 : MaskBits.length(pixels.size()));
    }

    /**
     * Writes at the buffer's position, and moves it.
     */
    public static void write(Pixels pixels, ByteBuffer target)
    {
        Samples.toBytes(pixels.samples(), 0, pixels.size(), target.order(LITTLE_ENDIAN), target.position());
        target.position(target.position() + pixels.size() * pixels.type().bytes());
        if (pixels.mask() != null) {
            target.put(MaskBits.pack(pixels.mask()));
        }
    }

    public int length()
    {
        return length;
    }

    public ByteBuffer bytes()
    {
        return ByteBuffer.wrap(data, offset, length);
    }

    @Override
    public Pixels read(Window window)
    {
        Pixels pixels = Pixels.allocate(type, window.width(), window.height());
        ByteBuffer bytes = bytes().order(LITTLE_ENDIAN);
        int sampleBytes = width * height * type.bytes();
        // Whole rows follow each other, so they are one run
        int run = window.width() == width ? pixels.size() : window.width();
        for (int target = 0, source = window.y() * width + window.x(); target < pixels.size(); target += run, source += width) {
            Samples.fromBytes(bytes, offset + source * type.bytes(), pixels.samples(), target, run);
            if (length > sampleBytes) {
                MaskBits.unpack(data, offset + sampleBytes, source, pixels.writableMask(), target, run);
            }
        }
        return pixels;
    }
}
