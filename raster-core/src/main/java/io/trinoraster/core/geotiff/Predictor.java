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
                for (int i = start; i < end; i += step) {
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
