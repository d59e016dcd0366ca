package io.trinoraster.core.model;

import static io.trinoraster.core.model.RasterException.invalid;
import static java.util.Arrays.stream;
import static java.util.stream.Collectors.joining;

/**
 * The type of a raster's samples, ordered so that no type holds all values of a later one.
 */
public enum PixelType
{
    UINT8("B", "UNSIGNED_8BITS", 1, 0, 255),
    INT8("SB", "SIGNED_8BITS", 1, Byte.MIN_VALUE, Byte.MAX_VALUE),
    UINT16("US", "UNSIGNED_16BITS", 2, 0, 65535),
    INT16("S", "SIGNED_16BITS", 2, Short.MIN_VALUE, Short.MAX_VALUE),
    UINT32("UI", "UNSIGNED_32BITS", 4, 0, 0xFFFF_FFFFL),
    INT32("I", "SIGNED_32BITS", 4, Integer.MIN_VALUE, Integer.MAX_VALUE),
    FLOAT32("F", "REAL_32BITS", 4, -Float.MAX_VALUE, Float.MAX_VALUE),
    FLOAT64("D", "REAL_64BITS", 8, -Double.MAX_VALUE, Double.MAX_VALUE);

    private static final PixelType[] ALL = values();

    private final String code;
    private final String longName;
    private final int bytes;
    private final double minimum;
    private final double maximum;

    PixelType(String code, String longName, int bytes, double minimum, double maximum)
    {
        this.code = code;
        this.longName = longName;
        this.bytes = bytes;
        this.minimum = minimum;
        this.maximum = maximum;
    }

    /**
     * Takes a code ({@code US}), a long name ({@code UNSIGNED_16BITS}) or a plain name ({@code uint16}), in any case.
     */
    public static PixelType parse(String text)
    {
        for (PixelType type : ALL) {
            if (text.equalsIgnoreCase(type.code) || text.equalsIgnoreCase(type.name()) || text.equalsIgnoreCase(type.longName)) {
                return type;
            }
        }
        throw invalid("Unknown pixel type '%s'. The types are %s", text, stream(ALL).map(type -> "%s (%s)".formatted(type.code, type.plainName())).collect(joining(", ")));
    }

    public String longName()
    {
        return longName;
    }

    public String plainName()
    {
        return switch (this) {
            case UINT8 -> "uint8";
            case INT8 -> "int8";
            case UINT16 -> "uint16";
            case INT16 -> "int16";
            case UINT32 -> "uint32";
            case INT32 -> "int32";
            case FLOAT32 -> "float32";
            case FLOAT64 -> "float64";
        };
    }

    public int bytes()
    {
        return bytes;
    }

    public double minimum()
    {
        return minimum;
    }

    public double maximum()
    {
        return maximum;
    }

    public boolean isInteger()
    {
        return this != FLOAT32 && this != FLOAT64;
    }

    /**
     * Whether a sample can be this value. A float32 holds any number in its range, to its precision.
     */
    public boolean holds(double value)
    {
        if (isInteger()) {
            return value >= minimum && value <= maximum && value == Math.rint(value);
        }
        return this == FLOAT64 || !Double.isFinite(value) || Float.isFinite((float) value);
    }

    /**
     * The smallest type that holds every value of both types exactly.
     */
    public PixelType widen(PixelType other)
    {
        for (PixelType candidate : ALL) {
            if (candidate.holdsAll(this) && candidate.holdsAll(other)) {
                return candidate;
            }
        }
        throw new AssertionError("float64 holds every type");
    }

    private boolean holdsAll(PixelType other)
    {
        return switch (this) {
            case FLOAT64 -> true;
            case FLOAT32 -> other == FLOAT32 || other.bytes <= 2;
            case UINT8, INT8, UINT16, INT16, UINT32, INT32 -> minimum <= other.minimum && maximum >= other.maximum;
        };
    }
}
