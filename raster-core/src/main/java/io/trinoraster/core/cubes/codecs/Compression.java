package io.trinoraster.core.cubes.codecs;

import io.airlift.compress.v3.lz4.Lz4Decompressor;
import io.trinoraster.core.io.StreamCodecs;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;

import static com.google.common.base.Preconditions.checkArgument;
import static java.lang.Math.max;

public enum Compression
        implements Codec
{
    ZLIB,
    GZIP,
    ZSTANDARD,
    BLOSC,
    /**
     * One block after its size, as numcodecs writes it.
     */
    LZ4;

    @Override
    public byte[] decode(byte[] input, int capacity)
    {
        byte[] output = new byte[capacity];
        try {
            int length = switch (this) {
                case ZLIB -> StreamCodecs.inflate(input, 0, input.length, output);
                case GZIP -> gunzip(input, output);
                case ZSTANDARD -> StreamCodecs.decompressZstandard(input, 0, input.length, output);
                case BLOSC -> Blosc.decompress(input, output);
                case LZ4 -> Lz4Decompressor.create().decompress(input, Integer.BYTES, input.length - Integer.BYTES, output, 0, capacity);
            };
            return length == capacity ? output : Arrays.copyOf(output, length);
        }
        catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    private static int gunzip(byte[] input, byte[] output)
            throws IOException
    {
        try (InputStream stream = new GZIPInputStream(new ByteArrayInputStream(input), max(1, input.length))) {
            int length = stream.readNBytes(output, 0, output.length);
            // Reaching the end is also what verifies the checksum
            checkArgument(stream.read() < 0, "a chunk is longer than its shape allows");
            return length;
        }
    }
}
