package io.trinoraster.core.algebra;

import io.trinoraster.core.model.Raster;

import java.util.List;
import java.util.function.Consumer;

/**
 * A script as straight-line steps over blocks of pixels.
 *
 * @param setup fills the registers that are the same for every block
 * @param bandsNeeded for each input, how many bands it must have
 * @param deferrable whether no pixel can fail, and each depends on nothing but the inputs' values at that pixel
 */
record BlockProgram(List<Consumer<BlockEvaluator>> setup, List<Consumer<BlockEvaluator>> steps, int registers, List<Output> outputs, List<Integer> bandsNeeded, boolean deferrable)
{
    record Output(int band, int register) {}

    BlockProgram asDeferrable()
    {
        return new BlockProgram(setup, steps, registers, outputs, bandsNeeded, true);
    }

    /**
     * The steps take every branch, so they cannot tell whether a pixel really reaches a band that is missing.
     */
    boolean fits(List<Raster> inputs, int outputBands)
    {
        for (int raster = 0; raster < bandsNeeded.size(); raster++) {
            if (inputs.get(raster).bands().size() < bandsNeeded.get(raster)) {
                return false;
            }
        }
        return outputs.size() == outputBands && outputs.getLast().band() < outputBands;
    }
}
