package io.trinoraster.core.geotiff;

import java.util.Optional;

/**
 * The types of a tag's values.
 */
enum FieldType
{
    BYTE(1, 1),
    ASCII(2, 1),
    SHORT(3, 2),
    LONG(4, 4),
    SIGNED_BYTE(6, 1),
    UNDEFINED(7, 1),
    SIGNED_SHORT(8, 2),
    SIGNED_LONG(9, 4),
    FLOAT(11, 4),
    DOUBLE(12, 8),
    LONG8(16, 8),
    SIGNED_LONG8(17, 8);

    private static final FieldType[] ALL = values();

    private final int code;
    private final int bytes;

    FieldType(int code, int bytes)
    {
        this.code = code;
        this.bytes = bytes;
    }

    static Optional<FieldType> of(int code)
    {
        for (FieldType type : ALL) {
            if (type.code == code) {
                return Optional.of(type);
            }
        }
        return Optional.empty();
    }

    int code()
    {
        return code;
    }

    int bytes()
    {
        return bytes;
    }
}
