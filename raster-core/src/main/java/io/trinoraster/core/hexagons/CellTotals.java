package io.trinoraster.core.hexagons;

import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.POSITIVE_INFINITY;
import static java.lang.Double.isNaN;
import static java.lang.Math.max;
import static java.lang.Math.min;

/**
 * The statistics of the valid pixels in one H3 cell.
 */
public final class CellTotals
{
    private final long cell;
    private long count;
    private double sum;
    private double minimum = POSITIVE_INFINITY;
    private double maximum = NEGATIVE_INFINITY;

    CellTotals(long cell)
    {
        this.cell = cell;
    }

    void add(double[] values, int from, int to)
    {
        for (int i = from; i < to; i++) {
            if (!isNaN(values[i])) {
                count++;
                sum += values[i];
                minimum = min(minimum, values[i]);
                maximum = max(maximum, values[i]);
            }
        }
    }

    public long cell()
    {
        return cell;
    }

    public long count()
    {
        return count;
    }

    public double sum()
    {
        return sum;
    }

    public double minimum()
    {
        return minimum;
    }

    public double maximum()
    {
        return maximum;
    }
}
