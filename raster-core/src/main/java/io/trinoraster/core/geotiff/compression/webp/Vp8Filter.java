package io.trinoraster.core.geotiff.compression.webp;

import static java.lang.Math.abs;
import static java.lang.Math.clamp;
import static java.lang.Math.max;
import static java.lang.Math.min;

/**
 * Smooths the edges of one macroblock, once the whole frame is built (section 15 of RFC 6386).
 *
 * @param inner whether the edges between its subblocks are smoothed too
 */
record Vp8Filter(int column, int row, boolean simple, boolean inner, int level, int sharpness)
{
    private static final int SUBBLOCK = 4;

    void apply(Vp8Plane plane)
    {
        int size = plane.blockSize();
        int start = plane.index(column * size, row * size);
        int end = inner ? size : 1;
        for (int x = column == 0 ? SUBBLOCK : 0; x < end; x += SUBBLOCK) {
            smoothEdge(plane, start + x, plane.stride(), 1, x == 0);
        }
        for (int y = row == 0 ? SUBBLOCK : 0; y < end; y += SUBBLOCK) {
            smoothEdge(plane, start + y * plane.stride(), 1, plane.stride(), y == 0);
        }
    }

    private void smoothEdge(Vp8Plane plane, int start, int along, int across, boolean outer)
    {
        int interiorLimit = max(1, sharpness == 0 ? level : min(level >> (sharpness > 4 ? 2 : 1), 9 - sharpness));
        int edgeLimit = 2 * level + interiorLimit + (outer ? 4 : 0);
        int varianceLimit = (level >= 15 ? 1 : 0) + (level >= 40 ? 1 : 0);
        for (int index = start; index < start + plane.blockSize() * along; index += along) {
            int jump = plane.get(index) - plane.get(index - across);
            int wideJump = plane.get(index - 2 * across) - plane.get(index + across);
            if (2 * abs(jump) + abs(wideJump) / 2 > edgeLimit || (!simple && roughness(plane, index, across, 3) > interiorLimit)) {
                continue;
            }
            int adjustment = signedByte(3 * jump + signedByte(wideJump));
            if (simple || roughness(plane, index, across, 1) > varianceLimit) {
                move(plane, index, across, 0, signedByte(adjustment + 3) >> 3, signedByte(adjustment + 4) >> 3);
            }
            else if (outer) {
                for (int distance = 0; distance < 3; distance++) {
                    int amount = 9 * (3 - distance) * adjustment + 63 >> 7;
                    move(plane, index, across, distance, amount, amount);
                }
            }
            else {
                int amount = signedByte(3 * jump + 4) >> 3;
                move(plane, index, across, 0, signedByte(3 * jump + 3) >> 3, amount);
                move(plane, index, across, 1, amount + 1 >> 1, amount + 1 >> 1);
            }
        }
    }

    /**
     * The largest of so many steps between neighbours on each side of the edge.
     */
    private static int roughness(Vp8Plane plane, int index, int across, int steps)
    {
        int largest = 0;
        for (int i = 0; i < steps; i++) {
            largest = max(largest, abs(plane.get(index + i * across) - plane.get(index + (i + 1) * across)));
            largest = max(largest, abs(plane.get(index - (i + 1) * across) - plane.get(index - (i + 2) * across)));
        }
        return largest;
    }

    private static void move(Vp8Plane plane, int index, int across, int distance, int raiseBefore, int lowerAfter)
    {
        int before = index - (distance + 1) * across;
        int after = index + distance * across;
        plane.set(before, plane.get(before) + raiseBefore);
        plane.set(after, plane.get(after) - lowerAfter);
    }

    private static int signedByte(int value)
    {
        return clamp(value, Byte.MIN_VALUE, Byte.MAX_VALUE);
    }
}
