package io.trinoraster.core.editing;

import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.model.Pixels;

import java.util.Arrays;
import java.util.stream.IntStream;

import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;
import static java.lang.Math.max;
import static java.lang.Math.pow;
import static java.lang.Math.sqrt;

/**
 * A band's valid pixels, indexed by row and column for searches around a point. Not thread-safe.
 */
final class KnownPixels
{
    private final int[] rows;
    private final int[] rowStarts;
    private final int[] columns;
    private final double[] values;
    private long[] nearest = new long[0];

    KnownPixels(Pixels pixels)
    {
        int count = (int) IntStream.range(0, pixels.size()).filter(pixels::isValid).count();
        MemoryBudget.reserve((long) count * (Integer.BYTES + Double.BYTES) + 3L * pixels.height() * Integer.BYTES);
        columns = new int[count];
        values = new double[count];
        int[] usedRows = new int[pixels.height()];
        rowStarts = new int[pixels.height() + 1];
        int rowCount = 0;
        int next = 0;
        for (int row = 0; row < pixels.height(); row++) {
            for (int column = 0; column < pixels.width(); column++) {
                double value = pixels.value(row * pixels.width() + column);
                if (!isNaN(value)) {
                    columns[next] = column;
                    values[next++] = value;
                }
            }
            if (next > rowStarts[rowCount]) {
                usedRows[rowCount++] = row;
                rowStarts[rowCount] = next;
            }
        }
        rows = Arrays.copyOf(usedRows, rowCount);
    }

    int count()
    {
        return columns.length;
    }

    /**
     * The weighted mean of the pixels within a distance, or NaN if there are fewer than {@code fewest}.
     */
    double meanWithin(int x, int y, long squaredRadius, long fewest, double power)
    {
        return mean(x, y, squaredRadius, Integer.MAX_VALUE, fewest, power);
    }

    /**
     * The weighted mean of the nearest pixels within a distance. Of equally distant ones, the first in row-major order count.
     */
    double meanOfNearest(int x, int y, long squaredRadius, int wanted, double power)
    {
        if (nearest.length != wanted) {
            MemoryBudget.reserve((long) wanted * Long.BYTES);
            nearest = new long[wanted];
        }
        // A heap of the least squared distances so far, with the greatest on top
        Arrays.fill(nearest, squaredRadius + 1);
        int below = firstAtLeast(rows, 0, rows.length, y);
        int above = below - 1;
        while (above >= 0 || below < rows.length) {
            int row = below == rows.length || (above >= 0 && y - rows[above] < rows[below] - y) ? above-- : below++;
            long vertical = square(rows[row] - y);
            if (vertical >= nearest[0]) {
                break;
            }
            int middle = firstAtLeast(columns, rowStarts[row], rowStarts[row + 1], x);
            offer(middle, rowStarts[row + 1], 1, x, vertical);
            offer(middle - 1, rowStarts[row] - 1, -1, x, vertical);
        }
        if (nearest[0] > squaredRadius) {
            return meanWithin(x, y, squaredRadius, 1, power);
        }
        int onRim = 0;
        for (long distance : nearest) {
            onRim += distance == nearest[0] ? 1 : 0;
        }
        return mean(x, y, nearest[0], onRim, 1, power);
    }

    private void offer(int start, int end, int step, int x, long vertical)
    {
        for (int i = start; i != end && vertical + square(columns[i] - x) < nearest[0]; i += step) {
            long distance = vertical + square(columns[i] - x);
            int parent = 0;
            for (int child = 1; child < nearest.length; child = 2 * parent + 1) {
                int larger = child + 1 < nearest.length && nearest[child + 1] > nearest[child] ? child + 1 : child;
                if (nearest[larger] <= distance) {
                    break;
                }
                nearest[parent] = nearest[larger];
                parent = larger;
            }
            nearest[parent] = distance;
        }
    }

    private double mean(int x, int y, long squaredRadius, int mostOnRim, long fewest, double power)
    {
        long radius = (long) sqrt(squaredRadius);
        double sum = 0;
        double weights = 0;
        int used = 0;
        int onRim = 0;
        for (int row = firstAtLeast(rows, 0, rows.length, y - radius); row < rows.length && rows[row] <= y + radius; row++) {
            long vertical = square(rows[row] - y);
            long reach = (long) sqrt(squaredRadius - vertical);
            for (int i = firstAtLeast(columns, rowStarts[row], rowStarts[row + 1], x - reach); i < rowStarts[row + 1] && columns[i] <= x + reach; i++) {
                long distance = vertical + square(columns[i] - x);
                if (distance < squaredRadius || onRim++ < mostOnRim) {
                    double weight = power == 2 ? 1.0 / distance : pow(distance, -power / 2);
                    sum += weight * values[i];
                    weights += weight;
                    used++;
                }
            }
        }
        return used < fewest ? NaN : sum / weights;
    }

    private static int firstAtLeast(int[] sorted, int from, int to, long value)
    {
        int index = Arrays.binarySearch(sorted, from, to, (int) max(0, value));
        return index < 0 ? -index - 1 : index;
    }

    private static long square(long value)
    {
        return value * value;
    }
}
