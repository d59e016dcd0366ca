package io.trinoraster.core.zones;

import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Window;
import io.trinoraster.core.zones.ShapePart.Path;

import java.util.List;

import static java.lang.Math.max;
import static java.lang.Math.min;
import static java.lang.Math.signum;

/**
 * The share of each pixel of a window that valid polygons cover, by Green's theorem: each bit of outline adds the
 * signed area between itself and the right end of its row. Time follows the outline plus the window's pixels.
 */
final class Coverage
{
    private static final int SEGMENTS_PER_POLL = 4096;

    private final Window window;
    // First the change in coverage from the pixel on the left, and at last the coverage
    private final double[] shares;

    private Coverage(Window window)
    {
        this.window = window;
        this.shares = new double[(int) window.size()];
    }

    /**
     * Row-major shares, right up to rounding.
     */
    static double[] of(List<ShapePart> polygons, Window window, double gridDeterminant)
    {
        Coverage coverage = new Coverage(window);
        for (ShapePart polygon : polygons) {
            // Every ring is clockwise in the CRS, and a grid may mirror it
            double sign = signum(gridDeterminant);
            for (int ring = 0; ring < polygon.paths().size(); ring++) {
                coverage.addRing(polygon.paths().get(ring), ring == 0 ? sign : -sign);
            }
        }
        double[] shares = coverage.shares;
        for (int start = 0; start < shares.length; start += window.width()) {
            for (int i = start + 1; i < start + window.width(); i++) {
                shares[i] += shares[i - 1];
            }
        }
        return shares;
    }

    private void addRing(Path ring, double sign)
    {
        for (int i = 1; i < ring.size(); i++) {
            if (i % SEGMENTS_PER_POLL == 1) {
                Cancellation.poll();
            }
            double x1 = ring.columns()[i - 1] - window.x();
            double y1 = ring.rows()[i - 1] - window.y();
            double x2 = ring.columns()[i] - window.x();
            double y2 = ring.rows()[i] - window.y();
            if (y1 < y2) {
                addDownwards(x1, y1, x2, y2, sign);
            }
            else if (y1 > y2) {
                addDownwards(x2, y2, x1, y1, -sign);
            }
        }
    }

    private void addDownwards(double x1, double y1, double x2, double y2, double sign)
    {
        for (int row = max(0, (int) y1); row < window.height() && row < y2; row++) {
            double top = max(y1, row);
            double bottom = min(y2, row + 1);
            double atTop = x1 + (top - y1) * (x2 - x1) / (y2 - y1);
            double atBottom = x1 + (bottom - y1) * (x2 - x1) / (y2 - y1);
            addWithinRow(row * window.width(), min(atTop, atBottom), max(atTop, atBottom), sign * (bottom - top));
        }
    }

    private void addWithinRow(int rowStart, double left, double right, double height)
    {
        if (left >= window.width()) {
            return;
        }
        if (right <= 0) {
            shares[rowStart] += height;
            return;
        }
        if (left == right) {
            addWithinPixel(rowStart, (int) left, left, height);
            return;
        }
        if (left < 0) {
            shares[rowStart] += height * -left / (right - left);
        }
        for (int column = max(0, (int) left); column < window.width() && column < right; column++) {
            double start = max(left, column);
            double end = min(right, column + 1);
            addWithinPixel(rowStart, column, (start + end) / 2, height * (end - start) / (right - left));
        }
    }

    private void addWithinPixel(int rowStart, int column, double middle, double height)
    {
        double toTheRight = height * (column + 1 - middle);
        shares[rowStart + column] += toTheRight;
        if (column + 1 < window.width()) {
            shares[rowStart + column + 1] += height - toTheRight;
        }
    }
}
