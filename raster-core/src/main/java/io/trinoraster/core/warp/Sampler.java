package io.trinoraster.core.warp;

import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Window;

/**
 * Computes a block of the target. A pixel is valid exactly where the source pixel under its centre is.
 */
interface Sampler
{
    /**
     * Fills {@code values}, laid out as the positions are, with NaN for invalid pixels.
     */
    void sample(Band band, Window block, Window reach, SourcePositions positions, double[] values);
}
