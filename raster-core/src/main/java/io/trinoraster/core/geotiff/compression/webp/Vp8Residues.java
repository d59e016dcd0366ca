package io.trinoraster.core.geotiff.compression.webp;

import io.trinoraster.core.geotiff.compression.webp.Vp8Header.Steps;

import java.util.Arrays;

/**
 * Reads the coefficients of one macroblock after another (section 13 of RFC 6386): 16 blocks of luma and 4 of each chroma, with 16 coefficients each.
 */
final class Vp8Residues
{
    static final int BLOCK = 16;
    static final int LUMA_BLOCKS = 16;
    static final int CHROMA_BLOCKS = 4;

    private static final int LUMA_WITHOUT_MEAN = 0;
    private static final int MEANS = 1;
    private static final int CHROMA = 2;
    private static final int LUMA = 3;
    private static final int[] BANDS = {0, 1, 2, 3, 6, 4, 5, 6, 6, 6, 6, 6, 6, 6, 6, 7};
    private static final int[] ZIGZAG = {0, 1, 4, 8, 5, 2, 3, 6, 9, 12, 13, 10, 7, 11, 14, 15};
    // The leaves are the magnitudes 2 to 4 and then the six categories of larger ones
    private static final int[] MAGNITUDE_TREE = {2, 6, -2, 4, -3, -4, 8, 10, -5, -6, 12, 14, -7, -8, -9, -10};
    private static final int FIRST_CATEGORY = 5;
    private static final int[][] EXTRA_BITS = {{159}, {165, 145}, {173, 148, 140}, {176, 155, 140, 135}, {180, 157, 141, 134, 130}, {254, 254, 243, 230, 196, 177, 153, 140, 133, 130, 129}};
    // Along an edge of a macroblock: 4 for luma, 2 for each chroma, and 1 for the means
    private static final int CONTEXTS = 9;
    private static final int MEANS_CONTEXT = 8;

    private final byte[] probabilities;
    private final int[] coefficients = new int[(LUMA_BLOCKS + 2 * CHROMA_BLOCKS) * BLOCK];
    private final int[] means = new int[BLOCK];
    // 1 where the neighbouring block had coefficients
    private final int[][] above;
    private final int[] left = new int[CONTEXTS];

    Vp8Residues(Vp8Header header, int columns)
    {
        probabilities = header.tokenProbabilities();
        above = new int[columns][CONTEXTS];
    }

    int[] coefficients()
    {
        return coefficients;
    }

    void startRow()
    {
        Arrays.fill(left, 0);
    }

    void skip(int column, int lumaMode)
    {
        Arrays.fill(coefficients, 0);
        int contexts = lumaMode == Vp8Plane.BY_SUBBLOCK ? MEANS_CONTEXT : CONTEXTS;
        Arrays.fill(above[column], 0, contexts, 0);
        Arrays.fill(left, 0, contexts, 0);
    }

    /**
     * Says whether there was any coefficient.
     */
    boolean read(BoolDecoder input, int column, int lumaMode, Steps steps)
    {
        Arrays.fill(coefficients, 0);
        int[] top = above[column];
        int lumaType = LUMA;
        if (lumaMode != Vp8Plane.BY_SUBBLOCK) {
            lumaType = LUMA_WITHOUT_MEAN;
            Arrays.fill(means, 0);
            left[MEANS_CONTEXT] = readBlock(input, MEANS, top[MEANS_CONTEXT] + left[MEANS_CONTEXT], steps.meansDc(), steps.meansAc(), means, 0);
            top[MEANS_CONTEXT] = left[MEANS_CONTEXT];
            spreadMeans();
        }
        for (int block = 0; block < LUMA_BLOCKS; block++) {
            left[block / 4] = readBlock(input, lumaType, top[block % 4] + left[block / 4], steps.lumaDc(), steps.lumaAc(), coefficients, block * BLOCK);
            top[block % 4] = left[block / 4];
        }
        for (int block = 0; block < 2 * CHROMA_BLOCKS; block++) {
            int x = 4 + block / CHROMA_BLOCKS * 2 + block % 2;
            int y = 4 + block / 2;
            left[y] = readBlock(input, CHROMA, top[x] + left[y], steps.chromaDc(), steps.chromaAc(), coefficients, (LUMA_BLOCKS + block) * BLOCK);
            top[x] = left[y];
        }
        for (int coefficient : coefficients) {
            if (coefficient != 0) {
                return true;
            }
        }
        return false;
    }

    /**
     * Returns 1 if the block has any token, else 0.
     */
    private int readBlock(BoolDecoder input, int type, int firstContext, int dcStep, int acStep, int[] target, int offset)
    {
        int first = type == LUMA_WITHOUT_MEAN ? 1 : 0;
        int context = firstContext;
        boolean mayEnd = true;
        for (int i = first; i < BLOCK; i++) {
            int nodes = ((type * 8 + BANDS[i]) * 3 + context) * 11;
            if (mayEnd && !input.read(probabilities[nodes])) {
                return i > first ? 1 : 0;
            }
            mayEnd = input.read(probabilities[nodes + 1]);
            context = 0;
            if (mayEnd) {
                int magnitude = input.read(probabilities[nodes + 2]) ? readMagnitude(input, nodes + 3) : 1;
                context = Math.min(magnitude, 2);
                target[offset + ZIGZAG[i]] = (input.readFlag() ? -magnitude : magnitude) * (i == 0 ? dcStep : acStep);
            }
        }
        return 1;
    }

    private int readMagnitude(BoolDecoder input, int nodes)
    {
        int token = input.readTree(MAGNITUDE_TREE, probabilities, nodes);
        if (token < FIRST_CATEGORY) {
            return token;
        }
        int extra = 0;
        for (int probability : EXTRA_BITS[token - FIRST_CATEGORY]) {
            extra = extra << 1 | input.readBit(probability);
        }
        return 3 + (2 << token - FIRST_CATEGORY) + extra;
    }

    // The inverse Walsh-Hadamard transform, whose results are the first coefficients of the luma blocks
    private void spreadMeans()
    {
        for (int i = 0; i < 4; i++) {
            butterfly(i, 4);
        }
        for (int i = 0; i < 4; i++) {
            butterfly(4 * i, 1);
        }
        for (int block = 0; block < LUMA_BLOCKS; block++) {
            coefficients[block * BLOCK] = means[block] + 3 >> 3;
        }
    }

    private void butterfly(int start, int step)
    {
        int outerSum = means[start] + means[start + 3 * step];
        int outerDifference = means[start] - means[start + 3 * step];
        int innerSum = means[start + step] + means[start + 2 * step];
        int innerDifference = means[start + step] - means[start + 2 * step];
        means[start] = outerSum + innerSum;
        means[start + step] = outerDifference + innerDifference;
        means[start + 2 * step] = outerSum - innerSum;
        means[start + 3 * step] = outerDifference - innerDifference;
    }
}
