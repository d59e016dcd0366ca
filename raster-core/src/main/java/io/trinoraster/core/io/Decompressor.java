package io.trinoraster.core.io;

import java.io.IOException;

public interface Decompressor
{
    /**
     * Turns a block into rows of interleaved samples, and returns how many bytes of the output it filled.
     * Damaged input may give any exception; a variant that is not supported gives an {@link UnsupportedOperationException} that names it.
     */
    int decompress(byte[] input, int offset, int length, BlockShape shape, byte[] output)
            throws IOException;

    /**
     * A scheme that sees only bytes.
     */
    interface OfBytes
            extends Decompressor
    {
        int decompress(byte[] input, int offset, int length, byte[] output)
                throws IOException;

        @Override
        default int decompress(byte[] input, int offset, int length, BlockShape shape, byte[] output)
                throws IOException
        {
            return decompress(input, offset, length, output);
        }
    }
}
