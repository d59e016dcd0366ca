package io.trinoraster.core.warp;

import io.trinoraster.core.memory.MemoryBudget;

import java.util.HashMap;
import java.util.Map;

import static java.lang.Double.NaN;
import static java.lang.Double.isFinite;
import static java.lang.Double.isNaN;
import static java.lang.Math.ceil;
import static java.lang.Math.max;
import static java.lang.Math.min;

/**
 * A statistic of all source pixels that reach into the box between two points.
 */
abstract class BoxStatistic
        implements FootprintStatistic
{
    @Override
    public final void add(double[] outline, double shiftX, double shiftY, double[] values, int width, int height)
    {
        // A pixel that is turned by 45 degrees has a box without width, which still lies on something
        double left = min(outline[0], outline[2]) + shiftX;
        double right = max(max(outline[0], outline[2]) + shiftX, left + 3 * SLIVER);
        double top = min(outline[1], outline[3]) + shiftY;
        double bottom = max(max(outline[1], outline[3]) + shiftY, top + 3 * SLIVER);
        int firstColumn = (int) max(0, left + SLIVER);
        int endColumn = (int) min(width, ceil(right - SLIVER));
        int endRow = (int) min(height, ceil(bottom - SLIVER));
        for (int row = (int) max(0, top + SLIVER); row < endRow && firstColumn < endColumn; row++) {
            int start = row * width;
            double weight = min(bottom, row + 1) - max(top, row);
            addRun(values, start + firstColumn, start + firstColumn + 1, weight * (min(right, firstColumn + 1) - max(left, firstColumn)));
            if (endColumn - firstColumn > 1) {
                addRun(values, start + firstColumn + 1, start + endColumn - 1, weight);
                addRun(values, start + endColumn - 1, start + endColumn, weight * (min(right, endColumn) - (endColumn - 1)));
            }
        }
    }

    /**
     * The weight is the share of each of these pixels that lies in the box.
     */
    abstract void addRun(double[] values, int start, int end, double weight);

    static final class Average
            extends BoxStatistic
    {
        // Summing differences from one of the values keeps a constant field constant to the last digit
        private double base = NaN;
        private double sum;
        private double weights;

        @Override
        void addRun(double[] values, int start, int end, double weight)
        {
            for (int i = start; i < end; i++) {
                if (!isNaN(values[i])) {
                    if (weights == 0) {
                        base = isFinite(values[i]) ? values[i] : 0;
                    }
                    sum += weight * (values[i] - base);
                    weights += weight;
                }
            }
        }

        @Override
        public double finish()
        {
            double mean = base + sum / weights;
            sum = 0;
            weights = 0;
            return mean;
        }
    }

    static final class Extreme
            extends BoxStatistic
    {
        private final int sign;
        private double best = NaN;

        /**
         * 1 for the highest value, and -1 for the lowest.
         */
        Extreme(int sign)
        {
            this.sign = sign;
        }

        @Override
        void addRun(double[] values, int start, int end, double weight)
        {
            for (int i = start; i < end; i++) {
                if (sign * values[i] > sign * best || isNaN(best)) {
                    best = values[i];
                }
            }
        }

        @Override
        public double finish()
        {
            double result = best;
            best = NaN;
            return result;
        }
    }

    /**
     * Of values that are equally frequent, the one that got there first wins, as in GDAL.
     */
    static final class Mode
            extends BoxStatistic
    {
        private static final int ENTRY_BYTES = 80;

        private Map<Double, Long> counts = new HashMap<>();
        private double best = NaN;
        private long bestCount;

        @Override
        void addRun(double[] values, int start, int end, double weight)
        {
            for (int i = start; i < end; ) {
                int first = i++;
                while (i < end && values[i] == values[first]) {
                    i++;
                }
                // Adding zero makes one value of both zeros
                long count = isNaN(values[first]) ? 0 : counts.merge(values[first] + 0.0, (long) i - first, Long::sum);
                if (count > bestCount) {
                    bestCount = count;
                    best = values[first];
                }
            }
            MemoryBudget.reserveCopies((long) ENTRY_BYTES * counts.size());
        }

        @Override
        public double finish()
        {
            double result = best;
            counts = new HashMap<>();
            best = NaN;
            bestCount = 0;
            return result;
        }
    }
}
