package io.trinoraster.core.io;

import java.io.IOException;

/**
 * The pixels that a compressed block should hold: at least the rows inside the image, and at most a whole block's.
 */
public record BlockShape(int width, int minimumRows, int maximumRows, int bands, int bits)
{
    /**
     * Call with the size that a block declares of itself, before decoding it.
     */
    public void check(int declaredWidth, int declaredRows)
            throws IOException
    {
        if (declaredWidth != width || declaredRows < minimumRows || declaredRows > maximumRows) {
            throw new IOException("it holds %s x %s pixels, not %s x %s".formatted(declaredWidth, declaredRows, width, minimumRows));
        }
    }
}
