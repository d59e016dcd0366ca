package io.trinoraster.core.algebra;

import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Pixels;

import java.util.Arrays;

import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;

/**
 * Runs any script, one pixel after another.
 */
final class PixelEvaluator
        implements ScriptEvaluator
{
    static final int MAX_LOOP_STEPS = 1_000_000;

    private final Script script;
    private final ScriptInputs inputs;
    private final double[] numbers;
    private final NumberList[] lists;
    private final double[][] outputs;
    private final boolean[] assigned;
    private int column;
    private int row;
    private int indexInBlock;
    private int loopSteps;

    PixelEvaluator(Script script, ScriptInputs inputs, int outputBands)
    {
        this.script = script;
        this.inputs = inputs;
        numbers = new double[script.all().numbers()];
        Arrays.fill(numbers, NaN);
        lists = new NumberList[script.all().lists()];
        Arrays.setAll(lists, _ -> new NumberList());
        MemoryBudget.reserve((long) outputBands * BLOCK_PIXELS * Double.BYTES);
        outputs = new double[outputBands][BLOCK_PIXELS];
        assigned = new boolean[outputBands];
        script.init().execute(this);
    }

    @Override
    public void computeBlock(int offset, int length, Pixels[] results)
    {
        int width = inputs.grid().width();
        column = offset % width;
        row = offset / width;
        for (indexInBlock = 0; indexInBlock < length; indexInBlock++) {
            loopSteps = 0;
            Arrays.fill(numbers, script.lasting().numbers(), numbers.length, NaN);
            for (int slot = script.lasting().lists(); slot < lists.length; slot++) {
                lists[slot].clear();
            }
            script.body().execute(this);
            for (int band = 0; band < assigned.length; band++) {
                if (!assigned[band]) {
                    throw ScriptEvaluator.unassigned(band, column, row);
                }
                assigned[band] = false;
            }
            column++;
            if (column == width) {
                column = 0;
                row++;
            }
        }
        for (int band = 0; band < outputs.length; band++) {
            results[band].writeValues(offset, length, outputs[band], 0);
        }
    }

    ScriptInputs inputs()
    {
        return inputs;
    }

    int column()
    {
        return column;
    }

    int row()
    {
        return row;
    }

    double get(int slot)
    {
        return numbers[slot];
    }

    void set(int slot, double value)
    {
        numbers[slot] = value;
    }

    NumberList list(int slot)
    {
        return lists[slot];
    }

    /**
     * Runs a loop's body once.
     */
    Statement.Flow step(Statement body, Place place)
    {
        loopSteps++;
        if (loopSteps > MAX_LOOP_STEPS) {
            throw place.error("loops took more than %s steps for the pixel at x = %s, y = %s", MAX_LOOP_STEPS, column, row);
        }
        Cancellation.poll();
        return body.execute(this);
    }

    double read(int raster, double band, double x, double y, Place place)
    {
        ScriptInputs.Strips strips = inputs.band(raster, checkBand(band, inputs.bandCount(raster), "the raster", place));
        Grid grid = inputs.grid();
        if (x > -1 && x < grid.width() && y > -1 && y < grid.height()) {
            return strips.value((int) x, (int) y);
        }
        if (isNaN(x) || isNaN(y)) {
            return NaN;
        }
        if (script.outside().isEmpty()) {
            throw place.error("x = %s, y = %s is outside the raster of %s x %s pixels; give such reads a value with options { outside = null; }", (long) x, (long) y, grid.width(), grid.height());
        }
        return script.outside().getAsDouble();
    }

    void write(double band, double value, Place place)
    {
        int index = checkBand(band, outputs.length, "the result, as the argument numBands sets it,", place);
        outputs[index][indexInBlock] = value;
        assigned[index] = true;
    }

    private static int checkBand(double band, int count, String owner, Place place)
    {
        if (band > -1 && band < count) {
            return (int) band;
        }
        throw place.error("band %s does not exist: %s has bands 0 to %s (scripts count from 0)", isNaN(band) ? "null" : (long) band, owner, count - 1);
    }
}
