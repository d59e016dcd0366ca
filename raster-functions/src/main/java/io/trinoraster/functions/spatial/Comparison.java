package io.trinoraster.functions.spatial;

import io.trino.spi.block.Block;
import io.trino.spi.block.RunLengthEncodedBlock;
import io.trinoraster.core.crs.Shape;
import io.trinoraster.core.crs.SpatialPredicates;

import java.util.function.BiPredicate;

import static io.trinoraster.functions.Calls.call;
import static java.lang.Math.cos;
import static java.lang.Math.max;
import static java.lang.Math.min;
import static java.lang.Math.toRadians;

/**
 * A spatial predicate with its two operands. A NULL operand gives NULL.
 * <p>
 * The SQL functions take plain blocks and look for NULL themselves. The engine's adapters for either cost several virtual
 * calls for each pair of a join, which is more than rejecting the pair does.
 */
public abstract class Comparison
{
    // No degree of latitude is shorter than this
    private static final double METRES_PER_DEGREE = 110_500;

    private final Operand left;
    private final Operand right;
    private Block siftedLeft;
    private Block siftedRight;
    private boolean leftRepeats;
    private boolean oneRepeats;
    private boolean[] apart = new boolean[0];

    Comparison(Operand.Kind left, Operand.Kind right)
    {
        this.left = new Operand(left);
        this.right = new Operand(right);
    }

    final Boolean test(BiPredicate<Shape, Shape> predicate, Object leftValue, Object rightValue)
    {
        if (leftValue == null || rightValue == null) {
            return null;
        }
        return call(() -> predicate.test(left.shape(leftValue), right.shape(rightValue)));
    }

    final Boolean test(BiPredicate<Shape, Shape> predicate, Block leftBlock, int leftPosition, Block rightBlock, int rightPosition)
    {
        if (leftBlock != siftedLeft || rightBlock != siftedRight) {
            sift(leftBlock, rightBlock);
        }
        if (apart[leftRepeats ? rightPosition : leftPosition] && (oneRepeats || leftPosition == rightPosition)) {
            return Boolean.FALSE;
        }
        return testShapes(predicate, leftBlock, leftPosition, rightBlock, rightPosition);
    }

    /**
     * Compares the boxes of two blocks row by row, in one tight loop, which leaves a look-up for each of the engine's calls.
     */
    private void sift(Block leftBlock, Block rightBlock)
    {
        double[] first = left.boxes(leftBlock);
        double[] second = right.boxes(rightBlock);
        leftRepeats = leftBlock instanceof RunLengthEncodedBlock;
        oneRepeats = leftRepeats || rightBlock instanceof RunLengthEncodedBlock;
        int count = (leftRepeats ? rightBlock : leftBlock).getPositionCount();
        if (apart.length < count) {
            apart = new boolean[count];
        }
        if (oneRepeats && (leftRepeats ? second : first).length == 4 * count) {
            markApart(leftRepeats ? first : second, leftRepeats ? second : first, count);
        }
        else {
            for (int position = 0; position < count; position++) {
                int one = left.offset(position);
                int other = right.offset(position);
                apart[position] = other < second.length && (first[one] > second[other + 2] || second[other] > first[one + 2] || first[one + 1] > second[other + 3] || second[other + 1] > first[one + 3]);
            }
        }
        siftedLeft = leftBlock;
        siftedRight = rightBlock;
    }

    private void markApart(double[] box, double[] boxes, int count)
    {
        double west = box[0];
        double south = box[1];
        double east = box[2];
        double north = box[3];
        for (int position = 0; position < count; position++) {
            int other = 4 * position;
            // A maximum in place of two branches that are not predictable
            apart[position] = max(west - boxes[other + 2], boxes[other] - east) > 0 || south > boxes[other + 3] || boxes[other + 1] > north;
        }
    }

    final Boolean isNear(Object leftValue, Object rightValue, double metres)
    {
        return test(withinDistance(metres), leftValue, rightValue);
    }

    final Boolean isNear(Block leftBlock, int leftPosition, Block rightBlock, int rightPosition, double metres)
    {
        if (metres >= 0 && areApart(left.boxes(leftBlock), left.offset(leftPosition), right.boxes(rightBlock), right.offset(rightPosition), metres / METRES_PER_DEGREE)) {
            return Boolean.FALSE;
        }
        return testShapes(withinDistance(metres), leftBlock, leftPosition, rightBlock, rightPosition);
    }

    private static BiPredicate<Shape, Shape> withinDistance(double metres)
    {
        return (first, second) -> SpatialPredicates.withinDistance(first, second, metres);
    }

    /**
     * Whether two boxes are certainly further apart than an arc of a meridian.
     */
    private static boolean areApart(double[] first, int one, double[] second, int other, double degrees)
    {
        if (max(first[one + 1] - second[other + 3], second[other + 1] - first[one + 3]) > degrees) {
            return true;
        }
        double gap = max(first[one] - second[other + 2], second[other] - first[one + 2]);
        double gapAcrossAntimeridian = 360 - (max(first[one + 2], second[other + 2]) - min(first[one], second[other]));
        double furthestLatitude = max(-first[one + 1], first[one + 3]) + degrees;
        return furthestLatitude < 90 && min(gap, gapAcrossAntimeridian) * cos(toRadians(furthestLatitude)) > degrees;
    }

    private Boolean testShapes(BiPredicate<Shape, Shape> predicate, Block leftBlock, int leftPosition, Block rightBlock, int rightPosition)
    {
        if (leftBlock.isNull(leftPosition) || rightBlock.isNull(rightPosition)) {
            return null;
        }
        return call(() -> predicate.test(left.shape(leftBlock, leftPosition), right.shape(rightBlock, rightPosition)));
    }
}
