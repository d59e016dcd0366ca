package io.trinoraster.core.formats.jpeg2000;

import java.util.Arrays;

/**
 * The adaptive arithmetic decoder of a code block's decisions, and the plain bits of the passes that bypass it (ITU-T T.800, annex C and D.6).
 */
final class BitDecoder
{
    static final int RUN_CONTEXT = 17;
    static final int UNIFORM_CONTEXT = 18;

    // Table C.2: the less likely symbol's probability, the next state after each symbol, and whether the two then swap
    private static final int[][] STATES = {
            {0x5601, 1, 1, 1}, {0x3401, 2, 6, 0}, {0x1801, 3, 9, 0}, {0x0AC1, 4, 12, 0}, {0x0521, 5, 29, 0}, {0x0221, 38, 33, 0},
            {0x5601, 7, 6, 1}, {0x5401, 8, 14, 0}, {0x4801, 9, 14, 0}, {0x3801, 10, 14, 0}, {0x3001, 11, 17, 0}, {0x2401, 12, 18, 0},
            {0x1C01, 13, 20, 0}, {0x1601, 29, 21, 0}, {0x5601, 15, 14, 1}, {0x5401, 16, 14, 0}, {0x5101, 17, 15, 0}, {0x4801, 18, 16, 0},
            {0x3801, 19, 17, 0}, {0x3401, 20, 18, 0}, {0x3001, 21, 19, 0}, {0x2801, 22, 19, 0}, {0x2401, 23, 20, 0}, {0x2201, 24, 21, 0},
            {0x1C01, 25, 22, 0}, {0x1801, 26, 23, 0}, {0x1601, 27, 24, 0}, {0x1401, 28, 25, 0}, {0x1201, 29, 26, 0}, {0x1101, 30, 27, 0},
            {0x0AC1, 31, 28, 0}, {0x09C1, 32, 29, 0}, {0x08A1, 33, 30, 0}, {0x0521, 34, 31, 0}, {0x0441, 35, 32, 0}, {0x02A1, 36, 33, 0},
            {0x0221, 37, 34, 0}, {0x0141, 38, 35, 0}, {0x0111, 39, 36, 0}, {0x0085, 40, 37, 0}, {0x0049, 41, 38, 0}, {0x0025, 42, 39, 0},
            {0x0015, 43, 40, 0}, {0x0009, 44, 41, 0}, {0x0005, 45, 42, 0}, {0x0001, 45, 43, 0}, {0x5601, 46, 46, 0},
    };

    // A context has its state's probability in the high half, and in the low half its place here, whose bit 2 is the likely symbol.
    // At that place it stands unchanged. Two further is what follows the likely symbol, and three further what follows the other.
    private static final int[] NEXT = new int[512];

    static {
        for (int state = 0; state < STATES.length; state++) {
            for (int likely = 0; likely < 2; likely++) {
                int place = 4 * (2 * state + likely);
                NEXT[place] = context(state, likely);
                NEXT[place + 2] = context(STATES[state][1], likely);
                NEXT[place + 3] = context(STATES[state][2], likely ^ STATES[state][3]);
            }
        }
    }

    private static final int TOP = 44;

    private final int[] contexts = new int[32];
    private byte[] data;
    private int position;
    private int end;
    private int previous;
    private int interval;
    // The standard's code register in the 16 bits from TOP up, and the bits that follow it beneath
    private long code;
    private int bitsLeft;

    private static int context(int state, int likely)
    {
        return STATES[state][0] << 16 | 4 * (2 * state + likely);
    }

    void resetContexts()
    {
        Arrays.fill(contexts, context(0, 0));
        contexts[0] = context(4, 0);
        contexts[RUN_CONTEXT] = context(3, 0);
        contexts[UNIFORM_CONTEXT] = context(46, 0);
    }

    void startRaw(byte[] bytes, int start, int length)
    {
        data = bytes;
        position = start;
        end = start + length;
        previous = 0;
        bitsLeft = 0;
    }

    int rawBit()
    {
        if (bitsLeft == 0) {
            bitsLeft = previous == 0xFF ? 7 : 8;
            previous = position < end ? Byte.toUnsignedInt(data[position++]) : 0xFF;
        }
        bitsLeft--;
        return previous >> bitsLeft & 1;
    }

    void start(byte[] bytes, int start, int length)
    {
        startRaw(bytes, start, length);
        code = 0;
        bitsLeft = -15;
        interval = 0x8000;
        refill();
    }

    /**
     * It has no branch on the symbol, since the low bits of imagery are noise that no processor predicts.
     */
    int decode(int contextNumber)
    {
        int context = contexts[contextNumber & 31];
        int probability = context >>> 16;
        int rest = interval - probability;
        long above = code - ((long) probability << TOP);
        // Each is -1 for yes, and 0 for no
        long inLower = above >> 63;
        int exchanged = rest - probability >> 31;
        int unlikely = ((int) inLower ^ exchanged) & 1;
        int width = inLower == 0 ? rest : probability;
        int shift = Integer.numberOfLeadingZeros(width) - 16;
        contexts[contextNumber & 31] = NEXT[context + (width - 0x8000 >> 31 & 2) + unlikely & 511];
        interval = width << shift;
        code = (inLower == 0 ? above : code) << shift;
        bitsLeft -= shift;
        if (bitsLeft < 0) {
            refill();
        }
        return (context >> 2 ^ unlikely) & 1;
    }

    // Past the data's end or a marker, the bits are ones. After 0xFF a byte's top bit is a carry
    private void refill()
    {
        while (bitsLeft <= TOP - Byte.SIZE) {
            int next = position < end ? Byte.toUnsignedInt(data[position]) : 0xFF;
            if (previous == 0xFF && next > 0x8F) {
                bitsLeft += 8;
                code += 0xFFL << TOP - bitsLeft;
            }
            else {
                bitsLeft += previous == 0xFF ? 7 : 8;
                code += (long) next << TOP - bitsLeft;
                previous = next;
                position++;
            }
        }
    }
}
