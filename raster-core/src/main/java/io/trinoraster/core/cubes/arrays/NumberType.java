package io.trinoraster.core.cubes.arrays;

import com.google.common.primitives.UnsignedLong;
import io.trinoraster.core.model.PixelType;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * The types of numbers in arrays, each with the value that NetCDF puts in cells that were never written.
 */
public enum NumberType
{
    BYTE(1, PixelType.INT8, Double.NaN),
    UNSIGNED_BYTE(1, PixelType.UINT8, Double.NaN),
    SHORT(2, PixelType.INT16, -32_767),
    UNSIGNED_SHORT(2, PixelType.UINT16, 65_535),
    INT(4, PixelType.INT32, -2_147_483_647),
    UNSIGNED_INT(4, PixelType.UINT32, 4_294_967_295.0),
    LONG(8, PixelType.FLOAT64, -0x1p63),
    UNSIGNED_LONG(8, PixelType.FLOAT64, 0x1p64),
    HALF(2, PixelType.FLOAT32, Double.NaN),
    FLOAT(4, PixelType.FLOAT32, 0x1.Ep122),
    DOUBLE(8, PixelType.FLOAT64, 0x1.Ep122);

    private final int bytes;
    private final PixelType pixelType;
    private final double defaultFill;

    NumberType(int bytes, PixelType pixelType, double defaultFill)
    {
        this.bytes = bytes;
        this.pixelType = pixelType;
        this.defaultFill = defaultFill;
    }

    public int bytes()
    {
        return bytes;
    }

    public PixelType pixelType()
    {
        return pixelType;
    }

    public boolean isFloat()
    {
        return this == HALF || this == FLOAT || this == DOUBLE;
    }

    /**
     * Whether it is a 64-bit integer, which no pixel type has.
     */
    public boolean isLong()
    {
        return this == LONG || this == UNSIGNED_LONG;
    }

    /**
     * NaN for bytes, of whose values none can be spared, and for halves, which NetCDF lacks.
     */
    public double defaultFill()
    {
        return defaultFill;
    }

    public NumberType unsigned()
    {
        return switch (this) {
            case BYTE -> UNSIGNED_BYTE;
            case SHORT -> UNSIGNED_SHORT;
            case INT -> UNSIGNED_INT;
            case LONG -> UNSIGNED_LONG;
            case UNSIGNED_BYTE, UNSIGNED_SHORT, UNSIGNED_INT, UNSIGNED_LONG, HALF, FLOAT, DOUBLE -> this;
        };
    }

    /**
     * What a narrow float makes of a value that an attribute gives with more digits.
     */
    public double narrow(double value)
    {
        if (this == HALF) {
            return Float.float16ToFloat(Float.floatToFloat16((float) value));
        }
        return this == FLOAT ? (float) value : value;
    }

    public double read(ByteBuffer data, int position)
    {
        return switch (this) {
            case BYTE -> data.get(position);
            case UNSIGNED_BYTE -> Byte.toUnsignedInt(data.get(position));
            case SHORT -> data.getShort(position);
            case UNSIGNED_SHORT -> data.getChar(position);
            case INT -> data.getInt(position);
            case UNSIGNED_INT -> (double) Integer.toUnsignedLong(data.getInt(position));
            case LONG -> (double) data.getLong(position);
            case UNSIGNED_LONG -> UnsignedLong.fromLongBits(data.getLong(position)).doubleValue();
            case HALF -> Float.float16ToFloat(data.getShort(position));
            case FLOAT -> data.getFloat(position);
            case DOUBLE -> data.getDouble(position);
        };
    }

    /**
     * Puts a value at the start of a buffer.
     */
    public ByteBuffer write(ByteBuffer data, double value)
    {
        return switch (this) {
            case BYTE, UNSIGNED_BYTE -> data.put(0, (byte) (long) value);
            case SHORT, UNSIGNED_SHORT -> data.putShort(0, (short) (long) value);
            case INT, UNSIGNED_INT -> data.putInt(0, (int) (long) value);
            case LONG -> data.putLong(0, (long) value);
            case UNSIGNED_LONG -> data.putLong(0, value < 0x1p63 ? (long) value : (long) (value - 0x1p63) | Long.MIN_VALUE);
            case HALF -> data.putShort(0, Float.floatToFloat16((float) value));
            case FLOAT -> data.putFloat(0, (float) value);
            case DOUBLE -> data.putDouble(0, value);
        };
    }

    /**
     * Whether {@link #read} loses nothing.
     */
    public boolean isExact(ByteBuffer data, int position)
    {
        if (!isLong()) {
            return true;
        }
        long magnitude = this == LONG ? Math.abs(data.getLong(position)) : data.getLong(position);
        return Long.SIZE - Long.numberOfLeadingZeros(magnitude) - Long.numberOfTrailingZeros(magnitude) <= Double.PRECISION;
    }

    public double[] readAll(ByteBuffer data)
    {
        double[] values = new double[data.limit() / bytes];
        Arrays.setAll(values, index -> read(data, index * bytes));
        return values;
    }
}
