package io.trinoraster.core.formats.jpeg2000;

import java.util.Arrays;
import java.util.List;

import static io.trinoraster.core.formats.jpeg2000.Jpeg2000Exception.damaged;
import static io.trinoraster.core.formats.jpeg2000.Jpeg2000Exception.unsupported;
import static java.lang.Math.ceilDiv;
import static java.lang.Math.min;

/**
 * Decodes code blocks, one bit plane after another, in stripes of four rows (ITU-T T.800, annex D). Not thread-safe.
 * <p>
 * Each column of a stripe has one word of flags. Its low 18 bits tell which coefficients are significant, in three columns and six rows
 * around it, so shifting by three for each row brings that row's neighbourhood into the low nine bits.
 */
final class BlockDecoder
{
    // With one more bit that stands for half of the last plane, a coefficient fits an int
    static final int MAX_PLANES = 30;

    private static final int SELF = 1 << 4;
    private static final int NEIGHBOURS = 0x1FF & ~SELF;
    private static final int VISITED = 1 << 19;
    private static final int REFINED = 1 << 20;
    private static final int EVERY_ROW = 0b1001001001;
    private static final int FIRST_SIGN_CONTEXT = 9;
    private static final int FIRST_REFINEMENT_CONTEXT = 14;
    private static final byte[][] SIGNIFICANCE_CONTEXTS = Arrays.stream(Subband.values()).map(BlockDecoder::significanceContexts).toArray(byte[][]::new);

    private final BitDecoder bits = new BitDecoder();
    // Both have a border of one all round
    private final int[] values = new int[(1024 + 2) * (4 + 2)];
    private final int[] flags = new int[(1024 + 2) * (1 + 2)];
    private int width;
    private int height;
    private int stride;
    private byte[] contexts;
    private boolean causal;
    private boolean raw;

    /**
     * @param data the block's pieces, one after another
     */
    void decode(CodeBlock block, byte[] data, Coding coding, int bitPlanes)
    {
        int plane = bitPlanes - block.zeroPlanes();
        if (plane > MAX_PLANES) {
            throw unsupported("coefficients of %s bits", plane);
        }
        if (block.passes() > 3 * plane - 2) {
            throw damaged("a code block has more passes than its bits need");
        }
        width = block.area().width();
        height = block.area().height();
        stride = width + 2;
        contexts = SIGNIFICANCE_CONTEXTS[block.subband().ordinal()];
        causal = coding.ignoresNextStripe();
        Arrays.fill(values, 0, stride * (height + 2), 0);
        Arrays.fill(flags, 0, stride * (ceilDiv(height, 4) + 2), 0);
        bits.resetContexts();

        List<CodeBlock.Piece> pieces = block.pieces();
        int piece = 0;
        int offset = 0;
        for (int pass = 0; pass < block.passes(); pass++) {
            if (coding.startsSegment(pass)) {
                int start = offset;
                do {
                    offset += pieces.get(piece++).length();
                }
                while (piece < pieces.size() && !coding.startsSegment(pieces.get(piece).firstPass()));
                startSegment(coding, pass, data, start, offset - start);
            }
            switch (pass % 3) {
                case 1 -> propagateSignificance(1 << plane);
                case 2 -> refine(1 << plane);
                default -> {
                    cleanUp(1 << plane);
                    for (int symbol = 0; symbol < 4 && coding.hasSegmentationSymbols(); symbol++) {
                        bits.decode(BitDecoder.UNIFORM_CONTEXT);
                    }
                    plane--;
                }
            }
            if (coding.resetsContexts()) {
                bits.resetContexts();
            }
        }
    }

    /**
     * Twice the coefficient in the block that was decoded last, at the middle of what its known bits leave open.
     */
    int doubled(int column, int row)
    {
        return values[(row + 1) * stride + column + 1];
    }

    private void startSegment(Coding coding, int pass, byte[] data, int start, int length)
    {
        raw = coding.isRaw(pass);
        if (raw) {
            bits.startRaw(data, start, length);
        }
        else {
            bits.start(data, start, length);
        }
    }

    private void propagateSignificance(int bit)
    {
        for (int top = 0; top < height; top += 4) {
            int rows = min(4, height - top);
            int firstWord = (top / 4 + 1) * stride + 1;
            for (int column = 0; column < width; column++) {
                int word = firstWord + column;
                int state = flags[word];
                if (state == 0 || (state & SELF * EVERY_ROW) == SELF * EVERY_ROW) {
                    continue;
                }
                for (int row = 0; row < rows; row++) {
                    int around = state >>> 3 * row;
                    if ((around & SELF) == 0 && (around & NEIGHBOURS) != 0) {
                        if ((raw ? bits.rawBit() : bits.decode(contexts[around & 0x1FF])) != 0) {
                            state |= becomeSignificant(word, row, (top + row + 1) * stride + column + 1, bit);
                        }
                        state |= VISITED << 3 * row;
                    }
                }
                flags[word] = state;
            }
        }
    }

