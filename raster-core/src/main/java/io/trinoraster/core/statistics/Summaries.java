package io.trinoraster.core.statistics;

import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Pieces;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Window;

import java.util.function.Function;

import static io.trinoraster.core.statistics.VectorSummaries.STEP;
import static java.lang.Double.NaN;
import static java.lang.Math.max;
import static java.lang.Math.min;

/**
 * Summarizes the valid samples of bands and runs.
 */
public final class Summaries
{
    // Short enough for the integer sums to be exact and for the shifted squares to keep twelve digits
    private static final int RUN = 4096;

    private Summaries() {}

    public static Summary of(Band band, Window window)
    {
        return ofPieces(window, piece -> of(band.read(piece)));
    }

    /**
     * The count and the sum that {@link #of(Band, Window)} gives, to the last digit. The other fields mean nothing.
     */
    public static Summary totalOf(Band band, Window window)
    {
        return ofPieces(window, piece -> {
            Pixels pixels = band.read(piece);
            return holdsPlainDoubles(pixels) ? ofRuns((double[]) pixels.samples(), 0, pixels.size(), Summaries::total) : of(pixels);
        });
    }

    private static Summary total(double[] values, int offset, int length)
    {
        return new Summary(length, VectorSummaries.sum(values, offset, length), NaN, NaN, NaN);
    }

    /**
     * Takes nodata and masked samples for the numbers that they hold. NaN is no number, and is still skipped.
     */
    public static Summary ofAllSamples(Band band, Window window)
    {
        return ofPieces(window, piece -> {
            Pixels pixels = band.read(piece);
            return of(Pixels.wrap(pixels.type(), pixels.width(), pixels.height(), pixels.samples(), null));
        });
    }

    private static Summary ofPieces(Window window, Function<Window, Summary> ofPiece)
    {
        Summary summary = Summary.EMPTY;
        for (Window piece : Pieces.of(window)) {
            summary = summary.merge(ofPiece.apply(piece));
        }
        return summary;
    }

    private static Summary of(Pixels pixels)
    {
        return of(pixels, 0, pixels.size());
    }

    private static boolean holdsPlainDoubles(Pixels pixels)
    {
        return pixels.mask() == null && pixels.samples() instanceof double[] && Double.isNaN(pixels.noDataSample());
    }

    public static Summary of(Pixels pixels, int offset, int length)
    {
        Summary summary = Summary.EMPTY;
        int start = offset;
        int end = offset + length;
        if (holdsPlainDoubles(pixels)) {
            return of((double[]) pixels.samples(), offset, length);
        }
        if (pixels.mask() == null && pixels.samples() instanceof short[] shorts) {
            int origin = pixels.type() == PixelType.UINT16 ? 0x8000 : 0;
            while (end - start >= STEP) {
                int count = min(RUN, (end - start) / STEP * STEP);
                summary = summary.merge(VectorSummaries.ofShorts(shorts, origin, pixels.noDataSample(), start, count));
                start += count;
            }
        }
        double[] values = new double[min(end - start, RUN)];
        for (; start < end; start += RUN) {
            int count = min(RUN, end - start);
            pixels.readValues(start, count, values, 0);
            summary = summary.merge(of(values, 0, count));
        }
        return summary;
    }

    /**
     * Skips NaN.
     */
    public static Summary of(double[] values, int offset, int length)
    {
        return ofRuns(values, offset, length, VectorSummaries::ofDoubles);
    }

    private static Summary ofRuns(double[] values, int offset, int length, WholeRun vectors)
    {
        Summary summary = Summary.EMPTY;
        for (int start = offset; start < offset + length; start += RUN) {
            summary = summary.merge(ofRun(values, start, min(RUN, offset + length - start), vectors));
        }
        return summary;
    }

    private static Summary ofRun(double[] values, int offset, int length, WholeRun vectors)
    {
        int head = length - length % STEP;
        if (head > 0) {
            Summary summary = vectors.summarize(values, offset, head);
            if (!Double.isNaN(summary.sum())) {
                return summary.merge(ofRunWithGaps(values, offset + head, length - head));
            }
        }
        return ofRunWithGaps(values, offset, length);
    }

    private static Summary ofRunWithGaps(double[] values, int offset, int length)
    {
        int end = offset + length;
        int first = offset;
        while (first < end && Double.isNaN(values[first])) {
            first++;
        }
        if (first == end) {
            return Summary.EMPTY;
        }
        // Squares are taken about one of the values, so that they do not cancel
        double origin = values[first];
        int count = 0;
        double sum = 0;
        double distances = 0;
        double squares = 0;
        double lowest = origin;
        double highest = origin;
        for (int i = first; i < end; i++) {
            double value = values[i];
            if (!Double.isNaN(value)) {
                double distance = value - origin;
                count++;
                sum += value;
                distances += distance;
                squares += distance * distance;
                lowest = min(lowest, value);
                highest = max(highest, value);
            }
        }
        return new Summary(count, sum, max(0, squares - distances * distances / count), lowest, highest);
    }

    private interface WholeRun
    {
        Summary summarize(double[] values, int offset, int length);
    }
}
