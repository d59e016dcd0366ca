package io.trinoraster.core.proximity;

import io.trinoraster.core.lookup.BandRows;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Grid;

import static java.lang.Math.max;
import static java.lang.Math.min;

/**
 * The distance transform of Felzenszwalb and Huttenlocher, for grids whose rows are parallel lines or circles of latitude.
 * It finds the nearest target in each row, and then the lower envelope of those along each column. That holds on an ellipsoid too,
 * since the plane halfway between two targets of different latitudes cuts a meridian once.
 */
final class RowSweep
{
    private static final int NO_TARGET = Integer.MAX_VALUE;
    // Columns that are gathered at once, to use whole cache lines
    private static final int STRIP_WIDTH = 16;
    private static final int SECANT_STEPS = 6;

    private final double[] radii;
    private final double[] heights;
    private final double[] gapSquares;
    private final Metric metric;
    // The envelope of one column: rows with a target, the first row that each is nearest to, and each one's radius times its gap's square
    private final int[] sites;
    private final int[] starts;
    private final double[] weights;

    /**
     * @param radii of each row's circle, or 1 on a plane
     * @param heights each row's z
     * @param gapSquares for each number of columns, the square of the straight line across them at radius 1
     */
    RowSweep(double[] radii, double[] heights, double[] gapSquares, Metric metric)
    {
        this.radii = radii;
        this.heights = heights;
        this.gapSquares = gapSquares;
        this.metric = metric;
        sites = new int[radii.length];
        starts = new int[radii.length];
        weights = new double[radii.length];
    }

    static long workBytes(Grid grid)
    {
        return grid.size() * Integer.BYTES + 8L * grid.width() + (32 + 8L * min(STRIP_WIDTH, grid.width())) * grid.height();
    }

    void fill(BandRows rows, float[] distances)
    {
        int width = gapSquares.length;
        int height = radii.length;
        int[] gaps = new int[distances.length];
        double[] values = new double[width];
        for (int row = 0; row < height; row++) {
            rows.readNext(values, 0);
            findGaps(values, gaps, row * width);
        }
        int[][] columnGaps = new int[min(STRIP_WIDTH, width)][height];
        float[][] columnDistances = new float[columnGaps.length][height];
        for (int left = 0; left < width; left += STRIP_WIDTH) {
            Cancellation.poll();
            int columns = min(STRIP_WIDTH, width - left);
            for (int row = 0; row < height; row++) {
                for (int column = 0; column < columns; column++) {
                    columnGaps[column][row] = gaps[row * width + left + column];
                }
            }
            for (int column = 0; column < columns; column++) {
                measure(columnGaps[column], buildEnvelope(columnGaps[column]), columnDistances[column]);
            }
            for (int row = 0; row < height; row++) {
                for (int column = 0; column < columns; column++) {
                    distances[row * width + left + column] = columnDistances[column][row];
                }
            }
        }
    }

    /**
     * The columns from each pixel to the nearest target of its row.
     */
    private void findGaps(double[] values, int[] gaps, int offset)
    {
        int first = -1;
        int last = -1;
        for (int column = 0; column < values.length; column++) {
            if (Proximity.isTarget(values[column])) {
                first = first < 0 ? column : first;
                last = column;
            }
            gaps[offset + column] = last < 0 ? NO_TARGET : column - last;
        }
        int next = -1;
        for (int column = values.length - 1; column >= 0; column--) {
            int gap = gaps[offset + column];
            next = gap == 0 ? column : next;
            if (next >= 0) {
                gap = min(gap, next - column);
            }
            if (last >= 0) {
                // The way around the back of the Earth may be shorter
                int furthest = max(column - first, last - column);
                gap = gapSquares[furthest] < gapSquares[gap] ? furthest : gap;
            }
            gaps[offset + column] = gap;
        }
    }

    private int buildEnvelope(int[] gaps)
    {
        int count = 0;
        int lastRow = gaps.length - 1;
        for (int row = 0; row <= lastRow; row++) {
            int gap = gaps[row];
            if (gap == NO_TARGET) {
                continue;
            }
            weights[row] = radii[row] * gapSquares[gap];
            while (count > 0 && lead(sites[count - 1], row, starts[count - 1]) < 0) {
                count--;
            }
            int start = count == 0 ? 0 : takeover(sites[count - 1], row, starts[count - 1], lastRow);
            if (start <= lastRow) {
                sites[count] = row;
                starts[count] = start;
                count++;
            }
        }
        return count;
    }

    /**
     * The first row that is nearer to the later site. The lead is linear on a plane and nearly so on the Earth, so a secant finds it at once.
     */
    private int takeover(int earlier, int later, int from, int to)
    {
        double highLead = lead(earlier, later, to);
        if (highLead >= 0) {
            return to + 1;
        }
        double lowLead = lead(earlier, later, from);
        int low = from;
        int high = to;
        for (int step = 0; high - low > 1; step++) {
            double share = step < SECANT_STEPS ? lowLead / (lowLead - highLead) : 0.5;
            int row = low + max(1, min(high - low - 1, (int) (share * (high - low))));
            double lead = lead(earlier, later, row);
            if (lead >= 0) {
                low = row;
                lowLead = lead;
            }
            else {
                high = row;
                highLead = lead;
            }
        }
        return high;
    }

    /**
     * By how much the square of a row's distance to the later site exceeds that to the earlier.
     */
    private double lead(int earlier, int later, int row)
    {
        return (radii[later] - radii[earlier]) * (radii[later] + radii[earlier] - 2 * radii[row])
                + (heights[later] - heights[earlier]) * (heights[later] + heights[earlier] - 2 * heights[row])
                + radii[row] * (weights[later] - weights[earlier]);
    }

    private void measure(int[] gaps, int count, float[] distances)
    {
        int index = 0;
        for (int row = 0; row < gaps.length; row++) {
            if (index + 1 < count && starts[index + 1] == row) {
                index++;
            }
            if (count == 0 || gaps[row] == 0) {
                distances[row] = gaps[row] == 0 ? 0 : Float.NaN;
                continue;
            }
            int site = sites[index];
            double inward = radii[row] - radii[site];
            distances[row] = (float) metric.distance(inward * inward + radii[row] * weights[site], heights[row], heights[site]);
        }
    }
}
