package io.trinoraster.core.algebra;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import io.trinoraster.core.algebra.Expression.Assignment;
import io.trinoraster.core.algebra.Expression.Binary;
import io.trinoraster.core.algebra.Expression.Position;
import io.trinoraster.core.model.Raster;

import java.io.Serial;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;
import static java.lang.Math.max;

/**
 * Turns a script into a {@link BlockProgram}. Both sides of a branch are computed and each pixel picks its own,
 * and loops over constant ranges are unrolled.
 */
final class BlockCompiler
{
    private static final int MAX_NODES = 20_000;
    private static final int MAX_REGISTERS = 1024;
    private static final int TABLE_VALUES_PER_NODE = 4;

    private final Script script;
    private final List<BlockValue> values = new ArrayList<>();
    private final Map<Double, BlockValue> constants = new HashMap<>();
    private final Map<List<Integer>, BlockValue> bands = new HashMap<>();
    private final Map<Integer, BlockValue> variables = new HashMap<>();
    private final SortedMap<Integer, BlockValue> outputs = new TreeMap<>();
    private final Map<Integer, List<BlockValue>> lists = new HashMap<>();
    // For each band of the result, 1 on the pixels that have been assigned
    private final Map<Integer, BlockValue> assigned = new HashMap<>();
    private final int[] bandsNeeded;
    // The bands that every way through the branches so far has assigned
    private Set<Integer> certain = new HashSet<>();
    private Script.Slots readOnly = new Script.Slots(0, 0);
    private boolean deferrable = true;
    private int nodes;

    private BlockCompiler(Script script)
    {
        this.script = script;
        bandsNeeded = new int[script.bandsRead().size()];
    }

    /**
     * Empty if the script needs the {@link PixelEvaluator}.
     */
    static Optional<BlockProgram> compile(Script script)
    {
        try {
            return Optional.of(new BlockCompiler(script).program()).filter(program -> program.registers() <= MAX_REGISTERS);
        }
        catch (NeedsPixelMachineException _) {
            return Optional.empty();
        }
    }

    private BlockProgram program()
    {
        execute(script.init(), constant(1));
        // To assign a variable of the init block is to carry state to the next pixel
        readOnly = script.lasting();
        execute(script.body(), constant(1));
        outputs.replaceAll((band, value) -> certain.contains(band) ? value : checkAssigned(band, value));
        BlockProgram program = BlockScheduler.schedule(values, outputs, Arrays.stream(bandsNeeded).boxed().collect(toImmutableList()));
        return deferrable ? program.asDeferrable() : program;
    }

    private BlockValue checkAssigned(int band, BlockValue value)
    {
        deferrable = false;
        return add(BlockValue.computed((machine, operands, target) -> machine.copyAssigned(band, operands[0], operands[1], target), assigned.get(band), value));
    }

    /**
     * The statement takes effect on the pixels where {@code active} is 1, and not where it is 0.
     */
    private void execute(Statement statement, BlockValue active)
    {
        require(++nodes <= MAX_NODES);
        switch (statement) {
            case Statement.Sequence sequence -> sequence.statements().forEach(inner -> execute(inner, active));
            case Statement.Evaluate(Assignment assignment) -> assign(assignment, active);
            case Statement.Evaluate(Expression.Postfix postfix) -> assign(postfix.assignment(), active);
            case Statement.Evaluate(Expression.Write write) -> {
                int band = bandIndex(write.band());
                outputs.put(band, choose(active, evaluate(write.value()), outputs.getOrDefault(band, constant(0))));
                assigned.put(band, apply(BinaryOperation.MAX, active, assigned.getOrDefault(band, constant(0))));
                certain.add(band);
            }
            case Statement.EvaluateList(ListExpression.Copy copy) -> assign(copy, active);
            case Statement.Branch branch -> {
                BlockValue taken = choose(active, apply(UnaryOperation.IS_TRUE, evaluate(branch.condition())), constant(0));
                Set<Integer> before = new HashSet<>(certain);
                execute(branch.whenTrue(), taken);
                Set<Integer> whenTaken = certain;
                certain = before;
                execute(branch.otherwise(), apply(BinaryOperation.SUBTRACT, active, taken));
                certain.retainAll(whenTaken);
            }
            case Statement.RangeLoop loop -> {
                int last = wholeNumber(loop.last());
                for (long value = wholeNumber(loop.first()); value <= last; value++) {
                    variables.put(loop.slot(), constant(value));
                    execute(loop.body(), active);
                }
            }
            default -> throw new NeedsPixelMachineException();
        }
    }

