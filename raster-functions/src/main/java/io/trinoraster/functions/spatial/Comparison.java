package io.trinoraster.functions.spatial;

import io.trino.spi.block.Block;
import io.trinoraster.core.crs.Shape;

import java.util.function.BiPredicate;

import static io.trinoraster.functions.CoreCalls.call;

/**
 * A spatial predicate with its two operands. A NULL operand gives NULL.
 * <p>
 * The SQL functions take plain blocks and look for NULL themselves. The engine's adapters for either cost several virtual
 * calls for each pair of a join, which is more than rejecting the pair does.
 */
public abstract class Comparison
{
    final Operand left;
    final Operand right;

    private final ConstantSearch search = new ConstantSearch();

    Comparison(Operand.Kind left, Operand.Kind right)
    {
        this.left = new Operand(left);
        this.right = new Operand(right);
    }

    final Boolean test(BiPredicate<Shape, Shape> predicate, Object leftValue, Object rightValue)
    {
        return test(predicate, leftValue, rightValue, 0);
    }

    /**
     * For a predicate that holds only within a distance.
     */
    final Boolean test(BiPredicate<Shape, Shape> predicate, Object leftValue, Object rightValue, double metres)
    {
        if (leftValue == null || rightValue == null) {
            return null;
        }
        return call(() -> !search.rulesOut(leftValue, rightValue, metres) && predicate.test(left.shape(leftValue), right.shape(rightValue)));
    }

    final Boolean testShapes(BiPredicate<Shape, Shape> predicate, Block leftBlock, int leftPosition, Block rightBlock, int rightPosition)
    {
        if (leftBlock.isNull(leftPosition) || rightBlock.isNull(rightPosition)) {
            return null;
        }
        return call(() -> predicate.test(left.shape(leftBlock, leftPosition), right.shape(rightBlock, rightPosition)));
    }
}
