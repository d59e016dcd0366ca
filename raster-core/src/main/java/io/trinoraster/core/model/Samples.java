package io.trinoraster.core.model;

import java.nio.ByteBuffer;
import java.util.Arrays;

import static java.lang.Double.isNaN;
import static java.lang.Math.clamp;
import static java.lang.Math.max;
import static java.lang.Math.min;

/**
 * The loops between each pixel type's primitive array and doubles or bytes.
 */
public final class Samples
{
    private Samples() {}

    public static Object allocate(PixelType type, int length)
    {
        return switch (type) {
            case UINT8, INT8 -> new byte[length];
            case UINT16, INT16 -> new short[length];
            case UINT32, INT32 -> new int[length];
            case FLOAT32 -> new float[length];
            case FLOAT64 -> new double[length];
        };
    }

    /**
     * Copies a run out of a buffer, in its byte order and from the given byte, without moving its position.
     */
    public static void fromBytes(ByteBuffer source, int index, Object samples, int offset, int length)
    {
        ByteBuffer view = source.duplicate().position(index).order(source.order());
        switch (samples) {
            case byte[] bytes -> view.get(bytes, offset, length);
            case short[] shorts -> view.asShortBuffer().get(shorts, offset, length);
            case int[] ints -> view.asIntBuffer().get(ints, offset, length);
            case float[] floats -> view.asFloatBuffer().get(floats, offset, length);
            default -> view.asDoubleBuffer().get((double[]) samples, offset, length);
        }
    }

    /**
     * Copies a run into a buffer, in its byte order and from the given byte, without moving its position.
     */
    public static void toBytes(Object samples, int offset, int length, ByteBuffer target, int index)
    {
        ByteBuffer view = target.duplicate().position(index).order(target.order());
        switch (samples) {
            case byte[] bytes -> view.put(bytes, offset, length);
            case short[] shorts -> view.asShortBuffer().put(shorts, offset, length);
            case int[] ints -> view.asIntBuffer().put(ints, offset, length);
            case float[] floats -> view.asFloatBuffer().put(floats, offset, length);
            default -> view.asDoubleBuffer().put((double[]) samples, offset, length);
        }
    }

    static double get(PixelType type, Object samples, int index)
    {
        return switch (type) {
            case UINT8 -> ((byte[]) samples)[index] & 0xFF;
            case INT8 -> ((byte[]) samples)[index];
            case UINT16 -> ((short[]) samples)[index] & 0xFFFF;
            case INT16 -> ((short[]) samples)[index];
            case UINT32 -> (double) (((int[]) samples)[index] & 0xFFFF_FFFFL);
            case INT32 -> ((int[]) samples)[index];
            case FLOAT32 -> ((float[]) samples)[index];
            case FLOAT64 -> ((double[]) samples)[index];
        };
    }

    static void toDoubles(PixelType type, Object samples, int offset, int length, double[] target, int targetOffset)
    {
        switch (type) {
            case UINT8 -> widen((byte[]) samples, 0xFF, offset, length, target, targetOffset);
            case INT8 -> widen((byte[]) samples, -1, offset, length, target, targetOffset);
            case UINT16 -> widenUnsigned((short[]) samples, offset, length, target, targetOffset);
            case INT16 -> widen((short[]) samples, offset, length, target, targetOffset);
            case UINT32 -> widen((int[]) samples, 0xFFFF_FFFFL, offset, length, target, targetOffset);
            case INT32 -> widen((int[]) samples, -1, offset, length, target, targetOffset);
            case FLOAT32 -> widen((float[]) samples, offset, length, target, targetOffset);
            case FLOAT64 -> System.arraycopy(samples, offset, target, targetOffset, length);
        }
    }

    private static void widen(byte[] samples, int bits, int offset, int length, double[] target, int targetOffset)
    {
        for (int i = 0; i < length; i++) {
            target[targetOffset + i] = samples[offset + i] & bits;
        }
    }

    private static void widen(short[] samples, int offset, int length, double[] target, int targetOffset)
    {
        for (int i = 0; i < length; i++) {
            target[targetOffset + i] = samples[offset + i];
        }
    }

    // Imagery's type has a loop of its own, since a constant mask costs nothing
    private static void widenUnsigned(short[] samples, int offset, int length, double[] target, int targetOffset)
    {
        for (int i = 0; i < length; i++) {
            target[targetOffset + i] = samples[offset + i] & 0xFFFF;
        }
    }

    private static void widen(int[] samples, long bits, int offset, int length, double[] target, int targetOffset)
    {
        for (int i = 0; i < length; i++) {
            target[targetOffset + i] = samples[offset + i] & bits;
        }
    }

    private static void widen(float[] samples, int offset, int length, double[] target, int targetOffset)
    {
        for (int i = 0; i < length; i++) {
            target[targetOffset + i] = samples[offset + i];
        }
    }

    /**
     * Integer types truncate toward zero and clamp, and take NaN as 0.
     */
    static void fromDoubles(PixelType type, Object samples, int offset, int length, double[] source, int sourceOffset)
    {
        long lowest = (long) type.minimum();
        long highest = (long) type.maximum();
        switch (samples) {
            case byte[] bytes -> {
                for (int i = 0; i < length; i++) {
                    bytes[offset + i] = (byte) max((int) lowest, min((int) highest, (int) source[sourceOffset + i]));
                }
            }
            case short[] shorts -> {
                for (int i = 0; i < length; i++) {
                    shorts[offset + i] = (short) max((int) lowest, min((int) highest, (int) source[sourceOffset + i]));
                }
            }
            case int[] ints -> {
                for (int i = 0; i < length; i++) {
                    ints[offset + i] = (int) max(lowest, min(highest, (long) source[sourceOffset + i]));
                }
            }
            case float[] floats -> {
                for (int i = 0; i < length; i++) {
                    floats[offset + i] = (float) source[sourceOffset + i];
                }
            }
            default -> System.arraycopy(source, sourceOffset, samples, offset, length);
        }
    }

    /**
     * Returns the end if there is none.
     */
    static int indexOfNaN(double[] values, int start, int end)
    {
        int index = start;
        // A sum is NaN if any of its terms is, which takes one test for four values
        while (index + 3 < end && !isNaN(values[index] + values[index + 1] + (values[index + 2] + values[index + 3]))) {
            index += 4;
        }
        while (index < end && !isNaN(values[index])) {
            index++;
        }
        return index;
    }

    static void fill(PixelType type, Object samples, int offset, int length, double value)
    {
        long whole = clamp((long) value, (long) type.minimum(), (long) type.maximum());
        switch (type) {
            case UINT8, INT8 -> Arrays.fill((byte[]) samples, offset, offset + length, (byte) whole);
            case UINT16, INT16 -> Arrays.fill((short[]) samples, offset, offset + length, (short) whole);
            case UINT32, INT32 -> Arrays.fill((int[]) samples, offset, offset + length, (int) whole);
            case FLOAT32 -> Arrays.fill((float[]) samples, offset, offset + length, (float) value);
            case FLOAT64 -> Arrays.fill((double[]) samples, offset, offset + length, value);
        }
    }
}
