package io.trinoraster.core.geotiff;

import static io.trinoraster.core.geotiff.TiffException.refused;
import static io.trinoraster.core.geotiff.Words.INTS;
import static io.trinoraster.core.geotiff.Words.LONGS;
import static io.trinoraster.core.geotiff.Words.SHORTS;

/**
 * The differencing that makes rows compress better. It is undone in place, and gives little-endian samples.
 */
enum Predictor
{
    NONE,
    HORIZONTAL,
    FLOATING_POINT;

    private static final long EACH_SHORT = 0x0001_0001_0001_0001L;
    private static final long HIGHEST_BITS = 0x8000 * EACH_SHORT;

    static Predictor of(long code, SampleFormat format)
    {
        if (code <= 1) {
            return NONE;
        }
        if (code == HORIZONTAL.code() && !format.isPacked()) {
            return HORIZONTAL;
        }
        if (code == FLOATING_POINT.code() && format.kind() == SampleFormat.FLOATING) {
            return FLOATING_POINT;
        }
        throw refused("predictor %s is not supported for its samples of %s bits", code, format.bits());
    }

    private int code()
    {
        return ordinal() + 1;
    }

    void undo(byte[] bytes, int rows, int rowBytes, int sampleBytes, int samplesPerPixel)
    {
        if (this == NONE) {
            return;
        }
        byte[] scratch = new byte[this == FLOATING_POINT ? rowBytes : 0];
        int wordBytes = this == FLOATING_POINT ? 1 : sampleBytes;
        for (int start = 0; start < rows * rowBytes; start += rowBytes) {
            for (int sample = 0; sample < samplesPerPixel; sample++) {
                accumulate(bytes, start + sample * wordBytes, start + rowBytes, wordBytes, samplesPerPixel * wordBytes);
            }
            if (this == FLOATING_POINT) {
                // The row holds the highest byte of every sample, then the next, and so on
                System.arraycopy(bytes, start, scratch, 0, rowBytes);
                int count = rowBytes / sampleBytes;
                for (int part = 0; part < sampleBytes; part++) {
                    int from = (sampleBytes - 1 - part) * count;
                    for (int i = 0; i < count; i++) {
                        bytes[start + i * sampleBytes + part] = scratch[from + i];
                    }
                }
            }
        }
    }

    // Four sums, none of which carries into the next

    private static long addShorts(long first, long second)
    {
        return ((first & ~HIGHEST_BITS) + (second & ~HIGHEST_BITS)) ^ ((first ^ second) & HIGHEST_BITS);
    }

    private static void accumulate(byte[] bytes, int start, int end, int wordBytes, int step)
    {
        long sum = 0;
        switch (wordBytes) {
            case Byte.BYTES -> {
                for (int i = start; i < end; i += step) {
                    sum += bytes[i];
                    bytes[i] = (byte) sum;
                }
            }
            case Short.BYTES -> {
                int i = start;
                // One band of 16 bits is the commonest file by far, so it goes four samples at a time
                for (; step == Short.BYTES && i <= end - Long.BYTES; i += Long.BYTES) {
                    long four = (long) LONGS.get(bytes, i);
                    four = addShorts(four, four << Short.SIZE);
                    four = addShorts(four, four << Integer.SIZE);
                    LONGS.set(bytes, i, addShorts(four, (sum & 0xFFFF) * EACH_SHORT));
                    sum += four >>> 48;
                }
                for (; i < end; i += step) {
                    sum += (short) SHORTS.get(bytes, i);
                    SHORTS.set(bytes, i, (short) sum);
                }
            }
            case Integer.BYTES -> {
                for (int i = start; i < end; i += step) {
                    sum += (int) INTS.get(bytes, i);
                    INTS.set(bytes, i, (int) sum);
                }
            }
            default -> {
                for (int i = start; i < end; i += step) {
                    sum += (long) LONGS.get(bytes, i);
                    LONGS.set(bytes, i, sum);
                }
            }
        }
    }
}
