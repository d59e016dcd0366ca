package io.trinoraster.core.geotiff;

import io.trinoraster.core.model.PixelType;

import java.util.Arrays;

import static io.trinoraster.core.geotiff.TiffException.damaged;
import static io.trinoraster.core.geotiff.TiffException.refused;
import static io.trinoraster.core.model.PixelType.FLOAT32;
import static io.trinoraster.core.model.PixelType.FLOAT64;
import static io.trinoraster.core.model.PixelType.INT16;
import static io.trinoraster.core.model.PixelType.INT32;
import static io.trinoraster.core.model.PixelType.INT8;
import static io.trinoraster.core.model.PixelType.UINT16;
import static io.trinoraster.core.model.PixelType.UINT32;
import static io.trinoraster.core.model.PixelType.UINT8;

/**
 * How a file stores one sample.
 */
record SampleFormat(int kind, int bits)
{
    static final int UNSIGNED = 1;
    static final int SIGNED = 2;
    static final int FLOATING = 3;

    private static final int UNTYPED = 4;
    private static final int COMPLEX_INTEGER = 5;
    private static final int COMPLEX_FLOATING = 6;

    static SampleFormat of(Directory directory)
    {
        long kind = common(directory.integers(Tag.SAMPLE_FORMAT), UNSIGNED);
        long bits = common(directory.integers(Tag.BITS_PER_SAMPLE), 1);
        if (kind == COMPLEX_INTEGER || kind == COMPLEX_FLOATING) {
            throw refused("it has complex samples, which are not supported. Convert them to amplitude or phase first");
        }
        if (kind < UNSIGNED || kind > UNTYPED || bits < 1 || bits > Long.SIZE) {
            throw damaged("it declares samples of format %s with %s bits", kind, bits);
        }
        SampleFormat format = new SampleFormat(kind == UNTYPED ? UNSIGNED : (int) kind, (int) bits);
        if ((kind == SIGNED && format.isPacked()) || (kind == FLOATING && (format.isPacked() || bits == Byte.SIZE))) {
            throw refused("%s samples of %s bits are not supported", kind == SIGNED ? "signed" : "floating-point", bits);
        }
        return format;
    }

    static SampleFormat of(PixelType type)
    {
        int kind = switch (type) {
            case UINT8, UINT16, UINT32 -> UNSIGNED;
            case INT8, INT16, INT32 -> SIGNED;
            case FLOAT32, FLOAT64 -> FLOATING;
        };
        return new SampleFormat(kind, type.bytes() * Byte.SIZE);
    }

    private static long common(long[] values, long defaultValue)
    {
        for (long value : values) {
            if (value != values[0]) {
                throw refused("its bands differ in type, which is not supported: %s", Arrays.stream(values).distinct().limit(4).boxed().toList());
            }
        }
        return values.length == 0 ? defaultValue : values[0];
    }

    /**
     * Whether samples are a stream of bits, not machine words.
     */
    boolean isPacked()
    {
        return bits < Byte.SIZE || Integer.bitCount(bits) != 1;
    }

    boolean isWideInteger()
    {
        return kind != FLOATING && bits > Integer.SIZE;
    }

    PixelType pixelType()
    {
        if (bits > Integer.SIZE) {
            return FLOAT64;
        }
        if (kind == FLOATING) {
            return FLOAT32;
        }
        if (bits > Short.SIZE) {
            return kind == SIGNED ? INT32 : UINT32;
        }
        if (bits > Byte.SIZE) {
            return kind == SIGNED ? INT16 : UINT16;
        }
        return kind == SIGNED ? INT8 : UINT8;
    }

    long rowBytes(long samples)
    {
        return Math.ceilDiv(samples * bits, Byte.SIZE);
    }
}
