package io.trinoraster.core.formats.netcdf;

import com.google.common.primitives.UnsignedLong;
import io.trinoraster.core.model.PixelType;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * NetCDF's types of numbers, each with the value that stands in cells that were never written.
 */
enum NumberType
{
    BYTE(1, PixelType.INT8, Double.NaN),
    UNSIGNED_BYTE(1, PixelType.UINT8, Double.NaN),
    SHORT(2, PixelType.INT16, -32_767),
    UNSIGNED_SHORT(2, PixelType.UINT16, 65_535),
    INT(4, PixelType.INT32, -2_147_483_647),
    UNSIGNED_INT(4, PixelType.UINT32, 4_294_967_295.0),
    LONG(8, PixelType.FLOAT64, -0x1p63),
    UNSIGNED_LONG(8, PixelType.FLOAT64, 0x1p64),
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

    int bytes()
    {
        return bytes;
    }

    PixelType pixelType()
    {
        return pixelType;
    }

    /**
     * NaN for bytes, of whose values none can be spared.
     */
    double defaultFill()
    {
        return defaultFill;
    }

    NumberType unsigned()
    {
        return switch (this) {
            case BYTE -> UNSIGNED_BYTE;
            case SHORT -> UNSIGNED_SHORT;
            case INT -> UNSIGNED_INT;
            case LONG -> UNSIGNED_LONG;
            case UNSIGNED_BYTE, UNSIGNED_SHORT, UNSIGNED_INT, UNSIGNED_LONG, FLOAT, DOUBLE -> this;
        };
    }

    double read(ByteBuffer data, int index)
    {
        int position = index * bytes;
        return switch (this) {
            case BYTE -> data.get(position);
            case UNSIGNED_BYTE -> Byte.toUnsignedInt(data.get(position));
            case SHORT -> data.getShort(position);
            case UNSIGNED_SHORT -> data.getChar(position);
            case INT -> data.getInt(position);
            case UNSIGNED_INT -> (double) Integer.toUnsignedLong(data.getInt(position));
            case LONG -> (double) data.getLong(position);
            case UNSIGNED_LONG -> UnsignedLong.fromLongBits(data.getLong(position)).doubleValue();
            case FLOAT -> data.getFloat(position);
            case DOUBLE -> data.getDouble(position);
        };
    }

    /**
     * Whether {@link #read} loses nothing.
     */
    boolean isExact(ByteBuffer data, int index)
    {
        if (this != LONG && this != UNSIGNED_LONG) {
            return true;
        }
        long magnitude = this == LONG ? Math.abs(data.getLong(index * bytes)) : data.getLong(index * bytes);
        return Long.SIZE - Long.numberOfLeadingZeros(magnitude) - Long.numberOfTrailingZeros(magnitude) <= Double.PRECISION;
    }

    double[] readAll(ByteBuffer data)
    {
        double[] values = new double[data.limit() / bytes];
        Arrays.setAll(values, index -> read(data, index));
        return values;
    }
}
