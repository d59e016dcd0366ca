package io.trinoraster.core.io;

import com.google.common.primitives.Ints;
import io.airlift.compress.v3.deflate.DeflateCompressor;
import io.airlift.compress.v3.deflate.DeflateDecompressor;
import io.airlift.compress.v3.zstd.ZstdCompressor;
import io.airlift.compress.v3.zstd.ZstdDecompressor;
import org.tukaani.xz.BasicArrayCache;
import org.tukaani.xz.SingleXZInputStream;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.Adler32;

/**
 * The general-purpose schemes, which come from libraries.
 */
public final class StreamCodecs
{
    public static final int FASTEST_DEFLATE_LEVEL = 1;
    public static final int SMALLEST_DEFLATE_LEVEL = 9;

    private static final short ZLIB_HEADER = 0x789C;
    // The dictionary of the strongest preset, and its tables
    private static final int XZ_MEMORY_KILOBYTES = 66 * 1024;
    // The JIT's Adler-32 is four times as fast as zlib's, but only code that is called often gets it
    private static final int CHECKSUM_PIECE_BYTES = 4096;
    // They hold native state that only garbage collection frees
    private static final ThreadLocal<DeflateDecompressor> INFLATERS = ThreadLocal.withInitial(DeflateDecompressor::create);
    private static final ThreadLocal<DeflateCompressor[]> DEFLATERS = ThreadLocal.withInitial(() -> new DeflateCompressor[SMALLEST_DEFLATE_LEVEL + 1]);

    private StreamCodecs() {}

    /**
     * The library does raw Deflate, much faster than the JDK, which leaves zlib's header and checksum to us.
     */
    public static int inflate(byte[] input, int offset, int length, byte[] output)
            throws IOException
    {
        int produced = INFLATERS.get().decompress(input, offset + Short.BYTES, length - Short.BYTES, output, 0, output.length);
        int checksum = adler32(output, produced);
        // Writers may leave bytes after the stream
        for (int i = offset + length - Integer.BYTES; i > offset; i--) {
            if (Ints.fromBytes(input[i], input[i + 1], input[i + 2], input[i + 3]) == checksum) {
                return produced;
            }
        }
        throw new IOException("its checksum is wrong");
    }

    public static byte[] deflate(int level, byte[] input)
    {
        DeflateCompressor compressor = deflater(level);
        int capacity = compressor.maxCompressedLength(input.length);
        ByteBuffer output = ByteBuffer.allocate(Short.BYTES + capacity + Integer.BYTES).putShort(ZLIB_HEADER);
        int end = Short.BYTES + compressor.compress(input, 0, input.length, output.array(), Short.BYTES, capacity);
        output.putInt(end, adler32(input, input.length));
        return Arrays.copyOf(output.array(), end + Integer.BYTES);
    }

    private static DeflateCompressor deflater(int level)
    {
        DeflateCompressor[] deflaters = DEFLATERS.get();
        if (deflaters[level] == null) {
            deflaters[level] = DeflateCompressor.create(level);
        }
        return deflaters[level];
    }

    private static int adler32(byte[] bytes, int length)
    {
        Adler32 checksum = new Adler32();
        for (int start = 0; start < length; start += CHECKSUM_PIECE_BYTES) {
            checksum.update(bytes, start, Math.min(CHECKSUM_PIECE_BYTES, length - start));
        }
        return (int) checksum.getValue();
    }

    public static int decompressZstandard(byte[] input, int offset, int length, byte[] output)
    {
        return ZstdDecompressor.create().decompress(input, offset, length, output, 0, output.length);
    }

    public static byte[] compressZstandard(byte[] input)
    {
        ZstdCompressor compressor = ZstdCompressor.create();
        byte[] output = new byte[compressor.maxCompressedLength(input.length)];
        return Arrays.copyOf(output, compressor.compress(input, 0, input.length, output, 0, output.length));
    }

    public static int decompressXz(byte[] input, int offset, int length, byte[] output)
            throws IOException
    {
        // Without the cache every block allocates a dictionary of megabytes
        try (InputStream stream = new SingleXZInputStream(new ByteArrayInputStream(input, offset, length), XZ_MEMORY_KILOBYTES, BasicArrayCache.getInstance())) {
            return stream.readNBytes(output, 0, output.length);
        }
    }
}
