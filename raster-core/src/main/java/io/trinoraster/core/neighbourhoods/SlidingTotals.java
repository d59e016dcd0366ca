package io.trinoraster.core.neighbourhoods;

import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Window;

import java.util.Arrays;

import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.POSITIVE_INFINITY;
import static java.lang.Double.isNaN;
import static java.lang.Math.max;
import static java.lang.Math.min;
import static java.lang.Math.sqrt;

/**
 * Statistics that can be merged from parts, in three merges a pixel along each axis whatever the radius (van Herk; Gil and Werman).
 * Nothing is ever subtracted from a total, so a huge or infinite value spoils no window that it is not in.
 * A line holds one plane of numbers after another: totals; or totals and counts; or means, counts and squared deviations.
 */
final class SlidingTotals
{
    // Rows that are turned into columns at once, few enough to stay in the cache
    private static final int STRIP_HEIGHT = 32;

    private final FocalStatistic statistic;
    private final int planes;
    private final int radius;

    private SlidingTotals(FocalStatistic statistic, int radius)
    {
        this.statistic = statistic;
        this.planes = planes(statistic);
        this.radius = radius;
    }

    static int bytesPerPixel(FocalStatistic statistic)
    {
        return 3 * planes(statistic) * Double.BYTES;
    }

    private static int planes(FocalStatistic statistic)
    {
        if (statistic == FocalStatistic.STDDEV) {
            return 3;
        }
        return statistic == FocalStatistic.MEAN ? 2 : 1;
    }

    /**
     * The rows of the statistic for a window of the pixels.
     */
    static double[][] compute(Pixels source, Window inner, FocalStatistic statistic, int radius)
    {
        SlidingTotals totals = new SlidingTotals(statistic, radius);
        double[][] lines = totals.slide(totals.load(source), inner.y(), inner.height());
        for (int top = 0; top < lines.length; top += STRIP_HEIGHT) {
            double[][] columns = transpose(Arrays.copyOfRange(lines, top, min(lines.length, top + STRIP_HEIGHT)), totals.planes);
            columns = totals.slide(columns, inner.x(), inner.width());
            double[][] rows = transpose(Arrays.stream(columns).map(totals::finish).toArray(double[][]::new), 1);
            System.arraycopy(rows, 0, lines, top, rows.length);
        }
        return lines;
    }

    private double[][] load(Pixels source)
    {
        int width = source.width();
        double neutral = switch (statistic) {
            case MIN -> POSITIVE_INFINITY;
            case MAX -> NEGATIVE_INFINITY;
            case COUNT, SUM, MEAN, STDDEV, MEDIAN, MODE -> 0;
        };
        double[][] rows = new double[source.height()][planes * width];
        for (int row = 0; row < rows.length; row++) {
            double[] line = rows[row];
            source.readValues(row * width, width, line, 0);
            if (planes > 1 || statistic == FocalStatistic.COUNT) {
                int counts = planes > 1 ? width : 0;
                for (int i = 0; i < width; i++) {
                    line[counts + i] = isNaN(line[i]) ? 0 : 1;
                }
            }
            for (int i = 0; i < width; i++) {
                line[i] = isNaN(line[i]) ? neutral : line[i];
            }
        }
        return rows;
    }

    /**
     * Merges the lines within the radius of each wanted one. Cut into blocks as long as a window, any window is the end of one block and the start of the next.
     */
    private double[][] slide(double[][] lines, int first, int count)
    {
        int block = 2 * radius + 1;
        double[][] toBlockEnd = new double[lines.length][];
        for (int index = lines.length - 1; index >= 0; index--) {
            Cancellation.poll();
            toBlockEnd[index] = lines[index].clone();
            if ((index + 1) % block != 0 && index + 1 < lines.length) {
                merge(toBlockEnd[index], toBlockEnd[index + 1]);
            }
        }
        for (int index = 1; index < lines.length; index++) {
            if (index % block != 0) {
                merge(lines[index], lines[index - 1]);
            }
        }
        double[][] windows = new double[count][];
        for (int index = 0; index < count; index++) {
            int from = max(0, first + index - radius);
            int to = min(lines.length - 1, first + index + radius);
            windows[index] = from % block == 0 ? lines[to] : toBlockEnd[from];
            if (from / block != to / block) {
                merge(windows[index], lines[to]);
            }
        }
        return windows;
    }

    private void merge(double[] target, double[] other)
    {
        switch (statistic) {
            case COUNT, SUM, MEAN -> {
                for (int i = 0; i < target.length; i++) {
                    target[i] += other[i];
                }
            }
            case MIN -> {
                for (int i = 0; i < target.length; i++) {
                    target[i] = min(target[i], other[i]);
                }
            }
            case MAX -> {
                for (int i = 0; i < target.length; i++) {
                    target[i] = max(target[i], other[i]);
                }
            }
            case STDDEV -> mergeMoments(target, other);
            case MEDIAN, MODE -> throw new IllegalStateException(statistic + " cannot be merged");
        }
    }

    // Chan's formula, which keeps a small spread around a large mean
    private static void mergeMoments(double[] target, double[] other)
    {
        int length = target.length / 3;
        for (int i = 0; i < length; i++) {
            double count = target[length + i];
            double share = other[length + i] / max(1, count + other[length + i]);
            double step = other[i] - target[i];
            target[i] += step * share;
            target[length + i] += other[length + i];
            target[2 * length + i] += other[2 * length + i] + step * share * count * step;
        }
    }

    private double[] finish(double[] line)
    {
        if (planes == 1) {
            return line;
        }
        int length = line.length / planes;
        double[] result = new double[length];
        for (int i = 0; i < length; i++) {
            result[i] = statistic == FocalStatistic.MEAN ? line[i] / line[length + i] : sqrt(line[2 * length + i] / line[length + i]);
        }
        return result;
    }

    private static double[][] transpose(double[][] lines, int planes)
    {
        int length = lines[0].length / planes;
        double[][] result = new double[length][planes * lines.length];
        for (int position = 0; position < length; position++) {
            double[] target = result[position];
            for (int plane = 0; plane < planes; plane++) {
                for (int line = 0; line < lines.length; line++) {
                    target[plane * lines.length + line] = lines[line][plane * length + position];
                }
            }
        }
        return result;
    }
}
