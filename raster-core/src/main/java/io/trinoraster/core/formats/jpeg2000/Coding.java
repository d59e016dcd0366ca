package io.trinoraster.core.formats.jpeg2000;

import com.google.common.collect.ImmutableList;

import java.nio.ByteBuffer;
import java.util.List;

import static io.trinoraster.core.formats.jpeg2000.Jpeg2000Exception.damaged;
import static io.trinoraster.core.formats.jpeg2000.Jpeg2000Exception.unsupported;

/**
 * How one component of a tile is transformed and cut up: the end of a COD or COC marker segment (ITU-T T.800, A.6.1).
 *
 * @param precinctBits for each resolution, the exponent of a precinct's height in the high half of a byte, and of its width in the low half
 */
record Coding(int levels, int blockWidthBits, int blockHeightBits, int style, boolean reversible, List<Integer> precinctBits)
{
    private static final int MAX_LEVELS = 32;
    private static final int BYPASS = 1;
    private static final int RESET = 2;
    private static final int TERMINATE_ALL = 4;
    private static final int CAUSAL = 8;
    private static final int SEGMENTATION_SYMBOLS = 32;
    private static final int HIGH_THROUGHPUT = 0xC0;
    private static final int FIRST_RAW_PASS = 10;

    static Coding read(ByteBuffer segment, int flags)
    {
        int levels = Byte.toUnsignedInt(segment.get());
        int widthBits = Byte.toUnsignedInt(segment.get()) + 2;
        int heightBits = Byte.toUnsignedInt(segment.get()) + 2;
        int style = Byte.toUnsignedInt(segment.get());
        int wavelet = Byte.toUnsignedInt(segment.get());
        if (levels > MAX_LEVELS || widthBits + heightBits > 12) {
            throw damaged("it declares %s levels and code blocks of 2^%s samples", levels, widthBits + heightBits);
        }
        if ((style & HIGH_THROUGHPUT) != 0) {
            throw unsupported("high-throughput blocks (HTJ2K)");
        }
        if (wavelet > 1) {
            throw unsupported("a wavelet of its own");
        }
        ImmutableList.Builder<Integer> precincts = ImmutableList.builder();
        for (int resolution = 0; resolution <= levels; resolution++) {
            int bits = (flags & 1) == 0 ? 0xFF : Byte.toUnsignedInt(segment.get());
            if (resolution > 0 && ((bits & 15) == 0 || bits >> 4 == 0)) {
                throw damaged("it declares precincts of one sample");
            }
            precincts.add(bits);
        }
        return new Coding(levels, widthBits, heightBits, style, wavelet == 1, precincts.build());
    }

    int precinctWidthBits(int resolution)
    {
        return precinctBits.get(resolution) & 15;
    }

    int precinctHeightBits(int resolution)
    {
        return precinctBits.get(resolution) >> 4;
    }

    /**
     * Passes count from 0, which is a cleanup. Then significance, refinement and cleanup take turns.
     */
    boolean isRaw(int pass)
    {
        return (style & BYPASS) != 0 && pass >= FIRST_RAW_PASS && pass % 3 != 0;
    }

    boolean startsSegment(int pass)
    {
        return pass == 0 || (style & TERMINATE_ALL) != 0 || isRaw(pass) != isRaw(pass - 1);
    }

    boolean resetsContexts()
    {
        return (style & RESET) != 0;
    }

    boolean ignoresNextStripe()
    {
        return (style & CAUSAL) != 0;
    }

    boolean hasSegmentationSymbols()
    {
        return (style & SEGMENTATION_SYMBOLS) != 0;
    }
}
