package io.trinoraster.core.zones;

import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Window;
import io.trinoraster.core.zones.ShapePart.Path;

import java.util.Arrays;
import java.util.List;

import static java.lang.Math.max;
import static java.lang.Math.min;
import static java.lang.Math.signum;

/**
 * The share of each pixel of a window that valid polygons cover, by Green's theorem: each bit of outline adds the
 * signed area between itself and the right end of its row. Time follows the outline plus the window's pixels.
 * Shares are of a pixel's weight, which may lean towards its top or bottom, as the ground under a degree does.
 */
final class Coverage
{
    private static final int SEGMENTS_PER_POLL = 4096;

    private final Window window;
    private final double[] changes;
    private final double[] slopes;

    private Coverage(Window window, PixelWeights weights)
    {
        this.slopes = new double[window.height()];
        Arrays.setAll(slopes, row -> weights.slope(window.y() + row));
        this.window = window;
        this.changes = new double[(int) window.size()];
    }

    /**
     * For each pixel, row by row, its share less that of the pixel on its left. Right up to rounding.
     */
    static double[] changes(List<ShapePart> polygons, Window window, double gridDeterminant, PixelWeights weights)
    {
        Coverage coverage = new Coverage(window, weights);
        for (ShapePart polygon : polygons) {
            // Every ring is clockwise in the CRS, and a grid may mirror it
            double sign = signum(gridDeterminant);
            for (int ring = 0; ring < polygon.paths().size(); ring++) {
                coverage.addRing(polygon.paths().get(ring), ring == 0 ? sign : -sign);
            }
        }
        return coverage.changes;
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
            double height = sign * (bottom - top);
            double tilt = height * slopes[row] * (atTop < atBottom ? bottom - top : top - bottom);
            addWithinRow(row * window.width(), min(atTop, atBottom), max(atTop, atBottom), height * (1 + slopes[row] * ((top + bottom) / 2 - row - 0.5)), tilt);
        }
    }

    /**
     * @param tilt how much denser the weighted height is at the right end than at the left
     */
    private void addWithinRow(int rowStart, double left, double right, double height, double tilt)
    {
        if (left >= window.width()) {
            return;
        }
        if (right <= 0) {
            changes[rowStart] += height;
            return;
        }
        if (left == right) {
            addWithinPixel(rowStart, (int) left, height, height * ((int) left + 1 - left));
            return;
        }
        if (left < 0) {
            double outside = -left / (right - left);
            changes[rowStart] += outside * (height + tilt * (outside - 1) / 2);
        }
        for (int column = max(0, (int) left); column < window.width() && column < right; column++) {
            double start = max(left, column);
            double end = min(right, column + 1);
            double middle = (start + end) / 2;
            double part = (end - start) / (right - left);
            double partHeight = part * (height + tilt * ((middle - left) / (right - left) - 0.5));
            addWithinPixel(rowStart, column, partHeight, partHeight * (column + 1 - middle) - tilt * part * part * (end - start) / 12);
        }
    }

    private void addWithinPixel(int rowStart, int column, double height, double toTheRight)
    {
        changes[rowStart + column] += toTheRight;
        if (column + 1 < window.width()) {
            changes[rowStart + column + 1] += height - toTheRight;
        }
    }
}
