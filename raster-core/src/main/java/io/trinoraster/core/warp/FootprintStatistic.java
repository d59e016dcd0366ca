package io.trinoraster.core.warp;

/**
 * Gathers the source values under one target pixel after another.
 */
interface FootprintStatistic
{
    // In source pixels: less than this under an outline is rounding
    double SLIVER = 2e-6;

    /**
     * Adds the values of a window that lie under an outline, which the shift moves into the window's columns and rows. NaN is no value.
     */
    void add(double[] outline, double shiftX, double shiftY, double[] values, int width, int height);

    /**
     * The pixel's value, or NaN if nothing was added. Starts the next pixel.
     */
    double finish();
}
