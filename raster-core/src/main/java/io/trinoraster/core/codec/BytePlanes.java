package io.trinoraster.core.codec;

import java.nio.ByteBuffer;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

/**
 * The filter for samples of 4 and 8 bytes: the zigzag difference of each sample's bits from the one before,
 * with all lowest bytes first, then all second bytes and so on. The high planes are then nearly constant.
 */
final class BytePlanes
{
    private BytePlanes() {}

    static byte[] split(byte[] plain, int sampleBytes)
    {
        ByteBuffer samples = ByteBuffer.wrap(plain).order(LITTLE_ENDIAN);
        int count = plain.length / sampleBytes;
        int unusedBits = Long.SIZE - sampleBytes * Byte.SIZE;
        byte[] planes = new byte[plain.length];
        long previous = 0;
        for (int i = 0; i < count; i++) {
            long sample = sampleBytes == Long.BYTES ? samples.getLong(i * Long.BYTES) : samples.getInt(i * Integer.BYTES);
            long difference = sample - previous << unusedBits >> unusedBits;
            long zigzag = difference << 1 ^ difference >> 63;
            previous = sample;
            for (int plane = 0; plane < sampleBytes; plane++) {
                planes[plane * count + i] = (byte) (zigzag >>> plane * Byte.SIZE);
            }
        }
        return planes;
    }

    static byte[] join(byte[] planes, int sampleBytes)
    {
        ByteBuffer samples = ByteBuffer.allocate(planes.length).order(LITTLE_ENDIAN);
        int count = planes.length / sampleBytes;
        long sample = 0;
        for (int i = 0; i < count; i++) {
            long zigzag = fourPlanes(planes, i, count);
            if (sampleBytes == Long.BYTES) {
                zigzag |= fourPlanes(planes, i + Integer.BYTES * count, count) << Integer.SIZE;
            }
            sample += zigzag >>> 1 ^ -(zigzag & 1);
            if (sampleBytes == Long.BYTES) {
                samples.putLong(i * Long.BYTES, sample);
            }
            else {
                samples.putInt(i * Integer.BYTES, (int) sample);
            }
        }
        return samples.array();
    }

    private static long fourPlanes(byte[] planes, int index, int stride)
    {
        return planes[index] & 0xFFL | (planes[index + stride] & 0xFFL) << 8 | (planes[index + 2 * stride] & 0xFFL) << 16 | (planes[index + 3 * stride] & 0xFFL) << 24;
    }
}
