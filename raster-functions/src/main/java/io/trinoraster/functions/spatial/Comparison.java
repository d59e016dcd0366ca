package io.trinoraster.functions.spatial;

import io.trino.spi.block.Block;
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
        double[] first = left.boxes(leftBlock);
        double[] second = right.boxes(rightBlock);
        int one = left.offset(leftPosition);
        int other = right.offset(rightPosition);
        // One branch, which is nearly always taken, in place of four that are not predictable
        if (max(max(first[one] - second[other + 2], second[other] - first[one + 2]), max(first[one + 1] - second[other + 3], second[other + 1] - first[one + 3])) > 0) {
            return Boolean.FALSE;
        }
        return testShapes(predicate, leftBlock, leftPosition, rightBlock, rightPosition);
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
