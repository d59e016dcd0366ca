package io.trinoraster.core.algebra;

import io.trinoraster.core.model.Grid;

import java.util.concurrent.ThreadLocalRandom;
import java.util.function.ToDoubleFunction;

import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;

/**
 * A term whose value is a number. NaN is the script's null.
 */
sealed interface Expression
        extends Term
{
    Constant ZERO = new Constant(0);
    Constant ONE = new Constant(1);

    double evaluate(PixelEvaluator machine);

    static Expression of(UnaryOperation operation, Expression operand)
    {
        if (operand instanceof Constant(double value)) {
            return new Constant(operation.apply(value));
        }
        return new Unary(operation, operand);
    }

    static Expression of(BinaryOperation operation, Expression left, Expression right)
    {
        if (left instanceof Constant(double first) && right instanceof Constant(double second)) {
            return new Constant(operation.apply(first, second));
        }
        return new Binary(operation, left, right);
    }

    record Constant(double value)
            implements Expression
    {
        @Override
        public double evaluate(PixelEvaluator machine)
        {
            return value;
        }
    }

    record Variable(int slot)
            implements Expression
    {
        @Override
        public double evaluate(PixelEvaluator machine)
        {
            return machine.get(slot);
        }
    }

    record Assignment(int slot, Expression value)
            implements Expression
    {
        @Override
        public double evaluate(PixelEvaluator machine)
        {
            double result = value.evaluate(machine);
            machine.set(slot, result);
            return result;
        }
    }

    /**
     * An assignment whose value is the one that the variable had before.
     */
    record Postfix(Assignment assignment)
            implements Expression
    {
        @Override
        public double evaluate(PixelEvaluator machine)
        {
            double before = machine.get(assignment.slot());
            assignment.evaluate(machine);
            return before;
        }
    }

    record Unary(UnaryOperation operation, Expression operand)
            implements Expression
    {
        @Override
        public double evaluate(PixelEvaluator machine)
        {
            return operation.apply(operand.evaluate(machine));
        }
    }

    record Binary(BinaryOperation operation, Expression left, Expression right)
            implements Expression
    {
        @Override
        public double evaluate(PixelEvaluator machine)
        {
            return operation.apply(left.evaluate(machine), right.evaluate(machine));
        }
    }

    record Choice(Expression condition, Expression whenTrue, Expression whenFalse)
            implements Expression
    {
        @Override
        public double evaluate(PixelEvaluator machine)
        {
            double test = condition.evaluate(machine);
            if (isNaN(test)) {
                return NaN;
            }
            return (Truth.isTrue(test) ? whenTrue : whenFalse).evaluate(machine);
        }
    }

    record SignChoice(Expression condition, Expression positive, Expression zero, Expression negative)
            implements Expression
    {
        @Override
        public double evaluate(PixelEvaluator machine)
        {
            double test = condition.evaluate(machine);
            if (isNaN(test)) {
                return NaN;
            }
            if (Truth.isFalse(test)) {
                return zero.evaluate(machine);
            }
            return (test > 0 ? positive : negative).evaluate(machine);
        }
    }

    /**
     * A pixel at an absolute position.
     */
    record Read(int raster, Expression band, Expression column, Expression row, Place place)
            implements Expression
    {
        @Override
        public double evaluate(PixelEvaluator machine)
        {
            return machine.read(raster, band.evaluate(machine), column.evaluate(machine), row.evaluate(machine), place);
        }
    }

    record Write(Expression band, Expression value, Place place)
            implements Expression
    {
        @Override
        public double evaluate(PixelEvaluator machine)
        {
            double index = band.evaluate(machine);
            double result = value.evaluate(machine);
            machine.write(index, result, place);
            return result;
        }
    }

    enum Position
            implements Expression
    {
        COLUMN, ROW, WORLD_X, WORLD_Y;

        @Override
        public double evaluate(PixelEvaluator machine)
        {
            return at(machine.inputs().grid(), machine.column(), machine.row());
        }

        double at(Grid grid, int column, int row)
        {
            return switch (this) {
                case COLUMN -> column;
                case ROW -> row;
                case WORLD_X -> grid.worldX(column + 0.5, row + 0.5);
                case WORLD_Y -> grid.worldY(column + 0.5, row + 0.5);
            };
        }
    }

    /**
     * A number that is the same for all pixels of a call.
     */
    record Dimension(ToDoubleFunction<ScriptInputs> measure)
            implements Expression
    {
        @Override
        public double evaluate(PixelEvaluator machine)
        {
            return measure.applyAsDouble(machine.inputs());
        }
    }

    record RandomFraction()
            implements Expression
    {
        @Override
        public double evaluate(PixelEvaluator machine)
        {
            return ThreadLocalRandom.current().nextDouble();
        }
    }

    /**
     * Null where the list has no such index.
     */
    record Element(ListExpression list, Expression index)
            implements Expression
    {
        @Override
        public double evaluate(PixelEvaluator machine)
        {
            double position = index.evaluate(machine);
            NumberList values = list.evaluate(machine);
            return exists(position, values.size()) ? values.get((int) position) : NaN;
        }

        static boolean exists(double position, int size)
        {
            return position > -1 && (int) position < size;
        }
    }

    record Statistic(ListStatistic statistic, ListExpression.Copy list)
            implements Expression
    {
        @Override
        public double evaluate(PixelEvaluator machine)
        {
            NumberList values = list.evaluate(machine);
            values.dropNulls();
            return statistic.of(values);
        }
    }
}
