package io.trinoraster.core.formats.raw;

import com.google.common.math.LongMath;

import java.nio.ByteOrder;

/**
 * Where the samples of a file without compression lie. The strides are in bytes.
 */
record RawLayout(int width, int height, int bands, SampleType type, ByteOrder order, long start, long bandStride, long rowStride, int pixelStride)
{
    enum Interleave
    {
        BSQ, BIL, BIP
    }

    static RawLayout packed(int width, int height, int bands, SampleType type, ByteOrder order, long start, Interleave interleave)
    {
        long row = (long) width * type.bytes();
        return switch (interleave) {
            case BSQ -> new RawLayout(width, height, bands, type, order, start, LongMath.saturatedMultiply(row, height), row, type.bytes());
            case BIL -> new RawLayout(width, height, bands, type, order, start, row, row * bands, type.bytes());
            case BIP -> new RawLayout(width, height, bands, type, order, start, type.bytes(), row * bands, type.bytes() * bands);
        };
    }

    RawLayout withStrides(long newBandStride, long newRowStride)
    {
        return new RawLayout(width, height, bands, type, order, start, newBandStride, newRowStride, pixelStride);
    }

    /**
     * The least length of the file, as a double since a header can declare more than a long holds.
     */
    double end()
    {
        return start + (bands - 1.0) * bandStride + (height - 1.0) * rowStride + (width - 1.0) * pixelStride + type.bytes();
    }

    long position(int band, int column, int row)
    {
        return start + band * bandStride + row * rowStride + (long) column * pixelStride;
    }
}
