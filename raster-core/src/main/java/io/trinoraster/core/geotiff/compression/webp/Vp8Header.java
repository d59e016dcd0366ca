package io.trinoraster.core.geotiff.compression.webp;

import java.util.Arrays;

import static io.trinoraster.core.geotiff.compression.webp.Vp8Tables.AC_STEPS;
import static io.trinoraster.core.geotiff.compression.webp.Vp8Tables.DC_STEPS;
import static io.trinoraster.core.geotiff.compression.webp.Vp8Tables.TOKEN_PROBABILITIES;
import static io.trinoraster.core.geotiff.compression.webp.Vp8Tables.TOKEN_UPDATE_PROBABILITIES;
import static java.lang.Math.clamp;
import static java.lang.Math.max;
import static java.lang.Math.min;

/**
 * The settings of a key frame (sections 9 and 19.2 of RFC 6386).
 */
final class Vp8Header
{
    private static final int SEGMENTS = 4;
    private static final int[] SEGMENT_TREE = {2, 4, 0, -1, -2, -3};
    private static final int MAX_FILTER_LEVEL = 63;

    private final byte[] segmentProbabilities = {-1, -1, -1};
    private final int[] segmentLevels = new int[SEGMENTS];
    private final Steps[] steps = new Steps[SEGMENTS];
    private final byte[] tokenProbabilities = TOKEN_PROBABILITIES.clone();
    private final boolean hasSegmentMap;
    private final boolean simpleFilter;
    private final int frameLevel;
    private final int sharpness;
    private final int intraLevelDelta;
    private final int subblockLevelDelta;
    private final int partitions;
    private final int skipProbability;

    /**
     * The quantizer steps of the first coefficient of a block, and of the others.
     */
    record Steps(int lumaDc, int lumaAc, int meansDc, int meansAc, int chromaDc, int chromaAc) {}

    Vp8Header(BoolDecoder input)
    {
        // The colour space has one value, and clamping is always safe
        input.readNumber(2);
        boolean segmented = input.readFlag();
        hasSegmentMap = segmented && input.readFlag();
        boolean absolute = false;
        int[] segmentQuantizers = new int[SEGMENTS];
        if (segmented && input.readFlag()) {
            absolute = input.readFlag();
            Arrays.setAll(segmentQuantizers, _ -> input.readOptionalSigned(7));
            Arrays.setAll(segmentLevels, _ -> input.readOptionalSigned(6));
        }
        for (int i = 0; i < segmentProbabilities.length && hasSegmentMap; i++) {
            if (input.readFlag()) {
                segmentProbabilities[i] = (byte) input.readNumber(Byte.SIZE);
            }
        }

        simpleFilter = input.readFlag();
        frameLevel = input.readNumber(6);
        sharpness = input.readNumber(3);
        // Four by reference frame and four by mode, of which a key frame uses the first of each
        int[] deltas = new int[8];
        boolean hasDeltas = input.readFlag();
        if (hasDeltas && input.readFlag()) {
            Arrays.setAll(deltas, _ -> input.readOptionalSigned(6));
        }
        intraLevelDelta = deltas[0];
        subblockLevelDelta = deltas[4];
        partitions = 1 << input.readNumber(2);

        int quantizer = input.readNumber(7);
        int[] offsets = new int[5];
        Arrays.setAll(offsets, _ -> input.readOptionalSigned(4));
        for (int segment = 0; segment < SEGMENTS; segment++) {
            segmentLevels[segment] += absolute ? 0 : frameLevel;
            steps[segment] = stepsAt(segmentQuantizers[segment] + (absolute ? 0 : quantizer), offsets);
        }

        // Whether later frames keep the probabilities
        input.readFlag();
        for (int i = 0; i < tokenProbabilities.length; i++) {
            if (input.read(TOKEN_UPDATE_PROBABILITIES[i])) {
                tokenProbabilities[i] = (byte) input.readNumber(Byte.SIZE);
            }
        }
        skipProbability = input.readFlag() ? input.readNumber(Byte.SIZE) : -1;
    }

    private static Steps stepsAt(int quantizer, int[] offsets)
    {
        return new Steps(
                step(DC_STEPS, quantizer + offsets[0]),
                step(AC_STEPS, quantizer),
                2 * step(DC_STEPS, quantizer + offsets[1]),
                max(8, step(AC_STEPS, quantizer + offsets[2]) * 155 / 100),
                min(132, step(DC_STEPS, quantizer + offsets[3])),
                step(AC_STEPS, quantizer + offsets[4]));
    }

    private static int step(int[] table, int index)
    {
        return table[clamp(index, 0, table.length - 1)];
    }

    int readSegment(BoolDecoder input)
    {
        return hasSegmentMap ? input.readTree(SEGMENT_TREE, segmentProbabilities, 0) : 0;
    }

    /**
     * Whether a macroblock has no coefficients.
     */
    boolean readSkip(BoolDecoder input)
    {
        return skipProbability >= 0 && input.read(skipProbability);
    }

    int filterLevel(int segment, int lumaMode)
    {
        int level = segmentLevels[segment] + intraLevelDelta + (lumaMode == Vp8Plane.BY_SUBBLOCK ? subblockLevelDelta : 0);
        return frameLevel == 0 ? 0 : clamp(level, 0, MAX_FILTER_LEVEL);
    }

    Steps steps(int segment)
    {
        return steps[segment];
    }

    byte[] tokenProbabilities()
    {
        return tokenProbabilities;
    }

    boolean hasSimpleFilter()
    {
        return simpleFilter;
    }

    int sharpness()
    {
        return sharpness;
    }

    int partitions()
    {
        return partitions;
    }
}
