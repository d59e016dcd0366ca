package io.trinoraster.core.proximity;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.crs.BlockPlaces;
import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Window;
import org.locationtech.jts.math.Vector3D;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;
import static java.lang.Math.ceilDiv;
import static java.lang.Math.max;
import static java.lang.Math.min;
import static java.lang.Math.multiplyExact;
import static java.lang.Math.sqrt;

/**
 * A quadtree of a raster's pixels as places in space, with the places of the targets in the order of its leaves.
 */
final class TargetTree
{
    static final int LEAF_SIDE = 8;
    static final int LEAF_PIXELS = LEAF_SIDE * LEAF_SIDE;

    // With its share of the nodes above it
    private static final int LEAF_BYTES = 320;
    private static final int INTERPOLATED_SIDE = 128;
    // In pixels
    private static final double PLACE_TOLERANCE = 1e-6;
    private static final int EVEN_BITS = 0b010101;

    /**
     * @param interpolated null where each pixel's place must be computed
     * @param firstTarget with {@code endTarget}, the range of its targets
     * @param hasOthers whether it has a pixel that is no target
     */
    record Node(Window window, BlockPlaces interpolated, Ball ball, int firstTarget, int endTarget, boolean hasOthers, List<Node> children)
    {
        boolean hasTargets()
        {
            return firstTarget < endTarget;
        }
    }

    private final Pixels pixels;
    private final BlockPlaces.Exact exact;
    private final double[] targets;
    private final double[] leafPlaces = new double[3 * LEAF_PIXELS];
    private final Node root;
    private int targetCount;

    TargetTree(Pixels pixels, BlockPlaces.Exact exact)
    {
        this.pixels = pixels;
        this.exact = exact;
        int count = (int) IntStream.range(0, pixels.size()).filter(this::isTarget).count();
        MemoryBudget.reserve(3L * Double.BYTES * count + (long) LEAF_BYTES * ceilDiv(pixels.width(), LEAF_SIDE) * ceilDiv(pixels.height(), LEAF_SIDE));
        targets = new double[multiplyExact(3, count)];
        root = build(pixels.window(), null);
    }

    /**
     * Null if no pixel is on the Earth.
     */
    Node root()
    {
        return root;
    }

    double[] targets()
    {
        return targets;
    }

    boolean isTarget(int pixel)
    {
        return Proximity.isTarget(pixels.value(pixel));
    }

    /**
     * The pixel at a position in a leaf. Positions follow the Z-order curve, so that each quarter of a square is a quarter of its range.
     */
    int pixelAt(Window leaf, int position)
    {
        return (leaf.y() + Integer.compress(position, EVEN_BITS << 1)) * pixels.width() + leaf.x() + Integer.compress(position, EVEN_BITS);
    }

    /**
     * The places of a leaf's pixels by position, with an X of NaN where there is none. The array is used again.
     */
    double[] places(Window leaf, BlockPlaces interpolated)
    {
        Arrays.fill(leafPlaces, NaN);
        for (int row = 0; row < leaf.height(); row++) {
            if (interpolated != null) {
                interpolated.moveTo(leaf.y() + row + 0.5);
            }
            for (int column = 0; column < leaf.width(); column++) {
                double x = leaf.x() + column + 0.5;
                Vector3D place = interpolated == null ? exact.at(x, leaf.y() + row + 0.5) : null;
                int offset = 3 * (Integer.expand(column, EVEN_BITS) | Integer.expand(row, EVEN_BITS << 1));
                leafPlaces[offset] = place == null ? interpolated.along(0, x) : place.getX();
                leafPlaces[offset + 1] = place == null ? interpolated.along(1, x) : place.getY();
                leafPlaces[offset + 2] = place == null ? interpolated.along(2, x) : place.getZ();
            }
        }
        return leafPlaces;
    }

    private Node build(Window window, BlockPlaces inherited)
    {
        int side = max(window.width(), window.height());
        BlockPlaces interpolated = inherited == null && side <= INTERPOLATED_SIDE ? interpolate(window) : inherited;
        if (side <= LEAF_SIDE) {
            return buildLeaf(window, interpolated);
        }
        Cancellation.poll();
        int firstTarget = targetCount;
        int half = Integer.highestOneBit(side - 1);
        List<Node> children = new ArrayList<>();
        List<Ball> balls = new ArrayList<>();
        boolean hasOthers = false;
        for (int y = 0; y < window.height(); y += half) {
            for (int x = 0; x < window.width(); x += half) {
                Node child = build(new Window(window.x() + x, window.y() + y, min(half, window.width() - x), min(half, window.height() - y)), interpolated);
                if (child != null) {
                    children.add(child);
                    balls.add(child.ball());
                    hasOthers |= child.hasOthers();
                }
            }
        }
        return children.isEmpty() ? null : new Node(window, interpolated, Ball.around(balls), firstTarget, targetCount, hasOthers, children);
    }

    private BlockPlaces interpolate(Window window)
    {
        BlockPlaces places = new BlockPlaces(window, exact);
        if (!(places.error() < PLACE_TOLERANCE * sqrt(places.pixelArea()))) {
            return null;
        }
        MemoryBudget.reserve(BlockPlaces.BYTES);
        return places;
    }

    private Node buildLeaf(Window window, BlockPlaces interpolated)
    {
        double[] places = places(window, interpolated);
        int firstTarget = targetCount;
        boolean hasOthers = false;
        for (int position = 0; position < LEAF_PIXELS; position++) {
            if (isNaN(places[3 * position])) {
                continue;
            }
            if (isTarget(pixelAt(window, position))) {
                System.arraycopy(places, 3 * position, targets, 3 * targetCount, 3);
                targetCount++;
            }
            else {
                hasOthers = true;
            }
        }
        Ball ball = Ball.around(places, 0, LEAF_PIXELS);
        return ball == null ? null : new Node(window, interpolated, ball, firstTarget, targetCount, hasOthers, ImmutableList.of());
    }
}
