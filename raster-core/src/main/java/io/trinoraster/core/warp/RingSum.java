package io.trinoraster.core.warp;

import org.locationtech.jts.geom.Envelope;

import java.util.Arrays;

import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;
import static java.lang.Math.abs;
import static java.lang.Math.ceil;
import static java.lang.Math.clamp;
import static java.lang.Math.floor;
import static java.lang.Math.max;
import static java.lang.Math.min;

/**
 * Sums source values, each times the share of its pixel that lies inside a closed ring. Rings that tile the source thus keep its total.
 * In each row, an edge adds its height to the cover of all that lies to its right, as a font's rasterizer does.
 */
final class RingSum
        implements FootprintStatistic
{
    // From each column to the next, the change in the signed share that the ring covers
    private double[] steps = new double[0];
    private double sum;
    private boolean any;

    @Override
    public void add(double[] ring, double shiftX, double shiftY, double[] values, int width, int height)
    {
        Envelope box = SamplePoints.box(ring);
        int firstColumn = (int) max(0, box.getMinX() + shiftX);
        int columns = (int) clamp(ceil(box.getMaxX() + shiftX) - firstColumn, 0, max(0, width - firstColumn));
        int endRow = (int) min(height, ceil(box.getMaxY() + shiftY));
        if (steps.length <= columns) {
            steps = new double[columns + 1];
        }
        double least = SLIVER * min(1, box.getArea());
        double x = shiftX - firstColumn;
        for (int row = (int) max(0, box.getMinY() + shiftY); row < endRow && columns > 0; row++) {
            Arrays.fill(steps, 0, columns + 1, 0);
            for (int i = 2; i < ring.length; i += 2) {
                addEdge(ring[i - 2] + x, ring[i - 1] + shiftY - row, ring[i] + x, ring[i + 1] + shiftY - row, columns);
            }
            double cover = 0;
            for (int column = 0; column < columns; column++) {
                cover += steps[column];
                double value = values[row * width + firstColumn + column];
                if (abs(cover) > least && !isNaN(value)) {
                    sum += abs(cover) * value;
                    any = true;
                }
            }
        }
    }

    /**
     * Adds the part of an edge that has y from 0 to 1.
     */
    private void addEdge(double fromX, double fromY, double toX, double toY, int columns)
    {
        double startY = clamp(fromY, 0, 1);
        double endY = clamp(toY, 0, 1);
        double rise = endY - startY;
        if (rise == 0) {
            return;
        }
        double slope = (toX - fromX) / (toY - fromY);
        double startX = fromX + (startY - fromY) * slope;
        double endX = fromX + (endY - fromY) * slope;
        double left = min(startX, endX);
        double right = max(startX, endX);
        if (right <= 0) {
            steps[0] += rise;
        }
        else if (left == right) {
            addPart(left, rise, columns);
        }
        else {
            double risePerColumn = rise / (right - left);
            steps[0] += risePerColumn * max(0, -left);
            for (double x = max(0, left); x < min(right, columns); x = floor(x) + 1) {
                double next = min(right, floor(x) + 1);
                addPart(min((x + next) / 2, Math.nextDown(floor(x) + 1)), risePerColumn * (next - x), columns);
            }
        }
    }

    private void addPart(double middleX, double rise, int columns)
    {
        if (middleX < columns) {
            int column = (int) middleX;
            steps[column] += rise * (column + 1 - middleX);
            steps[column + 1] += rise * (middleX - column);
        }
    }

    @Override
    public double finish()
    {
        double result = any ? sum : NaN;
        sum = 0;
        any = false;
        return result;
    }
}