    private void assign(Assignment assignment, BlockValue active)
    {
        require(assignment.slot() >= readOnly.numbers());
        variables.put(assignment.slot(), choose(active, evaluate(assignment.value()), variable(assignment.slot())));
    }

    // Only indexes read these lists, and to them a null at the end is the same as no element
    private void assign(ListExpression.Copy copy, BlockValue active)
    {
        require(copy.slot() >= readOnly.lists());
        List<BlockValue> before = lists.getOrDefault(copy.slot(), ImmutableList.of());
        List<BlockValue> after = elements(copy.source());
        lists.put(copy.slot(), IntStream.range(0, max(before.size(), after.size()))
                .mapToObj(index -> choose(active, Iterables.get(after, index, constant(NaN)), Iterables.get(before, index, constant(NaN))))
                .collect(toImmutableList()));
        nodes += lists.get(copy.slot()).size();
    }

    private List<BlockValue> elements(ListExpression list)
    {
        return switch (list) {
            case ListExpression.ListVariable(int slot) -> lists.getOrDefault(slot, ImmutableList.of());
            case ListExpression.Joined joined when joined.parts().stream().allMatch(Expression.class::isInstance) -> joined.parts().stream()
                    .map(part -> evaluate((Expression) part))
                    .collect(toImmutableList());
            default -> throw new NeedsPixelMachineException();
        };
    }

    private BlockValue element(List<BlockValue> elements, BlockValue index)
    {
        if (index.constant().isPresent()) {
            double position = index.constant().getAsDouble();
            return Expression.Element.exists(position, elements.size()) ? elements.get((int) position) : constant(NaN);
        }
        // The step keeps a table of this size
        nodes += elements.size() / TABLE_VALUES_PER_NODE;
        if (elements.stream().allMatch(element -> element.constant().isPresent())) {
            double[] table = elements.stream().mapToDouble(element -> element.constant().getAsDouble()).toArray();
            return add(BlockValue.computed((machine, operands, target) -> machine.lookUp(table, operands[0], target), index));
        }
        return add(BlockValue.computed(BlockEvaluator::pick, Stream.concat(elements.stream(), Stream.of(index)).toArray(BlockValue[]::new)));
    }

    private BlockValue variable(int slot)
    {
        return variables.getOrDefault(slot, constant(NaN));
    }

    private BlockValue evaluate(Expression expression)
    {
        require(++nodes <= MAX_NODES);
        return switch (expression) {
            case Expression.Constant(double value) -> constant(value);
            case Expression.Variable(int slot) -> variable(slot);
            case Expression.Unary unary -> apply(unary.operation(), evaluate(unary.operand()));
            case Binary binary -> apply(binary.operation(), evaluate(binary.left()), evaluate(binary.right()));
            case Expression.Choice choice -> choose(evaluate(choice.condition()), evaluate(choice.whenTrue()), evaluate(choice.whenFalse()));
            case Expression.SignChoice choice -> {
                BlockValue condition = evaluate(choice.condition());
                BlockValue signed = choose(apply(BinaryOperation.GREATER, condition, constant(0)), evaluate(choice.positive()), evaluate(choice.negative()));
                yield choose(condition, signed, evaluate(choice.zero()));
            }
            case Expression.Read read -> read(read);
            case Expression.Element element -> element(elements(element.list()), evaluate(element.index()));
            case Position axis -> addPositional(BlockValue.computed((machine, _, target) -> machine.locate(axis, target)));
            case Expression.Dimension dimension -> addPositional(BlockValue.uniform((machine, _, target) -> machine.fill(dimension.measure().applyAsDouble(machine.inputs()), target)));
            case Assignment _, Expression.Postfix _, Expression.Write _, Expression.RandomFraction _, Expression.Statistic _ -> throw new NeedsPixelMachineException();
        };
    }

