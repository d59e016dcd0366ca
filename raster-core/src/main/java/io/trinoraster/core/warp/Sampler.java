package io.trinoraster.core.warp;

import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Window;

/**
 * Computes one block of the target after another.
 */
interface Sampler
{
    /**
     * Finds where a block lies in the source, for all bands.
     */
    void moveTo(Window block);

    /**
     * Fills {@code values} with the block's, row by row, with NaN for invalid pixels.
     */
    void sample(Band band, double[] values);
}
