package io.trinoraster.core.geotiff.compression;

import java.nio.ByteBuffer;

/**
 * LERC's sample types, in the order of their codes.
 */
enum LercType
{
    INT8(1),
    UINT8(1),
    INT16(2),
    UINT16(2),
    INT32(4),
    UINT32(4),
    FLOAT32(4),
    FLOAT64(8);

    private static final LercType[] ALL = values();

    private final int bytes;

    LercType(int bytes)
    {
        this.bytes = bytes;
    }

    static LercType of(int code)
    {
        return ALL[code];
    }

    int bytes()
    {
        return bytes;
    }

    /**
     * The smaller type in which a tile stores its offset.
     */
    LercType reduce(int steps)
    {
        if (steps == 0) {
            return this;
        }
        return switch (this) {
            case INT8, UINT8 -> this;
            case INT16, INT32 -> of(ordinal() - steps);
            case UINT16, UINT32 -> of(ordinal() - 2 * steps);
            case FLOAT32 -> steps == 1 ? INT16 : UINT8;
            case FLOAT64 -> of(ordinal() - 2 * steps + 1);
        };
    }

    double read(ByteBuffer input)
    {
        return switch (this) {
            case INT8 -> input.get();
            case UINT8 -> Byte.toUnsignedInt(input.get());
            case INT16 -> input.getShort();
            case UINT16 -> input.getChar();
            case INT32 -> input.getInt();
            case UINT32 -> (double) Integer.toUnsignedLong(input.getInt());
            case FLOAT32 -> input.getFloat();
            case FLOAT64 -> input.getDouble();
        };
    }

    void write(ByteBuffer output, int sample, double value)
    {
        switch (this) {
            case INT8, UINT8 -> output.put(sample, (byte) value);
            case INT16, UINT16 -> output.putShort(sample * bytes, (short) value);
            case INT32, UINT32 -> output.putInt(sample * bytes, (int) (long) value);
            case FLOAT32 -> output.putFloat(sample * bytes, (float) value);
            case FLOAT64 -> output.putDouble(sample * bytes, value);
        }
    }
}
