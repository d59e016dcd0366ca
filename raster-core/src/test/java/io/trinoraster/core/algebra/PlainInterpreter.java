package io.trinoraster.core.algebra;

import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Pixels;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;

/**
 * What a script means, one pixel after another and all in doubles, to hold the compiler against.
 */
final class PlainInterpreter
{
    private final Script script;
    private final Grid grid;
    private final List<Pixels> bands;
    private final Map<Integer, Double> numbers = new HashMap<>();
    private final Map<Integer, List<Double>> lists = new HashMap<>();
    private final double[][] results;
    private int column;
    private int row;

    private PlainInterpreter(Script script, Grid grid, List<Pixels> bands, int resultBands)
    {
        this.script = script;
        this.grid = grid;
        this.bands = bands;
        results = new double[resultBands][(int) grid.size()];
    }

    static double[][] run(Script script, Grid grid, List<Pixels> bands, int resultBands)
    {
        PlainInterpreter machine = new PlainInterpreter(script, grid, bands, resultBands);
        machine.execute(script.init());
        for (machine.row = 0; machine.row < grid.height(); machine.row++) {
            for (machine.column = 0; machine.column < grid.width(); machine.column++) {
                machine.numbers.keySet().removeIf(slot -> slot >= script.lasting().numbers());
                machine.lists.keySet().removeIf(slot -> slot >= script.lasting().lists());
                machine.execute(script.body());
            }
        }
        return machine.results;
    }

    /**
     * False after a break.
     */
    private boolean execute(Statement statement)
    {
        switch (statement) {
            case Statement.Evaluate(Expression expression) -> number(expression);
            case Statement.Evaluate(Term term) -> list((ListExpression) term);
            case Statement.Append append -> {
                double value = number(append.value());
                variable(append.slot()).add(value);
            }
            case Statement.Sequence sequence -> {
                return sequence.statements().stream().allMatch(this::execute);
            }
            case Statement.Branch branch -> {
                return execute(Arithmetic.isTrue(number(branch.condition())) ? branch.whenTrue() : branch.otherwise());
            }
            case Statement.Break _ -> {
                return false;
            }
            case Statement.WhileLoop loop -> {
                boolean goesOn = true;
                while (goesOn && Arithmetic.isTrue(number(loop.condition()))) {
                    goesOn = execute(loop.body());
                }
            }
            case Statement.RangeLoop loop -> {
                double first = number(loop.first());
                double last = number(loop.last());
                each(loop.slot(), isNaN(first + last) ? List.of() : LongStream.rangeClosed((long) first, (long) last).asDoubleStream().boxed().toList(), loop.body());
            }
            case Statement.ListLoop loop -> each(loop.slot(), list(loop.list()), loop.body());
        }
        return true;
    }

    private void each(int slot, List<Double> values, Statement body)
    {
        for (double value : values) {
            numbers.put(slot, value);
            if (!execute(body)) {
                return;
            }
        }
    }

    private double number(Expression expression)
    {
        return switch (expression) {
            case Expression.Constant(double value) -> value;
            case Expression.Variable(int slot) -> numbers.getOrDefault(slot, NaN);
            case Expression.Assignment(int slot, Expression value) -> {
                numbers.put(slot, number(value));
                yield numbers.get(slot);
            }
            case Expression.Postfix(Expression.Assignment assignment) -> {
                double before = numbers.getOrDefault(assignment.slot(), NaN);
                number(assignment);
                yield before;
            }
            case Expression.Computed computed -> computed.operation().apply(computed.operands().stream().mapToDouble(this::number).toArray());
            case Expression.Choice choice -> {
                double condition = number(choice.condition());
                yield isNaN(condition) ? NaN : number(Arithmetic.isTrue(condition) ? choice.whenTrue() : choice.whenFalse());
            }
            case Expression.Read read -> read(bands.get((int) number(read.band())), coordinate(read.column(), column), coordinate(read.row(), row));
            case Expression.Write write -> {
                double[] band = results[(int) number(write.band())];
                band[row * grid.width() + column] = number(write.value());
                yield band[row * grid.width() + column];
            }
            case Expression.Position position -> new double[] {column, row, grid.worldX(column + 0.5, row + 0.5), grid.worldY(column + 0.5, row + 0.5)}[position.ordinal()];
            case Expression.Dimension dimension -> new double[] {grid.width(), grid.height(), grid.size()}[dimension.ordinal()];
            case Expression.BandCount _ -> bands.size();
            case Expression.RandomFraction _ -> throw new UnsupportedOperationException();
            case Expression.Element element -> {
                double position = number(element.index());
                List<Double> values = list(element.list());
                yield position > -1 && (int) position < values.size() ? values.get((int) position) : NaN;
            }
            case Expression.Statistic statistic -> {
                NumberList values = new NumberList();
                list(statistic.list()).stream().filter(value -> !isNaN(value)).forEach(value -> values.add(value, statistic.list().place()));
                yield statistic.statistic().of(values);
            }
        };
    }

    private double coordinate(Expression.Coordinate coordinate, int current)
    {
        return number(coordinate.value()) + (coordinate.absolute() ? 0 : current);
    }

    private double read(Pixels band, double x, double y)
    {
        if (x > -1 && x < grid.width() && y > -1 && y < grid.height()) {
            return band.value((int) y * grid.width() + (int) x);
        }
        return isNaN(x) || isNaN(y) ? NaN : script.outside().orElseThrow();
    }

    private List<Double> list(ListExpression expression)
    {
        return switch (expression) {
            case ListExpression.ListVariable(int slot) -> variable(slot);
            case ListExpression.Joined joined -> {
                List<Double> values = new ArrayList<>();
                joined.parts().forEach(part -> values.addAll(part instanceof Expression value ? Arrays.asList(number(value)) : list((ListExpression) part)));
                yield values;
            }
            case ListExpression.Copy copy -> {
                lists.put(copy.slot(), new ArrayList<>(list(copy.source())));
                yield variable(copy.slot());
            }
        };
    }

    private List<Double> variable(int slot)
    {
        return lists.computeIfAbsent(slot, _ -> new ArrayList<>());
    }
}
