package io.trinoraster.core.codec;

import io.airlift.compress.v3.zstd.ZstdCompressor;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Samples;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;

import static io.trinoraster.core.codec.BlockMethod.BYTE_PLANES;
import static io.trinoraster.core.codec.BlockMethod.CONSTANT;
import static io.trinoraster.core.codec.BlockMethod.MASK_FLAG;
import static io.trinoraster.core.codec.BlockMethod.PACKED_DIFFERENCES;
import static io.trinoraster.core.codec.BlockMethod.PLAIN;
import static io.trinoraster.core.codec.BlockMethod.ZSTANDARD;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

/**
 * Picks the method that suits a block: classes such as land cover repeat, and measurements vary smoothly.
 */
final class BlockEncoder
{
    // A prime, so that the probe visits every column
    private static final int PROBE_STEP = 61;

    private record Payload(BlockMethod method, byte[] bytes) {}

    private BlockEncoder() {}

    static void encode(Pixels block, ByteArrayOutputStream output)
    {
        Payload payload = encodeSamples(block);
        if (hasMaskedPixel(block)) {
            byte[] mask = compress(MaskBits.pack(block.mask()));
            output.write(payload.method().ordinal() | MASK_FLAG);
            output.writeBytes(ByteBuffer.allocate(Integer.BYTES).order(LITTLE_ENDIAN).putInt(mask.length).array());
            output.writeBytes(mask);
        }
        else {
            output.write(payload.method().ordinal());
        }
        output.writeBytes(payload.bytes());
    }

    private static Payload encodeSamples(Pixels block)
    {
        int sampleBytes = block.type().bytes();
        Payload payload = repeatsMostly(block) ? encodeRepeating(block) : encodeVarying(block);
        if (payload.bytes().length > block.size() * sampleBytes) {
            return new Payload(PLAIN, plain(block));
        }
        return payload;
    }

    private static Payload encodeRepeating(Pixels block)
    {
        int sampleBytes = block.type().bytes();
        byte[] plain = plain(block);
        if (Arrays.equals(plain, 0, plain.length - sampleBytes, plain, sampleBytes, plain.length)) {
            return new Payload(CONSTANT, Arrays.copyOf(plain, sampleBytes));
        }
        Payload compressed = new Payload(ZSTANDARD, compress(plain));
        Payload filtered = encodeVarying(block);
        return compressed.bytes().length < filtered.bytes().length ? compressed : filtered;
    }

    private static Payload encodeVarying(Pixels block)
    {
        return switch (block.samples()) {
            case short[] shorts -> new Payload(PACKED_DIFFERENCES, PackedDifferences.encode(shorts, block.width()));
            case byte[] _ -> new Payload(PACKED_DIFFERENCES, PackedDifferences.encode((short[]) block.widen(PixelType.INT16).samples(), block.width()));
            default -> new Payload(BYTE_PLANES, compress(BytePlanes.split(plain(block), block.type().bytes())));
        };
    }

    private static boolean repeatsMostly(Pixels block)
    {
        int balance = 0;
        for (int i = 1; i < block.size(); i += PROBE_STEP) {
            balance += Double.compare(block.sample(i), block.sample(i - 1)) == 0 ? 1 : -2;
        }
        return balance >= 0;
    }

    private static boolean hasMaskedPixel(Pixels block)
    {
        if (block.mask() != null) {
            for (boolean valid : block.mask()) {
                if (!valid) {
                    return true;
                }
            }
        }
        return false;
    }

    private static byte[] plain(Pixels block)
    {
        ByteBuffer bytes = ByteBuffer.allocate(block.size() * block.type().bytes()).order(LITTLE_ENDIAN);
        Samples.toBytes(block.samples(), 0, block.size(), bytes, 0);
        return bytes.array();
    }

    private static byte[] compress(byte[] bytes)
    {
        ZstdCompressor compressor = ZstdCompressor.create();
        byte[] frame = new byte[compressor.maxCompressedLength(bytes.length)];
        return Arrays.copyOf(frame, compressor.compress(bytes, 0, bytes.length, frame, 0, frame.length));
    }
}
