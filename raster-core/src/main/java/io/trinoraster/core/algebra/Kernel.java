package io.trinoraster.core.algebra;

/**
 * A script as bytecode, which {@link KernelWriter} generates. It has no state. Pixels are numbered in the result's row-major order.
 */
interface Kernel
{
    void init(ScriptState state, PixelReads reads, ScriptResults results);

    /**
     * For samples that are neither masked nor the nodata value, and so can be ints. Like the other loops, it returns the pixel that it stopped at.
     */
    int runValid(ScriptState state, PixelReads reads, ScriptResults results, int from, int to);

    int runUntilNoData(ScriptState state, PixelReads reads, ScriptResults results, int from, int to);

    int runAny(ScriptState state, PixelReads reads, ScriptResults results, int from, int to);
}
