package io.trinoraster.core.formats.jpeg2000;

import com.google.common.collect.ImmutableList;

import java.nio.ByteBuffer;
import java.util.List;

import static io.trinoraster.core.formats.jpeg2000.Jpeg2000Exception.damaged;
import static java.lang.Math.max;
import static java.lang.Math.scalb;

/**
 * The end of a QCD or QCC marker segment (ITU-T T.800, A.6.4 and E.1).
 *
 * @param steps for each subband, an exponent of 5 bits above a mantissa of 11
 */
record Quantization(int guardBits, boolean derived, List<Integer> steps)
{
    private static final int MANTISSA_BITS = 11;
    private static final int MAX_SUBBANDS = 97;

    static Quantization read(ByteBuffer segment)
    {
        int flags = Byte.toUnsignedInt(segment.get());
        int style = flags & 31;
        ImmutableList.Builder<Integer> steps = ImmutableList.builder();
        for (int count = 0; count == 0 || (count < MAX_SUBBANDS && segment.hasRemaining()); count++) {
            steps.add(style == 0 ? (segment.get() & 0xF8) << 8 : segment.getChar());
        }
        return new Quantization(flags >> 5, style == 1, steps.build());
    }

    int bitPlanes(int resolution, Subband subband)
    {
        return guardBits + exponent(resolution, subband) - 1;
    }

    double stepSize(int resolution, Subband subband, int precision)
    {
        int mantissa = step(resolution, subband) & ((1 << MANTISSA_BITS) - 1);
        return scalb(1 + scalb((double) mantissa, -MANTISSA_BITS), precision + subband.column() + subband.row() - exponent(resolution, subband));
    }

    private int exponent(int resolution, Subband subband)
    {
        return (step(resolution, subband) >> MANTISSA_BITS) - (derived ? max(0, resolution - 1) : 0);
    }

    private int step(int resolution, Subband subband)
    {
        int index = derived || resolution == 0 ? 0 : 3 * (resolution - 1) + subband.ordinal();
        if (index >= steps.size()) {
            throw damaged("a subband has no quantization");
        }
        return steps.get(index);
    }
}
