package io.trinoraster.core.model;

import static io.trinoraster.core.model.PixelType.FLOAT32;
import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.POSITIVE_INFINITY;
import static java.lang.Double.isNaN;
import static java.lang.Math.abs;
import static java.lang.Math.ceil;
import static java.lang.Math.floor;
import static java.lang.Math.max;
import static java.lang.Math.min;

/**
 * Prepares computed values for {@link Pixels#writeValues}.
 */
public final class ComputedValues
{
    private ComputedValues() {}

    /**
     * For an integer type, rounds halves upward as GDAL's warper does.
     */
    public static void round(PixelType type, double[] values, int length)
    {
        if (type.isInteger()) {
            for (int i = 0; i < length; i++) {
                values[i] = floor(values[i] + 0.5);
            }
        }
    }

    /**
     * Moves values that would be stored as the nodata value to its neighbour, so that they stay valid.
     */
    public static void avoidNoData(Pixels target, double[] values, int length)
    {
        double noData = target.noDataSample();
        if (isNaN(noData)) {
            return;
        }
        PixelType type = target.type();
        double direction = noData > type.minimum() ? NEGATIVE_INFINITY : POSITIVE_INFINITY;
        double neighbour = noData + Math.signum(direction);
        if (!type.isInteger()) {
            neighbour = type == FLOAT32 ? Math.nextAfter((float) noData, direction) : Math.nextAfter(noData, direction);
        }
        // Only values this close, or beyond the type's range, can be stored as it
        double margin = abs(neighbour - noData);
        double highest = noData < type.maximum() ? noData + 2 * margin : POSITIVE_INFINITY;
        double lowest = noData > type.minimum() ? noData - 2 * margin : NEGATIVE_INFINITY;
        for (int i = 0; i < length; i++) {
            if (!(values[i] > highest) && !(values[i] < lowest) && stored(type, values[i]) == noData) {
                values[i] = neighbour;
            }
        }
    }

    /**
     * The sample that a value becomes, or NaN for NaN.
     */
    public static double stored(PixelType type, double value)
    {
        if (type.isInteger()) {
            return max(type.minimum(), min(type.maximum(), value < 0 ? ceil(value) : floor(value)));
        }
        return type == FLOAT32 ? (float) value : value;
    }
}
