package io.trinoraster.core.warp;

import io.trinoraster.core.Band;
import io.trinoraster.core.Cancellation;
import io.trinoraster.core.Grid;
import io.trinoraster.core.MemoryBudget;
import io.trinoraster.core.Window;

import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;

/**
 * Samples with a kernel of fixed size: 1, 2 x 2 or 4 x 4 pixels. As in GDAL, bilinear shares the weight of
 * invalid neighbours among the valid ones, and bicubic gives way to bilinear beside invalid pixels and the edge.
 */
final class PointSampler
        implements Sampler
{
    static final int MAX_WINDOW_PIXELS = 1 << 20;

    private final Grid source;
    private final Resampling resampling;
    // The source window with a margin as wide as the kernel's radius, which is NaN outside the source
    private double[] window = new double[0];
    private int stride;

    PointSampler(Grid source, Resampling resampling)
    {
        this.source = source;
        this.resampling = resampling;
    }

    @Override
    public void sample(Band band, Window part, Window reach, SourcePositions positions, double[] values)
    {
        Cancellation.poll();
        if (reach.size() > MAX_WINDOW_PIXELS) {
            for (Window half : SourcePositions.halves(part)) {
                positions.reach(half).ifPresent(smaller -> sample(band, half, smaller, positions, values));
            }
            return;
        }
        Window padded = Margins.around(reach, resampling.radius());
        if (window.length < padded.size()) {
            MemoryBudget.reserve((padded.size() - window.length) * Double.BYTES);
            window = new double[(int) padded.size()];
        }
        stride = padded.width();
        Margins.readValues(band, source.window(), padded, window);
        for (int row = part.y(); row < part.endY(); row++) {
            int start = positions.index(part.x(), row);
            switch (resampling) {
                case NEAREST -> nearestRun(positions.columns(), positions.rows(), padded, values, start, start + part.width());
                case BILINEAR -> bilinearRun(positions.columns(), positions.rows(), padded, values, start, start + part.width());
                case BICUBIC -> bicubicRun(positions.columns(), positions.rows(), padded, values, start, start + part.width());
            }
        }
    }

    private void nearestRun(double[] columns, double[] rows, Window padded, double[] values, int start, int end)
    {
        for (int i = start; i < end; i++) {
            if (!isNaN(columns[i])) {
                values[i] = window[((int) rows[i] - padded.y()) * stride + (int) columns[i] - padded.x()];
            }
        }
    }

    private void bilinearRun(double[] columns, double[] rows, Window padded, double[] values, int start, int end)
    {
        double left = padded.x() + 0.5;
        double top = padded.y() + 0.5;
        for (int i = start; i < end; i++) {
            if (!isNaN(columns[i])) {
                values[i] = bilinear(columns[i] - left, rows[i] - top);
            }
        }
    }

    private void bicubicRun(double[] columns, double[] rows, Window padded, double[] values, int start, int end)
    {
        double left = padded.x() + 0.5;
        double top = padded.y() + 0.5;
        for (int i = start; i < end; i++) {
            if (!isNaN(columns[i])) {
                values[i] = bicubic(columns[i] - left, rows[i] - top);
            }
        }
    }

    /**
     * Here and below, whole coordinates are the centres of the window's pixels.
     */
    private double bilinear(double x, double y)
    {
        int index = (int) y * stride + (int) x;
        double right = x - (int) x;
        double lower = y - (int) y;
        double value = (window[index] * (1 - right) + window[index + 1] * right) * (1 - lower)
                + (window[index + stride] * (1 - right) + window[index + stride + 1] * right) * lower;
        return isNaN(value) ? bilinearOfValid(index, right, lower) : value;
    }

    private double bilinearOfValid(int index, double right, double lower)
    {
        if (isNaN(window[index + (lower < 0.5 ? 0 : stride) + (right < 0.5 ? 0 : 1)])) {
            return NaN;
        }
        double sum = 0;
        double weights = 0;
        for (int corner = 0; corner < 4; corner++) {
            double value = window[index + corner / 2 * stride + corner % 2];
            double weight = (corner % 2 == 0 ? 1 - right : right) * (corner / 2 == 0 ? 1 - lower : lower);
            if (!isNaN(value) && weight > 0) {
                sum += weight * value;
                weights += weight;
            }
        }
        return sum / weights;
    }

    private double bicubic(double x, double y)
    {
        int index = (int) y * stride + (int) x;
        double right = x - (int) x;
        double value = convolve(convolveRow(index - stride, right), convolveRow(index, right), convolveRow(index + stride, right), convolveRow(index + 2 * stride, right), y - (int) y);
        return isNaN(value) ? bilinear(x, y) : value;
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
