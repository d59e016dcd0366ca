package io.trinoraster.core.codec;

import io.airlift.compress.v3.MalformedInputException;
import io.airlift.compress.v3.zstd.ZstdDecompressor;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Samples;
import io.trinoraster.core.model.Window;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.function.Supplier;

import static io.trinoraster.core.codec.BlockMethod.MASK_FLAG;
import static io.trinoraster.core.codec.PackedDifferences.STRIP_WIDTH;
import static io.trinoraster.core.model.RasterException.corrupt;
import static java.lang.Math.ceilDiv;
import static java.lang.Math.min;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

final class BlockDecoder
{
    private static final BlockMethod[] METHODS = BlockMethod.values();

    private BlockDecoder() {}

    /**
     * Pixels that cover a window of a block, from the block's top row and the given column on.
     */
    record Decoded(Pixels pixels, int left) {}

    static Decoded decode(ByteBuffer block, PixelType type, int width, int height, Window wanted)
    {
        return checked(() -> {
            int header = block.get() & 0xFF;
            boolean[] mask = (header & MASK_FLAG) == 0 ? null : readMask(block, width * height);
            BlockMethod method = method(header & ~MASK_FLAG, type);
            Window part = new Window(0, 0, width, height);
            if (method == BlockMethod.PACKED_DIFFERENCES && mask == null) {
                int left = wanted.x() - wanted.x() % STRIP_WIDTH;
                part = new Window(left, 0, min(width, ceilDiv(wanted.endX(), STRIP_WIDTH) * STRIP_WIDTH) - left, wanted.endY());
            }
            return new Decoded(Pixels.wrap(type, part.width(), part.height(), readSamples(block, method, type, height, part), mask), part.x());
        });
    }

    /**
     * Writes a window of the block into new pixels, with its corner at the given column and row.
     */
    static void decodeInto(ByteBuffer block, int width, int height, Window wanted, Pixels result, int column, int row)
    {
        boolean wholeStrips = wanted.y() == 0 && wanted.x() % STRIP_WIDTH == 0 && wanted.width() % STRIP_WIDTH == 0;
        if (wholeStrips && block.get(0) == BlockMethod.PACKED_DIFFERENCES.ordinal() && result.samples() instanceof short[] samples) {
            checked(() -> {
                PackedDifferences.decode(block.position(1), height, wanted.x(), wanted.width(), wanted.height(), samples, row * result.width() + column, result.width());
                return result;
            });
            return;
        }
        Decoded decoded = decode(block, result.type(), width, height, wanted);
        result.paste(decoded.pixels(), wanted.shift(-decoded.left(), 0), column, row);
    }

    private static <T> T checked(Supplier<T> decoding)
    {
        try {
            return decoding.get();
        }
        catch (MalformedInputException | BufferUnderflowException | IndexOutOfBoundsException | IllegalArgumentException e) {
            throw corrupt("a block does not decode (%s)", e);
        }
    }

    private static BlockMethod method(int number, PixelType type)
    {
        boolean narrow = type.bytes() <= Short.BYTES;
        if (number >= METHODS.length || METHODS[number] == (narrow ? BlockMethod.BYTE_PLANES : BlockMethod.PACKED_DIFFERENCES)) {
            throw corrupt("a block of %s has the unknown method %s", type.plainName(), number);
        }
        return METHODS[number];
    }

    private static boolean[] readMask(ByteBuffer block, int count)
    {
        int length = block.getInt();
        byte[] bits = decompress(block.slice(block.position(), length), MaskBits.length(count)).array();
        block.position(block.position() + length);
        boolean[] mask = new boolean[count];
        MaskBits.unpack(bits, 0, 0, mask, 0, count);
        return mask;
    }

    private static Object readSamples(ByteBuffer block, BlockMethod method, PixelType type, int height, Window part)
    {
        int count = (int) part.size();
        int length = count * type.bytes();
        return switch (method) {
            case CONSTANT -> repeat(block, type, count);
            case PLAIN -> fromBytes(block, type, count);
            case ZSTANDARD -> fromBytes(decompress(block, length), type, count);
            case BYTE_PLANES -> fromBytes(ByteBuffer.wrap(BytePlanes.join(decompress(block, length).array(), type.bytes())), type, count);
            case PACKED_DIFFERENCES -> {
                short[] samples = PackedDifferences.decode(block, height, part.x(), part.width(), part.height());
                yield type.bytes() == Short.BYTES ? samples : lowBytes(samples);
            }
        };
    }

    private static Object repeat(ByteBuffer block, PixelType type, int count)
    {
        Object samples = Samples.allocate(type, count);
        Samples.fromBytes(block, block.position(), samples, 0, 1);
        for (int filled = 1; filled < count; filled *= 2) {
            System.arraycopy(samples, 0, samples, filled, min(filled, count - filled));
        }
        return samples;
    }

    private static Object fromBytes(ByteBuffer bytes, PixelType type, int count)
    {
        Object samples = Samples.allocate(type, count);
        Samples.fromBytes(bytes.order(LITTLE_ENDIAN), bytes.position(), samples, 0, count);
        return samples;
    }

    private static byte[] lowBytes(short[] samples)
    {
        byte[] bytes = new byte[samples.length];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) samples[i];
        }
        return bytes;
    }

    private static ByteBuffer decompress(ByteBuffer frame, int length)
    {
        byte[] bytes = new byte[length];
        int actual = ZstdDecompressor.create().decompress(frame.array(), frame.arrayOffset() + frame.position(), frame.remaining(), bytes, 0, length);
        if (actual != length) {
            throw corrupt("a block holds %s bytes in place of %s", actual, length);
        }
        return ByteBuffer.wrap(bytes);
    }
}