    private BlockValue read(Expression.Read read)
    {
        int raster = read.raster();
        int band = bandIndex(read.band());
        bandsNeeded[raster] = max(bandsNeeded[raster], band + 1);
        int columnShift = shift(read.column(), Position.COLUMN);
        int rowShift = shift(read.row(), Position.ROW);
        if (columnShift == 0 && rowShift == 0) {
            return bands.computeIfAbsent(ImmutableList.of(raster, band), _ -> add(BlockValue.computed((machine, _, target) -> machine.read(raster, band, target))));
        }
        double outside = script.outside().orElseThrow(NeedsPixelMachineException::new);
        return addPositional(BlockValue.computed((machine, _, target) -> machine.readNeighbours(raster, band, columnShift, rowShift, outside, target)));
    }

    private int shift(Expression coordinate, Position axis)
    {
        if (coordinate == axis) {
            return 0;
        }
        if (coordinate instanceof Binary sum && sum.operation() == BinaryOperation.ADD && sum.left() == axis) {
            return wholeNumber(sum.right());
        }
        throw new NeedsPixelMachineException();
    }

    private int bandIndex(Expression expression)
    {
        int band = wholeNumber(expression);
        require(band >= 0 && band < Raster.MAX_BANDS);
        return band;
    }

    private int wholeNumber(Expression expression)
    {
        double value = evaluate(expression).constant().orElse(NaN);
        require(value == (int) value);
        return (int) value;
    }

    private BlockValue apply(UnaryOperation operation, BlockValue operand)
    {
        if (operand.constant().isPresent()) {
            return constant(operation.apply(operand.constant().getAsDouble()));
        }
        return add(BlockValue.computed((machine, operands, target) -> machine.apply(operation, operands[0], target), operand));
    }

    private BlockValue apply(BinaryOperation operation, BlockValue left, BlockValue right)
    {
        if (left.constant().isPresent() && right.constant().isPresent()) {
            return constant(operation.apply(left.constant().getAsDouble(), right.constant().getAsDouble()));
        }
        if (operation == BinaryOperation.POWER && right.constant().equals(OptionalDouble.of(2))) {
            return apply(BinaryOperation.MULTIPLY, left, left);
        }
        return add(BlockValue.computed((machine, operands, target) -> machine.apply(operation, operands[0], operands[1], target), left, right));
    }

    private BlockValue choose(BlockValue condition, BlockValue whenTrue, BlockValue whenFalse)
    {
        double known = condition.constant().orElse(NaN);
        if (!isNaN(known)) {
            return Truth.isTrue(known) ? whenTrue : whenFalse;
        }
        return add(BlockValue.computed((machine, operands, target) -> machine.choose(operands[0], operands[1], operands[2], target), condition, whenTrue, whenFalse));
    }

    private BlockValue constant(double value)
    {
        return constants.computeIfAbsent(value, _ -> add(BlockValue.constant(value)));
    }

    private BlockValue addPositional(BlockValue value)
    {
        deferrable = false;
        return add(value);
    }

    private BlockValue add(BlockValue value)
    {
        values.add(value);
        return value;
    }

    private static void require(boolean condition)
    {
        if (!condition) {
            throw new NeedsPixelMachineException();
        }
    }

    private static final class NeedsPixelMachineException
            extends RuntimeException
    {
        @Serial
        private static final long serialVersionUID = 1;
    }
}
