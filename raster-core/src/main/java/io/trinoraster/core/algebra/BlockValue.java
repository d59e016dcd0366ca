package io.trinoraster.core.algebra;

import com.google.common.collect.ImmutableList;

import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Consumer;

/**
 * A value for every pixel of a block, as a node in the graph of what a script computes.
 * Nodes are compared by identity, since a variable makes one node the operand of many.
 */
final class BlockValue
{
    interface Step
    {
        void run(BlockEvaluator machine, int[] operands, int target);
    }

    private final OptionalDouble constant;
    private final boolean uniform;
    private final List<BlockValue> operands;
    private final Step step;

    private BlockValue(OptionalDouble constant, boolean uniform, List<BlockValue> operands, Step step)
    {
        this.constant = constant;
        this.uniform = uniform;
        this.operands = operands;
        this.step = step;
    }

    static BlockValue constant(double value)
    {
        return new BlockValue(OptionalDouble.of(value), true, ImmutableList.of(), (machine, _, target) -> machine.fill(value, target));
    }

    /**
     * The same for all pixels of one call.
     */
    static BlockValue uniform(Step step)
    {
        return new BlockValue(OptionalDouble.empty(), true, ImmutableList.of(), step);
    }

    static BlockValue computed(Step step, BlockValue... operands)
    {
        return new BlockValue(OptionalDouble.empty(), false, ImmutableList.copyOf(operands), step);
    }

    OptionalDouble constant()
    {
        return constant;
    }

    boolean isUniform()
    {
        return uniform;
    }

    List<BlockValue> operands()
    {
        return operands;
    }

    Consumer<BlockEvaluator> bind(int[] operandRegisters, int target)
    {
        return machine -> step.run(machine, operandRegisters, target);
    }
}
