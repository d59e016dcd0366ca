package io.trinoraster.core.geotiff;

import java.nio.ByteBuffer;

/**
 * How wide the positions and counts of a written file are.
 */
enum TiffVariant
{
    CLASSIC(FieldType.LONG, Short.BYTES),
    BIG(FieldType.LONG8, Long.BYTES);

    static final long LARGEST_CLASSIC_FILE = 0xFFFF_FFFFL;

    private static final short LITTLE_ENDIAN_MARK = 0x4949;

    private final FieldType offsetType;
    private final int tagCountBytes;

    TiffVariant(FieldType offsetType, int tagCountBytes)
    {
        this.offsetType = offsetType;
        this.tagCountBytes = tagCountBytes;
    }

    FieldType offsetType()
    {
        return offsetType;
    }

    int offsetBytes()
    {
        return offsetType.bytes();
    }

    int tagCountBytes()
    {
        return tagCountBytes;
    }

    int signatureBytes()
    {
        return 2 * offsetBytes();
    }

    void putSignature(ByteBuffer file, int firstDirectory)
    {
        file.putShort(LITTLE_ENDIAN_MARK);
        switch (this) {
            case CLASSIC -> file.putShort((short) TiffInput.CLASSIC_VERSION);
            case BIG -> file.putShort((short) TiffInput.BIG_VERSION).putInt(Long.BYTES);
        }
        putOffset(file, firstDirectory);
    }

    void putTagCount(ByteBuffer file, int count)
    {
        switch (this) {
            case CLASSIC -> file.putShort((short) count);
            case BIG -> file.putLong(count);
        }
    }

    void putOffset(ByteBuffer file, long value)
    {
        switch (this) {
            case CLASSIC -> file.putInt((int) value);
            case BIG -> file.putLong(value);
        }
    }
}
