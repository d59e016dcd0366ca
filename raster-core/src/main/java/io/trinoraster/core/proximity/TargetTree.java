package io.trinoraster.core.proximity;

import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Pixels;

import java.util.Arrays;
import java.util.stream.IntStream;

import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.NaN;
import static java.lang.Double.POSITIVE_INFINITY;
import static java.lang.Double.isNaN;
import static java.lang.Math.max;
import static java.lang.Math.min;

/**
 * Finds the nearest target on any grid, in a tree of boxes around the targets' places in space.
 */
final class TargetTree
{
    interface Places
    {
        /**
         * X, Y and Z of a pixel's centre, or NaN.
         */
        double[] of(int column, int row);
    }

    private static final int LEAF_TARGETS = 8;
    private static final int TARGET_BYTES = 64;
    private static final double ROUNDING_ROOM = 1.001;
    private static final long EVEN_BITS = 0x5555_5555_5555_5555L;

    private final double[] targets;
    private final int count;
    // Three lowest and three highest coordinates for each node. The children of node n are 2n and 2n + 1
    private final double[] boxes;
    private int nearest;
    private double nearestSquared;

    private TargetTree(Pixels pixels, Places places)
    {
        long targetCount = IntStream.range(0, pixels.size()).filter(index -> Proximity.isTarget(pixels.value(index))).count();
        MemoryBudget.reserve(targetCount * TARGET_BYTES);
        // Along the Z-order curve, any range of targets is compact
        long[] keys = IntStream.range(0, pixels.size())
                .filter(index -> Proximity.isTarget(pixels.value(index)))
                .mapToLong(index -> Long.expand(index % pixels.width(), EVEN_BITS) | Long.expand(index / pixels.width(), ~EVEN_BITS))
                .toArray();
        Arrays.sort(keys);
        targets = new double[Math.multiplyExact(3, keys.length)];
        int placed = 0;
        for (long key : keys) {
            Cancellation.poll();
            double[] place = places.of((int) Long.compress(key, EVEN_BITS), (int) Long.compress(key, ~EVEN_BITS));
            if (!isNaN(place[0])) {
                System.arraycopy(place, 0, targets, 3 * placed, 3);
                placed++;
            }
        }
        count = placed;
        boxes = new double[6 * 4 * Integer.highestOneBit(count / LEAF_TARGETS + 1)];
        build(1, 0, count);
    }

    static void fill(Pixels pixels, Places places, Metric metric, double maxDistance, float[] distances)
    {
        TargetTree tree = new TargetTree(pixels, places);
        for (int row = 0; row < pixels.height(); row++) {
            Cancellation.poll();
            for (int column = 0; column < pixels.width(); column++) {
                int index = row * pixels.width() + column;
                distances[index] = Proximity.isTarget(pixels.value(index)) ? 0 : (float) tree.distance(places.of(column, row), metric, maxDistance);
            }
        }
    }

    private void build(int node, int from, int to)
    {
        Arrays.fill(boxes, 6 * node, 6 * node + 3, POSITIVE_INFINITY);
        Arrays.fill(boxes, 6 * node + 3, 6 * node + 6, NEGATIVE_INFINITY);
        if (to - from <= LEAF_TARGETS) {
            for (int target = from; target < to; target++) {
                include(node, targets, 3 * target);
            }
            return;
        }
        build(2 * node, from, (from + to) / 2);
        build(2 * node + 1, (from + to) / 2, to);
        for (int corner = 0; corner < 4; corner++) {
            include(node, boxes, 12 * node + 3 * corner);
        }
    }

    private void include(int node, double[] coordinates, int offset)
    {
        for (int axis = 0; axis < 3; axis++) {
            boxes[6 * node + axis] = min(boxes[6 * node + axis], coordinates[offset + axis]);
            boxes[6 * node + 3 + axis] = max(boxes[6 * node + 3 + axis], coordinates[offset + axis]);
        }
    }

    private double distance(double[] place, Metric metric, double maxDistance)
    {
        if (count == 0 || isNaN(place[0])) {
            return NaN;
        }
        // The last pixel's target rules out most of the tree. If none is within reach, it stays, and is too far
        nearestSquared = min(squared(place, nearest), ROUNDING_ROOM * maxDistance * maxDistance);
        search(place, 1, 0, count);
        double x = place[0] - targets[3 * nearest];
        double y = place[1] - targets[3 * nearest + 1];
        return metric.distance(x * x + y * y, place[2], targets[3 * nearest + 2]);
    }

    private void search(double[] place, int node, int from, int to)
    {
        double toBox = 0;
        for (int axis = 0; axis < 3; axis++) {
            double outside = max(0, max(boxes[6 * node + axis] - place[axis], place[axis] - boxes[6 * node + 3 + axis]));
            toBox += outside * outside;
        }
        if (toBox >= nearestSquared) {
            return;
        }
        if (to - from > LEAF_TARGETS) {
            search(place, 2 * node, from, (from + to) / 2);
            search(place, 2 * node + 1, (from + to) / 2, to);
            return;
        }
        for (int target = from; target < to; target++) {
            double squared = squared(place, target);
            if (squared < nearestSquared) {
                nearestSquared = squared;
                nearest = target;
            }
        }
    }

    private double squared(double[] place, int target)
    {
        double x = place[0] - targets[3 * target];
        double y = place[1] - targets[3 * target + 1];
        double z = place[2] - targets[3 * target + 2];
        return x * x + y * y + z * z;
    }
}
