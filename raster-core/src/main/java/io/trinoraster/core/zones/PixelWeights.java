package io.trinoraster.core.zones;

import io.trinoraster.core.model.Window;

/**
 * What each pixel of a grid weighs when a zone covers all of it.
 */
public interface PixelWeights
{
    PixelWeights EQUAL = (_, _) -> {};

    /**
     * Multiplies a window's row-major shares by the weights. NaN marks a pixel without one.
     */
    void multiply(Window window, double[] shares);

    /**
     * How much more the ground weighs at a row's bottom than at its top, as a share of the row's mean.
     */
    default double slope(int row)
    {
        return 0;
    }
}
