package io.trinoraster.core.algebra;

import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.RasterException;

import static io.trinoraster.core.model.RasterException.invalid;

/**
 * Runs a script for one call. Blocks come in row-major order, and none spans two strips of the inputs.
 */
interface ScriptEvaluator
{
    int BLOCK_PIXELS = 1024;

    void computeBlock(int offset, int length, Pixels[] results);

    static RasterException unassigned(int band, int column, int row)
    {
        String output = band == 0 ? "out" : "out[%s]".formatted(band);
        return invalid("The script does not assign %1$s at the pixel x = %2$s, y = %3$s. Add 'else %1$s = 0;' for a zero there, or 'else %1$s = null;' for an invalid pixel", output, column, row);
    }
}
