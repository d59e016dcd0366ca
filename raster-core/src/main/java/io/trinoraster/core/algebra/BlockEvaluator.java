package io.trinoraster.core.algebra;

import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Pixels;

import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

import static java.lang.Double.NaN;
import static java.lang.Math.max;
import static java.lang.Math.min;

/**
 * Runs a {@link BlockProgram}: each step is one loop over a block of pixels, from registers to a register.
 */
final class BlockEvaluator
        implements ScriptEvaluator
{
    // Each thread keeps the registers that ordinary scripts need, so that a call on a small raster allocates only its result
    private static final int KEPT_REGISTERS = 32;
    private static final ThreadLocal<double[][]> KEPT = ThreadLocal.withInitial(() -> new double[KEPT_REGISTERS][]);

    private final BlockProgram program;
    private final ScriptInputs inputs;
    private final double[][] registers;
    private int offset;
    private int length;

    static BlockEvaluator withKeptRegisters(BlockProgram program, ScriptInputs inputs)
    {
        if (program.registers() <= KEPT_REGISTERS) {
            return new BlockEvaluator(program, inputs, KEPT.get());
        }
        MemoryBudget.reserve((long) program.registers() * BLOCK_PIXELS * Double.BYTES);
        return withOwnRegisters(program, inputs);
    }

    /**
     * For a script that may run while another on this thread reads its inputs.
     */
    static BlockEvaluator withOwnRegisters(BlockProgram program, ScriptInputs inputs)
    {
        return new BlockEvaluator(program, inputs, new double[program.registers()][]);
    }

    private BlockEvaluator(BlockProgram program, ScriptInputs inputs, double[][] registers)
    {
        this.program = program;
        this.inputs = inputs;
        this.registers = registers;
        for (int index = 0; index < program.registers(); index++) {
            if (registers[index] == null) {
                registers[index] = new double[BLOCK_PIXELS];
            }
        }
        length = (int) min(BLOCK_PIXELS, inputs.grid().size());
        runSteps(program.setup());
    }

    @Override
    public void computeBlock(int blockOffset, int blockLength, Pixels[] results)
    {
        offset = blockOffset;
        length = blockLength;
        runSteps(program.steps());
        for (int index = 0; index < program.outputs().size(); index++) {
            BlockProgram.Output output = program.outputs().get(index);
            results[output.band()].writeValues(offset, length, registers[output.register()], 0);
        }
    }

    private void runSteps(List<Consumer<BlockEvaluator>> steps)
    {
        for (int index = 0; index < steps.size(); index++) {
            steps.get(index).accept(this);
        }
    }

    ScriptInputs inputs()
    {
        return inputs;
    }

    void fill(double value, int target)
    {
        Arrays.fill(registers[target], 0, length, value);
    }

    void apply(UnaryOperation operation, int operand, int target)
    {
        operation.apply(registers[operand], registers[target], length);
    }

    void apply(BinaryOperation operation, int left, int right, int target)
    {
        operation.apply(registers[left], registers[right], registers[target], length);
    }

    void choose(int condition, int whenTrue, int whenFalse, int target)
    {
        double[] conditions = registers[condition];
        double[] first = registers[whenTrue];
        double[] second = registers[whenFalse];
        double[] result = registers[target];
        for (int i = 0; i < length; i++) {
            result[i] = Truth.choose(conditions[i], first[i], second[i]);
        }
    }

    void locate(Expression.Position axis, int target)
    {
        Grid grid = inputs.grid();
        double[] result = registers[target];
        int column = offset % grid.width();
        int row = offset / grid.width();
        for (int done = 0; done < length; column = 0, row++) {
            int run = min(length - done, grid.width() - column);
            for (int i = 0; i < run; i++) {
                result[done + i] = axis.at(grid, column + i, row);
            }
            done += run;
        }
    }

    void lookUp(double[] table, int index, int target)
    {
        double[] positions = registers[index];
        double[] result = registers[target];
        for (int i = 0; i < length; i++) {
            result[i] = Expression.Element.exists(positions[i], table.length) ? table[(int) positions[i]] : NaN;
        }
    }

    /**
     * The last operand is the index among the others.
     */
    void pick(int[] operands, int target)
    {
        double[] positions = registers[operands[operands.length - 1]];
        double[] result = registers[target];
        for (int i = 0; i < length; i++) {
            result[i] = Expression.Element.exists(positions[i], operands.length - 1) ? registers[operands[(int) positions[i]]][i] : NaN;
        }
    }

    void copyAssigned(int band, int assigned, int value, int target)
    {
        double[] flags = registers[assigned];
        for (int i = 0; i < length; i++) {
            if (flags[i] == 0) {
                throw ScriptEvaluator.unassigned(band, (offset + i) % inputs.grid().width(), (offset + i) / inputs.grid().width());
            }
        }
        System.arraycopy(registers[value], 0, registers[target], 0, length);
    }

    void read(int raster, int band, int target)
    {
        int width = inputs.grid().width();
        inputs.band(raster, band).readValues(offset % width, offset / width, length, registers[target], 0);
    }

    void readNeighbours(int raster, int band, int columnShift, int rowShift, double outside, int target)
    {
        int width = inputs.grid().width();
        fill(outside, target);
        int done = 0;
        while (done < length) {
            int column = (offset + done) % width;
            int run = min(length - done, width - column);
            long row = (long) (offset + done) / width + rowShift;
            long start = (long) column + columnShift;
            long from = max(start, 0);
            long to = min(start + run, width);
            if (row >= 0 && row < inputs.grid().height() && from < to) {
                inputs.band(raster, band).readValues((int) from, (int) row, (int) (to - from), registers[target], done + (int) (from - start));
            }
            done += run;
        }
    }
}