    private void refine(int bit)
    {
        int half = bit >> 1;
        for (int top = 0; top < height; top += 4) {
            int firstWord = (top / 4 + 1) * stride + 1;
            for (int column = 0; column < width; column++) {
                int state = flags[firstWord + column];
                // Significant, and not just since the last pass
                int due = state & ~(state >>> 15) & SELF * EVERY_ROW;
                flags[firstWord + column] = state | due << 16;
                for (int index = (top + 1) * stride + column + 1; due != 0; index += stride) {
                    if ((due & SELF) != 0) {
                        int context = FIRST_REFINEMENT_CONTEXT + ((state & REFINED) != 0 ? 2 : Integer.signum(state & NEIGHBOURS));
                        int value = values[index];
                        int lowers = ((raw ? bits.rawBit() : bits.decode(context)) - 1) ^ value >> 31;
                        values[index] = value + ((half ^ lowers) - lowers);
                    }
                    due >>>= 3;
                    state >>>= 3;
                }
            }
        }
    }

    private void cleanUp(int bit)
    {
        for (int top = 0; top < height; top += 4) {
            int rows = min(4, height - top);
            int firstWord = (top / 4 + 1) * stride + 1;
            for (int column = 0; column < width; column++) {
                int word = firstWord + column;
                int state = flags[word];
                int row = 0;
                if (state == 0 && rows == 4) {
                    if (bits.decode(BitDecoder.RUN_CONTEXT) == 0) {
                        continue;
                    }
                    row = bits.decode(BitDecoder.UNIFORM_CONTEXT) << 1 | bits.decode(BitDecoder.UNIFORM_CONTEXT);
                    state = becomeSignificant(word, row, (top + row + 1) * stride + column + 1, bit);
                    row++;
                }
                else if (((state | state >>> 15) & SELF * EVERY_ROW) == SELF * EVERY_ROW) {
                    row = rows;
                }
                for (; row < rows; row++) {
                    int around = state >>> 3 * row;
                    if ((around & (SELF | VISITED)) == 0 && bits.decode(contexts[around & 0x1FF]) != 0) {
                        state |= becomeSignificant(word, row, (top + row + 1) * stride + column + 1, bit);
                    }
                }
                flags[word] = state & ~(VISITED * EVERY_ROW);
            }
        }
    }

    /**
     * Reads the sign, and tells the neighbours. Returns the flag for the column's own word.
     */
    private int becomeSignificant(int word, int row, int index, int bit)
    {
        int negative;
        if (raw) {
            negative = bits.rawBit();
        }
        else {
            // Table D.3 is symmetric: opposite signs around give the same context, and flip the result
            int across = Integer.signum(Integer.signum(values[index - 1]) + Integer.signum(values[index + 1]));
            int down = Integer.signum(Integer.signum(values[index - stride]) + (causal && row == 3 ? 0 : Integer.signum(values[index + stride])));
            int leaning = 3 * across + down;
            negative = bits.decode(FIRST_SIGN_CONTEXT + Math.abs(leaning)) ^ leaning >>> 31;
        }
        values[index] = ((bit | bit >> 1) ^ -negative) + negative;

        int self = SELF << 3 * row;
        flags[word - 1] |= self << 1;
        flags[word + 1] |= self >> 1;
        if (row == 0 && !causal) {
            markInOtherStripe(word - stride, SELF << 12);
        }
        else if (row == 3) {
            markInOtherStripe(word + stride, SELF >> 3);
        }
        return self;
    }

    private void markInOtherStripe(int word, int flag)
    {
        flags[word - 1] |= flag << 1;
        flags[word] |= flag;
        flags[word + 1] |= flag >> 1;
    }

    // Table D.1
    private static byte[] significanceContexts(Subband subband)
    {
        byte[] contexts = new byte[512];
        for (int around = 0; around < contexts.length; around++) {
            int across = Integer.bitCount(around & 0b000_101_000);
            int down = Integer.bitCount(around & 0b010_000_010);
            int diagonal = Integer.bitCount(around & 0b101_000_101);
            contexts[around] = (byte) switch (subband) {
                case LL, LH -> directedContext(across, down, diagonal);
                case HL -> directedContext(down, across, diagonal);
                case HH -> min(8, 3 * diagonal + min(across + down, diagonal == 2 ? 1 : 2));
            };
        }
        return contexts;
    }

    private static int directedContext(int along, int against, int diagonal)
    {
        return switch (along) {
            case 2 -> 8;
            case 1 -> against > 0 ? 7 : 5 + min(diagonal, 1);
            default -> against > 0 ? 2 + against : min(diagonal, 2);
        };
    }
}
