package io.trinoraster.core.vectorize;

import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Pixels;

import static java.lang.Math.max;
import static java.lang.Math.min;

/**
 * The areas of equal valid values that are connected, found by union-find.
 * A region is named by the index of its first pixel in row-major order.
 */
public final class Regions
{
    public static final int NONE = -1;

    private final int width;
    private final int height;
    private final Connectedness connectedness;
    // Always points to an earlier pixel of the same region, and at last to its first
    private final int[] parents;

    public Regions(Pixels pixels, Connectedness connectedness)
    {
        this.connectedness = connectedness;
        width = pixels.width();
        height = pixels.height();
        MemoryBudget.reserve((long) pixels.size() * Integer.BYTES + 2L * width * Double.BYTES);
        parents = new int[pixels.size()];
        double[] above = new double[width];
        double[] values = new double[width];
        for (int row = 0; row < height; row++) {
            Cancellation.poll();
            pixels.readValues(row * width, width, values, 0);
            connectRow(row, values, above);
            System.arraycopy(values, 0, above, 0, width);
        }
        for (int index = 0; index < parents.length; index++) {
            if (parents[index] != NONE) {
                parents[index] = parents[parents[index]];
            }
        }
    }

    /**
     * The region of a pixel, or {@link #NONE} if it is invalid or outside.
     */
    public int at(int column, int row)
    {
        if (column < 0 || row < 0 || column >= width || row >= height) {
            return NONE;
        }
        return parents[row * width + column];
    }

    private void connectRow(int row, double[] values, double[] above)
    {
        for (int column = 0; column < width; column++) {
            int index = row * width + column;
            if (Double.isNaN(values[column])) {
                parents[index] = NONE;
                continue;
            }
            parents[index] = index;
            if (column > 0 && values[column] == values[column - 1]) {
                parents[index] = parents[index - 1];
            }
            if (row > 0 && values[column] == above[column]) {
                join(index, index - width);
            }
            else if (row > 0 && connectedness == Connectedness.CORNERS) {
                if (column > 0 && values[column] == above[column - 1]) {
                    join(index, index - width - 1);
                }
                if (column + 1 < width && values[column] == above[column + 1]) {
                    join(index, index - width + 1);
                }
            }
        }
    }

    private void join(int pixel, int other)
    {
        int first = root(pixel);
        int second = root(other);
        parents[max(first, second)] = min(first, second);
    }

    private int root(int start)
    {
        int index = start;
        while (parents[index] != index) {
            parents[index] = parents[parents[index]];
            index = parents[index];
        }
        return index;
    }
}
