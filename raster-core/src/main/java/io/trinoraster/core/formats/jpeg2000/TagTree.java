package io.trinoraster.core.formats.jpeg2000;

import static java.lang.Math.ceilDiv;
import static java.lang.Math.max;

/**
 * A number for each code block of a precinct, coded as a quadtree of minima that is revealed bit by bit (ITU-T T.800, B.10.2).
 */
final class TagTree
{
    private final int width;
    private final int[][] atLeast;
    private final boolean[][] known;

    TagTree(int width, int height)
    {
        this.width = width;
        int depth = Integer.SIZE - Integer.numberOfLeadingZeros(max(width, height) - 1) + 1;
        atLeast = new int[depth][];
        known = new boolean[depth][];
        for (int level = 0; level < depth; level++) {
            atLeast[level] = new int[ceilDiv(width, 1 << level) * ceilDiv(height, 1 << level)];
            known[level] = new boolean[atLeast[level].length];
        }
    }

    /**
     * The block's number if it is below the limit, and otherwise no less than the limit.
     */
    int read(PacketInput input, int column, int row, int limit)
    {
        int value = 0;
        for (int level = atLeast.length - 1; level >= 0; level--) {
            int node = (row >> level) * ((width - 1 >> level) + 1) + (column >> level);
            value = max(value, atLeast[level][node]);
            while (!known[level][node] && value < limit) {
                if (input.bit()) {
                    known[level][node] = true;
                }
                else {
                    value++;
                }
            }
            atLeast[level][node] = value;
        }
        return value;
    }
}
