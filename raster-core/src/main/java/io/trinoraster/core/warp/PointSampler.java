package io.trinoraster.core.warp;

import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Window;

import static io.trinoraster.core.warp.Resampling.BILINEAR;
import static io.trinoraster.core.warp.Resampling.NEAREST;
import static java.lang.Double.NaN;
import static java.lang.Double.isFinite;
import static java.lang.Double.isNaN;
import static java.lang.Math.floor;
import static java.lang.Math.fma;
import static jdk.incubator.vector.VectorOperators.MAX;
import static jdk.incubator.vector.VectorOperators.MIN;

/**
 * Samples with a kernel of fixed size: 1, 2 x 2 or 4 x 4 pixels. As in GDAL, bilinear shares the weight of
 * invalid neighbours among the valid ones, and bicubic gives way to bilinear beside invalid pixels and the edge.
 */
final class PointSampler
        extends CentreSampler
{
    static final int MAX_WINDOW_PIXELS = 1 << 20;

    private final Grid source;
    private final Resampling resampling;
    // The source window with a margin as wide as the kernel's radius, which is NaN outside the source
    private double[] window = new double[0];
    private int stride;

    PointSampler(GridMapping mapping, Resampling resampling, int capacity)
    {
        super(mapping, capacity);
        source = mapping.to();
        this.resampling = resampling;
    }

    @Override
    void sample(Band band, Window part, Window reach, SourcePositions positions, double[] values)
    {
        Cancellation.poll();
        if (reach.size() > MAX_WINDOW_PIXELS) {
            for (Window half : SourcePositions.halves(part)) {
                // Where all positions are outside the source, any window gives NaN
                sample(band, half, positions.reach(half).orElse(new Window(reach.x(), reach.y(), 1, 1)), positions, values);
            }
            return;
        }
        if (resampling == Resampling.NEAREST) {
            nearest(band.read(reach), part, reach, positions, values);
            return;
        }
        Window padded = Margins.around(reach, resampling.radius());
        if (window.length < padded.size()) {
            MemoryBudget.reserveCopies(padded.size() * Double.BYTES);
            window = new double[(int) padded.size()];
        }
        stride = padded.width();
        Margins.readValues(band, source.window(), padded, window);
        for (int row = part.y(); row < part.endY(); row++) {
            int start = positions.index(part.x(), row);
            int end = start + part.width();
            switch (resampling) {
                case BILINEAR -> bilinearRun(positions.columns(), positions.rows(), reach, values, start, end);
                case BICUBIC -> bicubicRun(positions.columns(), positions.rows(), reach, values, start, end);
                case NEAREST, AVERAGE, SUM, MODE, MIN, MAX -> throw new IllegalStateException(resampling + " has no kernel");
            }
        }
    }

    private static void nearest(Pixels pixels, Window part, Window reach, SourcePositions positions, double[] values)
    {
        for (int row = part.y(); row < part.endY(); row++) {
            int start = positions.index(part.x(), row);
            for (int i = start; i < start + part.width(); i++) {
                double x = positions.columns()[i] - reach.x();
                double y = positions.rows()[i] - reach.y();
                values[i] = x >= 0 && x < reach.width() && y >= 0 && y < reach.height() ? pixels.value((int) y * reach.width() + (int) x) : NaN;
            }
        }
    }

    private void bilinearRun(double[] columns, double[] rows, Window reach, double[] values, int start, int end)
    {
        double left = reach.x() - 0.5;
        double top = reach.y() - 0.5;
        int lastColumn = reach.width();
        int lastRow = reach.height();
        for (int i = start; i < end; i++) {
            double x = columns[i] - left;
            double y = rows[i] - top;
            // NaN becomes 0 here, and NaN again as a weight. Beside the reach, the window's margin is outside the source
            int column = (int) floor(x);
            int row = (int) floor(y);
            boolean inWindow = (column | row) >= 0 && column <= lastColumn && row <= lastRow;
            values[i] = inWindow ? bilinear(row * stride + column, x - floor(x), y - floor(y)) : NaN;
        }
    }

    private void bicubicRun(double[] columns, double[] rows, Window reach, double[] values, int start, int end)
    {
        for (int i = start; i < end; i++) {
            double x = columns[i] - reach.x();
            double y = rows[i] - reach.y();
            values[i] = x >= 0 && x < reach.width() && y >= 0 && y < reach.height() ? bicubic(x + 1.5, y + 1.5) : NaN;
        }
    }

    private double bilinear(int index, double right, double lower)
    {
        double above = fma(right, window[index + 1] - window[index], window[index]);
        double below = fma(right, window[index + stride + 1] - window[index + stride], window[index + stride]);
        double value = fma(lower, below - above, above);
        return isFinite(value) ? value : bilinearOfValid(window[index], window[index + 1], window[index + stride], window[index + stride + 1], right, lower);
    }

    static double bilinearOfValid(double upperLeft, double upperRight, double lowerLeft, double lowerRight, double right, double lower)
    {
        if (isNaN(lower < 0.5 ? nearer(upperLeft, upperRight, right) : nearer(lowerLeft, lowerRight, right))) {
            return NaN;
        }
        double sum = 0;
        double weights = 0;
        for (int corner = 0; corner < 4; corner++) {
            double value = corner < 2 ? nearer(upperLeft, upperRight, corner) : nearer(lowerLeft, lowerRight, corner - 2);
            double weight = (corner % 2 == 0 ? 1 - right : right) * (corner / 2 == 0 ? 1 - lower : lower);
            if (!isNaN(value) && weight > 0) {
                sum += weight * value;
                weights += weight;
            }
        }
        return sum / weights;
    }

    private static double nearer(double left, double right, double place)
    {
        return place < 0.5 ? left : right;
    }

    /**
     * Whole coordinates are the centres of the window's pixels.
     */
    private double bicubic(double x, double y)
    {
        int index = (int) y * stride + (int) x;
        double right = x - (int) x;
        double value = convolve(convolveRow(index - stride, right), convolveRow(index, right), convolveRow(index + stride, right), convolveRow(index + 2 * stride, right), y - (int) y);
        return isNaN(value) ? bilinear(index, right, y - (int) y) : value;
    }

    private double convolveRow(int index, double fraction)
    {
        return convolve(window[index - 1], window[index], window[index + 1], window[index + 2], fraction);
    }

    /**
     * The Catmull-Rom spline between the middle two of four values, which is what Keys' kernel gives.
     */
    private static double convolve(double before, double from, double to, double after, double fraction)
    {
        double rise = to - from;
        double startSlope = (to - before) / 2;
        double endSlope = (after - from) / 2;
        return from + fraction * (startSlope + fraction * (3 * rise - 2 * startSlope - endSlope + fraction * (startSlope + endSlope - 2 * rise)));
    }
}
