package io.trinoraster.core.formats;

import io.trinoraster.core.model.Pixels;

import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Math.clamp;

/**
 * Spreads the values from one number to another over the 256 levels of a picture. Values beyond them get the first or the last level.
 */
public record Stretch(double min, double max)
{
    static final Stretch BYTES = new Stretch(0, ColorMap.LEVELS - 1);

    public Stretch
    {
        if (!Double.isFinite(min) || !Double.isFinite(max) || min == max) {
            throw invalid("The min and max of a picture must be finite and differ, not %s and %s", min, max);
        }
    }

    /**
     * From the lowest to the highest finite value. A single value gets the first level.
     */
    static Stretch of(Pixels pixels)
    {
        double lowest = Double.POSITIVE_INFINITY;
        double highest = Double.NEGATIVE_INFINITY;
        double[] row = new double[pixels.width()];
        for (int y = 0; y < pixels.height(); y++) {
            pixels.readValues(y * row.length, row.length, row, 0);
            for (double value : row) {
                if (Double.isFinite(value)) {
                    lowest = Math.min(lowest, value);
                    highest = Math.max(highest, value);
                }
            }
        }
        if (lowest > highest) {
            return BYTES;
        }
        return new Stretch(lowest, lowest < highest ? highest : Math.nextAfter(lowest, -Math.copySign(Double.MAX_VALUE, lowest)));
    }

    int level(double value)
    {
        // Halved so that the differences cannot overflow
        return clamp(Math.round((value / 2 - min / 2) / (max / 2 - min / 2) * (ColorMap.LEVELS - 1)), 0, ColorMap.LEVELS - 1);
    }
}
