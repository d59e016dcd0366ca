package io.trinoraster.core.geotiff;

import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Samples;

import java.nio.ByteBuffer;
import java.util.OptionalLong;

import static io.trinoraster.core.geotiff.TiffException.refused;
import static io.trinoraster.core.geotiff.Words.INTS;
import static io.trinoraster.core.geotiff.Words.LONGS;
import static io.trinoraster.core.geotiff.Words.SHORTS;
import static java.lang.Math.min;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

/**
 * Takes the bands out of the rows of a decompressed, little-endian block.
 *
 * @param wideNoData the nodata value of 64-bit integers, which float64 need not hold exactly
 */
record Planes(SampleFormat format, int bands, int rowBytes, OptionalLong wideNoData)
{
    Pixels extract(byte[] bytes, int offset, int band, int width, int height)
    {
        Pixels pixels = Pixels.allocate(format.pixelType(), width, height);
        // Rows without padding are one long row
        boolean unpadded = (long) width * bands * format.bits() == (long) rowBytes * Byte.SIZE;
        int runs = unpadded ? 1 : height;
        int count = unpadded ? pixels.size() : width;
        for (int run = 0; run < runs; run++) {
            int start = offset + run * rowBytes;
            if (format.isPacked()) {
                unpack(bytes, start, band, pixels.samples(), run * width, count);
            }
            else if (bands == 1 && format.bits() == pixels.type().bytes() * Byte.SIZE && !format.isWideInteger()) {
                Samples.fromBytes(ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN), start, pixels.samples(), run * width, count);
            }
            else {
                int sampleBytes = format.bits() / Byte.SIZE;
                gather(bytes, start + band * sampleBytes, bands * sampleBytes, pixels.samples(), run * width, count);
            }
        }
        return pixels;
    }

    private void gather(byte[] bytes, int start, int step, Object samples, int offset, int count)
    {
        switch (samples) {
            case byte[] target -> gatherBytes(bytes, start, step, target, offset, count);
            case short[] target -> gatherShorts(bytes, start, step, target, offset, count);
            case int[] target -> {
                for (int i = 0; i < count; i++) {
                    target[offset + i] = (int) INTS.get(bytes, start + i * step);
                }
            }
            case float[] target when format.bits() == Short.SIZE -> {
                for (int i = 0; i < count; i++) {
                    target[offset + i] = Float.float16ToFloat((short) SHORTS.get(bytes, start + i * step));
                }
            }
            case float[] target -> {
                for (int i = 0; i < count; i++) {
                    target[offset + i] = Float.intBitsToFloat((int) INTS.get(bytes, start + i * step));
                }
            }
            default -> {
                double[] target = (double[]) samples;
                boolean integers = format.isWideInteger();
                for (int i = 0; i < count; i++) {
                    long word = (long) LONGS.get(bytes, start + i * step);
                    target[offset + i] = integers ? exactly(word) : Double.longBitsToDouble(word);
                }
            }
        }
    }

    private static void gatherBytes(byte[] bytes, int start, int step, byte[] target, int offset, int count)
    {
        for (int i = 0; i < count; i++) {
            target[offset + i] = bytes[start + i * step];
        }
    }

    private static void gatherShorts(byte[] bytes, int start, int step, short[] target, int offset, int count)
    {
        for (int i = 0; i < count; i++) {
            target[offset + i] = (short) SHORTS.get(bytes, start + i * step);
        }
    }

    private void unpack(byte[] bytes, int start, int band, Object samples, int offset, int count)
    {
        long step = (long) bands * format.bits();
        long first = (long) start * Byte.SIZE + (long) band * format.bits();
        switch (samples) {
            case byte[] target when format.bits() == 1 -> {
                for (int i = 0; i < count; i++) {
                    long bit = first + i * step;
                    target[offset + i] = (byte) (bytes[(int) (bit >>> 3)] >> (~bit & 7) & 1);
                }
            }
            case byte[] target -> {
                for (int i = 0; i < count; i++) {
                    target[offset + i] = (byte) bitsAt(bytes, first + i * step);
                }
            }
            case short[] target -> {
                for (int i = 0; i < count; i++) {
                    target[offset + i] = (short) bitsAt(bytes, first + i * step);
                }
            }
            case int[] target -> {
                for (int i = 0; i < count; i++) {
                    target[offset + i] = (int) bitsAt(bytes, first + i * step);
                }
            }
            default -> {
                double[] target = (double[]) samples;
                for (int i = 0; i < count; i++) {
                    target[offset + i] = exactly(bitsAt(bytes, first + i * step));
                }
            }
        }
    }

    private long bitsAt(byte[] bytes, long firstBit)
    {
        long value = 0;
        long bit = firstBit;
        for (int left = format.bits(); left > 0; ) {
            int available = Byte.SIZE - (int) (bit & 7);
            int taken = min(left, available);
            value = value << taken | (bytes[(int) (bit >>> 3)] >> (available - taken) & (1 << taken) - 1);
            bit += taken;
            left -= taken;
        }
        return value;
    }

    private double exactly(long word)
    {
        long magnitude = format.kind() == SampleFormat.SIGNED ? Math.abs(word) : word;
        int significantBits = Long.SIZE - Long.numberOfLeadingZeros(magnitude) - Long.numberOfTrailingZeros(magnitude);
        double value = toDouble(word);
        if (wideNoData.isPresent() && word == wideNoData.getAsLong()) {
            return value;
        }
        if (significantBits > Double.PRECISION || (wideNoData.isPresent() && value == toDouble(wideNoData.getAsLong()))) {
            throw refused("it has the 64-bit integer %s, which float64 cannot hold exactly or tell from nodata", format.kind() == SampleFormat.SIGNED ? Long.toString(word) : Long.toUnsignedString(word));
        }
        return value;
    }

    private double toDouble(long word)
    {
        if (word >= 0 || format.kind() == SampleFormat.SIGNED) {
            return word;
        }
        return (word >>> 1 | word & 1) * 2.0;
    }
}
