package io.trinoraster.core.proximity;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.proximity.TargetTree.Node;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

import static io.trinoraster.core.proximity.Ball.squared;
import static io.trinoraster.core.proximity.TargetTree.LEAF_PIXELS;
import static java.lang.Double.NaN;
import static java.lang.Double.POSITIVE_INFINITY;
import static java.lang.Double.isNaN;
import static java.lang.Math.max;
import static java.lang.Math.min;
import static java.lang.Math.sqrt;
import static java.lang.Math.toIntExact;

/**
 * Finds the nearest targets on any grid, by handing down a {@link TargetTree} those that can be nearest to some pixel of each block.
 * A block with a target needs only the few blocks of its size around it. The first without one opens them, which costs about its own area,
 * and below it a target is dropped once the block lies beyond the plane halfway to a nearer one (the filtering of Kanungo and others).
 * That leaves a block about as many targets as it has pixels along a side, so the time is linear in the pixels.
 */
final class TreeDescent
{
    private static final int FEW_CANDIDATES = 4;
    private static final double ROUNDING_ROOM = 1.001;

    private final TargetTree tree;
    private final double[] targets;
    private final Metric metric;
    private final double reach;
    private final float[] distances;
    // A stack, on which each block's candidates follow those of its parent
    private int[] candidates = new int[LEAF_PIXELS];
    private int top;
    // Of the targets seen so far, the nearest to the current block's centre
    private int best;
    private double bestSquared;

    private TreeDescent(TargetTree tree, Metric metric, double maxDistance, float[] distances)
    {
        this.tree = tree;
        this.targets = tree.targets();
        this.metric = metric;
        this.reach = ROUNDING_ROOM * maxDistance;
        this.distances = distances;
    }

    /**
     * A pixel without a target within the distance gets NaN, or more than that.
     */
    static void fill(TargetTree tree, Metric metric, double maxDistance, float[] distances)
    {
        for (int pixel = 0; pixel < distances.length; pixel++) {
            distances[pixel] = tree.isTarget(pixel) ? 0 : Float.NaN;
        }
        if (tree.root() != null) {
            new TreeDescent(tree, metric, maxDistance, distances).visit(tree.root(), ImmutableList.of(tree.root()), 0);
        }
    }

    /**
     * The block's nearest targets are in the nodes, or on the stack from an index on.
     */
    private void visit(Node block, List<Node> nodes, int from)
    {
        if (!block.hasOthers()) {
            return;
        }
        int parentTop = top;
        bestSquared = POSITIVE_INFINITY;
        nodes.stream().filter(Node::hasTargets).forEach(node -> offer(block.ball(), node.firstTarget()));
        List<Node> near = new ArrayList<>();
        for (Node node : nodes) {
            gather(block, node, near);
        }
        int start = narrow(block.ball(), from);
        if (block.children().isEmpty()) {
            visitLeaf(block, start);
        }
        else if (start < top || !near.isEmpty()) {
            Cancellation.poll();
            for (Node child : block.children()) {
                visit(child, near, start);
            }
        }
        top = parentTop;
    }

    private void gather(Node block, Node node, List<Node> near)
    {
        if (!node.hasTargets()) {
            return;
        }
        Ball ball = block.ball();
        offer(ball, node.firstTarget());
        if (ball.distance(node.ball()) - node.ball().radius() - ball.radius() > min(reach, ROUNDING_ROOM * (sqrt(bestSquared) + ball.radius()))) {
            return;
        }
        if (block.hasTargets() && !block.children().isEmpty() && (node.children().isEmpty() || side(node) <= side(block))) {
            near.add(node);
        }
        else if (node.children().isEmpty()) {
            makeRoom(node.endTarget() - node.firstTarget());
            for (int target = node.firstTarget(); target < node.endTarget(); target++) {
                candidates[top++] = target;
            }
        }
        else {
            Cancellation.poll();
            for (Node child : node.children()) {
                gather(block, child, near);
            }
        }
    }

    private static int side(Node node)
    {
        return max(node.window().width(), node.window().height());
    }

    private void offer(Ball ball, int target)
    {
        double squared = ball.squaredDistance(targets, target);
        if (squared < bestSquared) {
            bestSquared = squared;
            best = target;
        }
    }

    /**
     * Pushes those candidates from an index on that can be nearest to a place in the ball, and returns where they start.
     */
    private int narrow(Ball ball, int from)
    {
        int start = top;
        makeRoom(start - from);
        for (int index = from; index < start; index++) {
            offer(ball, candidates[index]);
        }
        double furthestSquared = (reach + ball.radius()) * (reach + ball.radius());
        double diameterSquared = ROUNDING_ROOM * 4 * ball.radius() * ball.radius();
        for (int index = from; index < start; index++) {
            int target = candidates[index];
            double squared = ball.squaredDistance(targets, target);
            double lag = squared - bestSquared;
            boolean canWin = lag * lag <= diameterSquared * squaredDistance(targets, best, target);
            candidates[top] = target;
            top += canWin & squared <= furthestSquared ? 1 : 0;
        }
        return start;
    }

    private void visitLeaf(Node leaf, int from)
    {
        if (from == top) {
            return;
        }
        double[] places = tree.places(leaf.window(), leaf.interpolated());
        for (int position = 0; position < LEAF_PIXELS; position++) {
            if (!isNaN(places[3 * position]) && distances[tree.pixelAt(leaf.window(), position)] == 0) {
                places[3 * position] = NaN;
            }
        }
        visitSquare(leaf, places, 0, LEAF_PIXELS, from);
    }

    private void visitSquare(Node leaf, double[] places, int first, int end, int from)
    {
        if (end - first <= 4 || top - from <= FEW_CANDIDATES) {
            for (int position = first; position < end; position++) {
                if (!isNaN(places[3 * position])) {
                    distances[tree.pixelAt(leaf.window(), position)] = (float) measure(places, position, from);
                }
            }
            return;
        }
        int parentTop = top;
        int quarter = (end - first) / 4;
        for (int start = first; start < end; start += quarter) {
            Ball ball = Ball.around(places, start, start + quarter);
            if (ball != null) {
                bestSquared = POSITIVE_INFINITY;
                visitSquare(leaf, places, start, start + quarter, narrow(ball, from));
                top = parentTop;
            }
        }
    }

    private double measure(double[] places, int position, int from)
    {
        if (from == top) {
            return NaN;
        }
        int nearest = candidates[from];
        double nearestSquared = POSITIVE_INFINITY;
        for (int index = from; index < top; index++) {
            double squared = squaredDistance(places, position, candidates[index]);
            if (squared < nearestSquared) {
                nearestSquared = squared;
                nearest = candidates[index];
            }
        }
        return metric.distance(squared(places[3 * position] - targets[3 * nearest], places[3 * position + 1] - targets[3 * nearest + 1], 0), places[3 * position + 2], targets[3 * nearest + 2]);
    }

    private double squaredDistance(double[] places, int place, int target)
    {
        return squared(places[3 * place] - targets[3 * target], places[3 * place + 1] - targets[3 * target + 1], places[3 * place + 2] - targets[3 * target + 2]);
    }

    private void makeRoom(int count)
    {
        if (count > candidates.length - top) {
            long length = ((long) top + count) * 3 / 2;
            MemoryBudget.reserve(length * Integer.BYTES);
            candidates = Arrays.copyOf(candidates, toIntExact(length));
        }
    }
}
