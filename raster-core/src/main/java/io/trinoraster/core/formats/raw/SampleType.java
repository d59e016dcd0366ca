package io.trinoraster.core.formats.raw;

import com.google.common.primitives.UnsignedLong;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;

import java.nio.ByteBuffer;

import static java.lang.Math.abs;

/**
 * How a file of bare samples stores one.
 */
enum SampleType
{
    UINT8(PixelType.UINT8),
    INT8(PixelType.INT8),
    UINT16(PixelType.UINT16),
    INT16(PixelType.INT16),
    UINT32(PixelType.UINT32),
    INT32(PixelType.INT32),
    FLOAT32(PixelType.FLOAT32),
    FLOAT64(PixelType.FLOAT64),
    INT64(PixelType.FLOAT64),
    UINT64(PixelType.FLOAT64);

    private final PixelType pixelType;

    SampleType(PixelType pixelType)
    {
        this.pixelType = pixelType;
    }

    PixelType pixelType()
    {
        return pixelType;
    }

    int bytes()
    {
        return pixelType.bytes();
    }

    /**
     * Copies samples that lie a stride of bytes apart. Returns false at a 64-bit integer that float64 cannot hold, unless it is the nodata value.
     */
    boolean copy(ByteBuffer source, int start, int stride, Pixels target, int offset, int count)
    {
        switch (target.samples()) {
            case byte[] samples -> {
                for (int i = 0; i < count; i++) {
                    samples[offset + i] = source.get(start + i * stride);
                }
            }
            case short[] samples -> {
                for (int i = 0; i < count; i++) {
                    samples[offset + i] = source.getShort(start + i * stride);
                }
            }
            case int[] samples -> {
                for (int i = 0; i < count; i++) {
                    samples[offset + i] = source.getInt(start + i * stride);
                }
            }
            case float[] samples -> {
                for (int i = 0; i < count; i++) {
                    samples[offset + i] = source.getFloat(start + i * stride);
                }
            }
            default -> {
                double[] samples = (double[]) target.samples();
                for (int i = 0; i < count; i++) {
                    long bits = source.getLong(start + i * stride);
                    samples[offset + i] = toDouble(bits);
                    if (!isExact(bits) && samples[offset + i] != target.noDataSample()) {
                        return false;
                    }
                }
            }
        }
        return true;
    }

    private double toDouble(long bits)
    {
        if (this == FLOAT64) {
            return Double.longBitsToDouble(bits);
        }
        return this == INT64 ? bits : UnsignedLong.fromLongBits(bits).doubleValue();
    }

    private boolean isExact(long bits)
    {
        long magnitude = this == INT64 ? abs(bits) : bits;
        return this == FLOAT64 || Long.SIZE - Long.numberOfLeadingZeros(magnitude) - Long.numberOfTrailingZeros(magnitude) <= Double.PRECISION;
    }
}
