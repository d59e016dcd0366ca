package io.trinoraster.core.codec;

import io.trinoraster.core.model.PixelSource;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Window;

/**
 * A band of a table's row, whose bytes are fetched when it is first read.
 *
 * @param band its number in the stored row, from 1
 * @param bandCount how many bands the stored row has
 */
public record DeferredPixels(StoredRow row, int band, int bandCount, PixelType type, int width, int height)
        implements PixelSource
{
    private static final int HEADER_ALLOWANCE = 64;

    public EncodedPixels fetch()
    {
        byte[] bytes = row.band(band);
        return new EncodedPixels(type, width, height, bytes, 0, bytes.length);
    }

    @Override
    public Pixels read(Window window)
    {
        return fetch().read(window);
    }

    /**
     * About the length of what {@link #fetch} gives.
     */
    public long expectedBytes()
    {
        return Math.min(uncompressedBytes(), row.expectedBytes(band));
    }

    /**
     * The most that the row can come to hold, once all of its bands are fetched.
     */
    public long maxRowBytes()
    {
        return uncompressedBytes() * bandCount;
    }

    private long uncompressedBytes()
    {
        long pixels = (long) width * height;
        return HEADER_ALLOWANCE + pixels * type.bytes() + pixels / Byte.SIZE;
    }
}
