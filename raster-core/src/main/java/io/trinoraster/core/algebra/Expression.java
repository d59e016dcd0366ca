package io.trinoraster.core.algebra;

import com.google.common.collect.ImmutableList;

import java.util.Arrays;
import java.util.List;

/**
 * A term whose value is a number. NaN is the script's null.
 */
sealed interface Expression
        extends Term
{
    Constant ZERO = new Constant(0);
    Constant ONE = new Constant(1);

    static Expression of(Operation operation, Expression... operands)
    {
        if (Arrays.stream(operands).allMatch(Constant.class::isInstance)) {
            return new Constant(operation.apply(Arrays.stream(operands).mapToDouble(operand -> ((Constant) operand).value()).toArray()));
        }
        return new Computed(operation, ImmutableList.copyOf(operands));
    }

    record Constant(double value)
            implements Expression {}

    record Variable(int slot)
            implements Expression {}

    record Assignment(int slot, Expression value)
            implements Expression {}

    /**
     * An assignment whose value is the one that the variable had before.
     */
    record Postfix(Assignment assignment)
            implements Expression {}

    record Computed(Operation operation, List<Expression> operands)
            implements Expression {}

    /**
     * Evaluates one side, or neither if the condition is null.
     */
    record Choice(Expression condition, Expression whenTrue, Expression whenFalse)
            implements Expression {}

    record Read(int raster, Expression band, Coordinate column, Coordinate row, Place place)
            implements Expression {}

    /**
     * A column or row, or else an offset from that of the current pixel.
     */
    record Coordinate(Expression value, boolean absolute)
    {
        static final Coordinate HERE = new Coordinate(ZERO, false);
    }

    record Write(Expression band, Expression value, Place place)
            implements Expression {}

    enum Position
            implements Expression
    {
        COLUMN, ROW, WORLD_X, WORLD_Y
    }

    enum Dimension
            implements Expression
    {
        WIDTH, HEIGHT, SIZE
    }

    record BandCount(int raster)
            implements Expression {}

    record RandomFraction()
            implements Expression {}

    /**
     * Null where the list has no such index, which is evaluated first.
     */
    record Element(ListExpression list, Expression index)
            implements Expression {}

    record Statistic(ListStatistic statistic, ListExpression.Copy list)
            implements Expression {}
}
