package io.trinoraster.core.arrays;

import io.trinoraster.core.memory.WayOut;
import io.trinoraster.core.statistics.Summaries;
import io.trinoraster.core.statistics.Summary;

import java.util.Arrays;
import java.util.function.DoubleBinaryOperator;

import static io.trinoraster.core.memory.Limits.reserveResult;
import static io.trinoraster.core.model.RasterException.invalid;

/**
 * Arithmetic on bands held as plain arrays, which know nothing of nodata.
 */
public final class ArrayMath
{
    private static final int NORMALIZED_MAXIMUM = 255;

    private ArrayMath() {}

    public static double[] constant(long length, double value)
    {
        if (length < 0) {
            throw invalid("An array's length must be at least 0, not %s", length);
        }
        reserveResult("An array of " + length + " values", (double) length * Double.BYTES, WayOut.SHORTER_ARRAY);
        double[] result = new double[(int) length];
        Arrays.fill(result, value);
        return result;
    }

    public static double[] combine(double[] first, double[] second, DoubleBinaryOperator operator)
    {
        if (first.length != second.length) {
            throw invalid("The arrays must be equally long, not %s and %s", first.length, second.length);
        }
        double[] result = new double[first.length];
        Arrays.setAll(result, i -> operator.applyAsDouble(first[i], second[i]));
        return result;
    }

    /**
     * Stretches the values' range to 0 to 255. Equal values all become 0.
     */
    public static double[] normalize(double[] values)
    {
        Summary summary = Summaries.of(values, 0, values.length);
        double range = summary.max() == summary.min() ? 1 : summary.max() - summary.min();
        return Arrays.stream(values).map(value -> (value - summary.min()) * NORMALIZED_MAXIMUM / range).toArray();
    }

    /**
     * The most frequent value, the largest of a tie; all the values if none repeats.
     */
    public static double[] mode(double[] values)
    {
        double[] sorted = values.clone();
        Arrays.sort(sorted);
        double mode = Double.NaN;
        int longest = 1;
        int run = 1;
        for (int i = 1; i < sorted.length; i++) {
            run = sorted[i] == sorted[i - 1] ? run + 1 : 1;
            if (run >= longest) {
                longest = run;
                mode = sorted[i];
            }
        }
        return longest == 1 ? values : new double[] {mode};
    }

    /**
     * The values from one corner to the other, both included, of rows of the given length. Positions count from 0.
     */
    public static double[] region(double[] values, long rowLength, long firstRow, long firstColumn, long lastRow, long lastColumn)
    {
        if (rowLength < 1 || rowLength > values.length) {
            throw invalid("The row length is %s, outside the range 1 to %s", rowLength, values.length);
        }
        long rows = values.length / rowLength;
        if (firstRow < 0 || firstRow > lastRow || lastRow >= rows || firstColumn < 0 || firstColumn > lastColumn || lastColumn >= rowLength) {
            throw invalid("The region of rows %s to %s and columns %s to %s is not inside rows 0 to %s and columns 0 to %s", firstRow, lastRow, firstColumn, lastColumn, rows - 1, rowLength - 1);
        }
        int width = (int) (lastColumn - firstColumn + 1);
        double[] result = new double[width * (int) (lastRow - firstRow + 1)];
        for (long row = firstRow; row <= lastRow; row++) {
            System.arraycopy(values, (int) (row * rowLength + firstColumn), result, (int) (row - firstRow) * width, width);
        }
        return result;
    }
}
