package io.trinoraster.core.statistics;

import io.trinoraster.core.Band;
import io.trinoraster.core.Pieces;
import io.trinoraster.core.Pixels;
import io.trinoraster.core.Window;

import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.POSITIVE_INFINITY;
import static java.lang.Math.max;
import static java.lang.Math.min;

/**
 * Summarizes the valid samples of bands and runs.
 */
public final class Summaries
{
    private static final int RUN = 4096;

    private Summaries() {}

    public static Summary of(Band band, Window window)
    {
        Summary summary = Summary.EMPTY;
        for (Window piece : Pieces.of(window)) {
            Pixels pixels = band.read(piece);
            summary = summary.merge(of(pixels, 0, pixels.size()));
        }
        return summary;
    }

    public static Summary of(Pixels pixels, int offset, int length)
    {
        Summary summary = Summary.EMPTY;
        double[] values = new double[min(length, RUN)];
        for (int done = 0; done < length; done += RUN) {
            int count = min(RUN, length - done);
            pixels.readValues(offset + done, count, values, 0);
            summary = summary.merge(of(values, 0, count));
        }
        return summary;
    }

    /** Skips NaN. */
    public static Summary of(double[] values, int offset, int length)
    {
        int count = 0;
        double sum = 0;
        double lowest = POSITIVE_INFINITY;
        double highest = NEGATIVE_INFINITY;
        for (int i = offset; i < offset + length; i++) {
            double value = values[i];
            if (!Double.isNaN(value)) {
                count++;
                sum += value;
                lowest = min(lowest, value);
                highest = max(highest, value);
            }
        }
        double mean = sum / count;
        double squaredDeviations = 0;
        for (int i = offset; i < offset + length; i++) {
            if (!Double.isNaN(values[i])) {
                squaredDeviations += (values[i] - mean) * (values[i] - mean);
            }
        }
        return new Summary(count, sum, squaredDeviations, lowest, highest);
    }
}
