package io.trinoraster.core.cubes.codecs;

import io.airlift.compress.v3.lz4.Lz4Decompressor;
import io.airlift.compress.v3.snappy.SnappyDecompressor;
import io.airlift.compress.v3.zstd.ZstdDecompressor;
import io.trinoraster.core.io.StreamCodecs;
import io.trinoraster.core.model.Cancellation;

import java.io.IOException;
import java.nio.ByteBuffer;

import static com.google.common.base.Preconditions.checkArgument;
import static java.lang.Math.min;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

/**
 * The container of Blosc 1: blocks that are shuffled, cut into a stream for each byte of a value, and compressed.
 */
final class Blosc
{
    private static final int HEADER_BYTES = 16;
    private static final int LAST_VERSION = 2;
    private static final int BYTE_SHUFFLE = 0x01;
    private static final int UNCOMPRESSED = 0x02;
    private static final int BIT_SHUFFLE = 0x04;
    private static final int ONE_STREAM = 0x10;
    private static final int MAX_STREAMS = 16;
    private static final int MIN_STREAM_BYTES = 128;

    private static final int BLOSC_LZ = 0;
    private static final int LZ4 = 1;
    private static final int SNAPPY = 2;
    private static final int ZLIB = 3;
    private static final int ZSTANDARD = 4;

    private Blosc() {}

    static int decompress(byte[] input, byte[] output)
            throws IOException
    {
        ByteBuffer data = ByteBuffer.wrap(input).order(LITTLE_ENDIAN);
        checkArgument(data.get(0) <= LAST_VERSION, "version %s of Blosc's format is not supported", data.get(0));
        int flags = data.get(2) & 0xFF;
        int valueBytes = data.get(3) & 0xFF;
        int length = data.getInt(4);
        int blockBytes = min(data.getInt(8), length);
        checkArgument(length <= output.length && blockBytes > 0, "a Blosc chunk declares %s bytes in blocks of %s", length, blockBytes);
        if ((flags & UNCOMPRESSED) != 0) {
            System.arraycopy(input, HEADER_BYTES, output, 0, length);
            return length;
        }
        Shuffle shuffle = new Shuffle(valueBytes);
        boolean splits = (flags & ONE_STREAM) == 0 && valueBytes <= MAX_STREAMS && blockBytes / valueBytes >= MIN_STREAM_BYTES;
        byte[] block = new byte[blockBytes];
        for (int start = 0; start < length; start += blockBytes) {
            Cancellation.poll();
            int size = min(blockBytes, length - start);
            data.position(data.getInt(HEADER_BYTES + start / blockBytes * Integer.BYTES));
            readStreams(flags >> 5, data, splits && size == blockBytes ? valueBytes : 1, block, size);
            if ((flags & BYTE_SHUFFLE) != 0) {
                shuffle.restoreBytes(block, size, output, start);
            }
            else if ((flags & BIT_SHUFFLE) != 0) {
                shuffle.restoreBits(block, size, output, start);
            }
            else {
                System.arraycopy(block, 0, output, start, size);
            }
        }
        return length;
    }

    private static void readStreams(int scheme, ByteBuffer data, int streams, byte[] block, int size)
            throws IOException
    {
        checkArgument(size % streams == 0, "a Blosc block holds part of a value");
        int streamBytes = size / streams;
        for (int offset = 0; offset < size; offset += streamBytes) {
            int stored = data.getInt();
            checkArgument(stored > 0 && stored <= data.remaining() && stored <= streamBytes + streamBytes / 4 + 1024, "a Blosc stream has %s bytes", stored);
            if (stored == streamBytes) {
                data.get(data.position(), block, offset, stored);
            }
            else {
                checkArgument(decompress(scheme, data.array(), data.position(), stored, block, offset, streamBytes) == streamBytes, "a Blosc stream is cut short");
            }
            data.position(data.position() + stored);
        }
    }

    private static int decompress(int scheme, byte[] input, int position, int length, byte[] output, int offset, int capacity)
            throws IOException
    {
        return switch (scheme) {
            case BLOSC_LZ -> expand(ByteBuffer.wrap(input, position, length), ByteBuffer.wrap(output, offset, capacity).slice());
            case LZ4 -> Lz4Decompressor.create().decompress(input, position, length, output, offset, capacity);
            case SNAPPY -> SnappyDecompressor.create().decompress(input, position, length, output, offset, capacity);
            case ZSTANDARD -> ZstdDecompressor.create().decompress(input, position, length, output, offset, capacity);
            case ZLIB -> {
                byte[] stream = new byte[capacity];
                int produced = StreamCodecs.inflate(input, position, length, stream);
                System.arraycopy(stream, 0, output, offset, produced);
                yield produced;
            }
            default -> throw new IllegalArgumentException("Blosc's compressor %s is unknown".formatted(scheme));
        };
    }

    /**
     * Blosc's own scheme, a variant of FastLZ: runs of literal bytes, and repeats of what came before.
     */
    private static int expand(ByteBuffer input, ByteBuffer output)
    {
        // The upper bits of the first byte hold the scheme's level
        for (int control = input.get() & 0x1F; ; control = input.get() & 0xFF) {
            if (control < 0x20) {
                for (int i = 0; i <= control; i++) {
                    output.put(input.get());
                }
            }
            else {
                long length = (control >> 5) + 2;
                for (int more = control >> 5 == 7 ? 0xFF : 0; more == 0xFF; length += more) {
                    more = input.get() & 0xFF;
                }
                int distance = (control & 0x1F) << 8 | (input.get() & 0xFF);
                if (distance == 0x1FFF) {
                    distance += input.getChar();
                }
                for (long i = 0; i < length; i++) {
                    output.put(output.get(output.position() - distance - 1));
                }
            }
            if (!input.hasRemaining()) {
                return output.position();
            }
        }
    }
}
