package io.trinoraster.core.algebra;

import io.trinoraster.core.model.Pixels;

/**
 * Runs a script for one call. Blocks come in row-major order, and none spans two strips of the inputs.
 */
interface ScriptEvaluator
{
    int BLOCK_PIXELS = 1024;

    void computeBlock(int offset, int length, Pixels[] results);
}
