package io.trinoraster.functions.spatial;

import io.trino.spi.block.VariableWidthBlock;
import io.trinoraster.core.crs.Shape;
import io.trinoraster.core.crs.SpatialPredicates;

import java.util.function.BiPredicate;

import static io.trinoraster.functions.Calls.call;
import static java.lang.Math.max;

/**
 * A spatial predicate with its two operands.
 * The SQL functions are declared nullable only because the engine passes blocks to no others outside plain filters.
 */
abstract class Comparison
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

    final boolean test(BiPredicate<Shape, Shape> predicate, Object leftValue, Object rightValue)
    {
        return call(() -> predicate.test(left.shape(leftValue), right.shape(rightValue)));
    }

    final boolean test(BiPredicate<Shape, Shape> predicate, VariableWidthBlock leftBlock, int leftPosition, VariableWidthBlock rightBlock, int rightPosition)
    {
        double[] first = left.boxes(leftBlock);
        double[] second = right.boxes(rightBlock);
        int one = 4 * leftPosition;
        int other = 4 * rightPosition;
        // One branch, which is nearly always taken, in place of four that are not predictable
        if (first[one] > second[other + 2] | first[one + 2] < second[other] | first[one + 1] > second[other + 3] | first[one + 3] < second[other + 1]) {
            return false;
        }
        return testShapes(predicate, leftBlock, leftPosition, rightBlock, rightPosition);
    }

    final boolean isNear(Object leftValue, Object rightValue, double metres)
    {
        return test((first, second) -> SpatialPredicates.withinDistance(first, second, metres), leftValue, rightValue);
    }

    final boolean isNear(VariableWidthBlock leftBlock, int leftPosition, VariableWidthBlock rightBlock, int rightPosition, double metres)
    {
        double[] first = left.boxes(leftBlock);
        double[] second = right.boxes(rightBlock);
        int one = 4 * leftPosition;
        int other = 4 * rightPosition;
        if (metres >= 0 && max(first[one + 1] - second[other + 3], second[other + 1] - first[one + 3]) * METRES_PER_DEGREE > metres) {
            return false;
        }
        return testShapes((leftShape, rightShape) -> SpatialPredicates.withinDistance(leftShape, rightShape, metres), leftBlock, leftPosition, rightBlock, rightPosition);
    }

    private boolean testShapes(BiPredicate<Shape, Shape> predicate, VariableWidthBlock leftBlock, int leftPosition, VariableWidthBlock rightBlock, int rightPosition)
    {
        return call(() -> predicate.test(left.shape(leftBlock, leftPosition), right.shape(rightBlock, rightPosition)));
    }
}
