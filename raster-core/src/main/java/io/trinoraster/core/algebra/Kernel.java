package io.trinoraster.core.algebra;

/**
 * A script as bytecode, which {@link KernelWriter} generates. It has no state. Pixels are numbered in the result's row-major order.
 */
interface Kernel
{
    void init(ScriptState state, PixelReads reads, ScriptResults results);

    /**
     * For inputs without a nodata value or a mask.
     */
    void run(ScriptState state, PixelReads reads, ScriptResults results, int from, int to);

    void runWithGaps(ScriptState state, PixelReads reads, ScriptResults results, int from, int to);
}
