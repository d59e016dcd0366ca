package io.trinoraster.core.vectorize;

import io.trinoraster.core.memory.GrowingResult;
import io.trinoraster.core.model.Cancellation;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.CoordinateList;

import java.util.Arrays;
import java.util.BitSet;

import static java.lang.Math.floor;
import static java.lang.Math.max;
import static java.lang.Math.min;

/**
 * The places where levels cross the edges between pixels, and the links that join them into lines. Levels are the whole numbers,
 * and a value that equals a level is above it. An edge's crossings lie in a row, so an edge is known by the number that, added to a level, gives its crossing.
 */
final class ContourLines
{
    interface Sink
    {
        void accept(int level, Coordinate[] vertices);
    }

    private static final int VERTEX_BYTES = 64;
    private static final int LINE_BYTES = 256;
    private static final int END = -1;

    private final GrowingResult size = new GrowingResult("The array of contours");
    private final BitSet hasPrevious = new BitSet();
    private double[] positions = new double[0];
    private int[] levels = new int[0];
    private int[] next = new int[0];
    private int count;

    int addEdge(double fromColumn, double fromRow, double from, double toColumn, double toRow, double to)
    {
        double lowest = floor(min(from, to)) + 1;
        double crossings = floor(max(from, to)) + 1 - lowest;
        if (!(crossings > 0)) {
            return 0;
        }
        size.add(crossings * VERTEX_BYTES);
        if (count + crossings > next.length) {
            int capacity = (int) (1.5 * (count + crossings));
            positions = Arrays.copyOf(positions, 2 * capacity);
            levels = Arrays.copyOf(levels, capacity);
            next = Arrays.copyOf(next, capacity);
        }
        int edge = count - (int) lowest;
        for (int level = (int) lowest; level < lowest + crossings; level++) {
            double share = (level - from) / (to - from);
            positions[2 * count] = fromColumn + share * (toColumn - fromColumn);
            positions[2 * count + 1] = fromRow + share * (toRow - fromRow);
            levels[count] = level;
            next[count] = END;
            count++;
        }
        return edge;
    }

    /**
     * Links the crossings of a square's four edges, with the higher ground always on the same side.
     */
    void addSquare(double upperLeft, double upperRight, double lowerLeft, double lowerRight, int top, int left, int right, int bottom)
    {
        int highest = (int) floor(max(max(upperLeft, upperRight), max(lowerLeft, lowerRight)));
        for (int level = (int) floor(min(min(upperLeft, upperRight), min(lowerLeft, lowerRight))) + 1; level <= highest; level++) {
            int highCorners = (upperLeft >= level ? 8 : 0) | (upperRight >= level ? 4 : 0) | (lowerRight >= level ? 2 : 0) | (lowerLeft >= level ? 1 : 0);
            // As in GDAL, a saddle always cuts off the upper right and lower left corners
            if (highCorners == 0b1010) {
                link(top + level, right + level);
                link(bottom + level, left + level);
            }
            else if (highCorners == 0b0101) {
                link(right + level, top + level);
                link(left + level, bottom + level);
            }
            else {
                link(exitEdge(highCorners, top, right, bottom, left) + level, exitEdge(~highCorners, top, right, bottom, left) + level);
            }
        }
    }

    /**
     * The edge on which a clockwise walk leaves the corners whose bits are set.
     */
    private static int exitEdge(int corners, int top, int right, int bottom, int left)
    {
        if ((corners & 0b1100) == 0b1000) {
            return top;
        }
        if ((corners & 0b0110) == 0b0100) {
            return right;
        }
        return (corners & 0b0011) == 0b0010 ? bottom : left;
    }

    private void link(int from, int to)
    {
        next[from] = to;
        hasPrevious.set(to);
    }

    /**
     * Gives the open lines and then the rings, in columns and rows. Those without length are left out.
     */
    void drain(Sink sink)
    {
        for (int start = hasPrevious.nextClearBit(0); start < count; start = hasPrevious.nextClearBit(start + 1)) {
            drainLine(start, sink);
        }
        for (int start = 0; start < count; start++) {
            if (next[start] != END) {
                drainLine(start, sink);
            }
        }
    }

    private void drainLine(int start, Sink sink)
    {
        Cancellation.poll();
        CoordinateList vertices = new CoordinateList();
        int vertex = start;
        while (vertex != END) {
            vertices.add(new Coordinate(positions[2 * vertex], positions[2 * vertex + 1]), false);
            int following = next[vertex];
            next[vertex] = END;
            vertex = following;
        }
        if (vertices.size() > 1) {
            size.add(LINE_BYTES);
            sink.accept(levels[start], vertices.toCoordinateArray());
        }
    }
}
