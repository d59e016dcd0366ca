package io.trinoraster.core.neighbourhoods;

import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.SortingNetwork;
import io.trinoraster.core.model.Window;
import io.trinoraster.core.warp.Margins;

import java.util.Arrays;

import static java.lang.Double.POSITIVE_INFINITY;
import static java.lang.Double.isNaN;

/**
 * Medians of small windows, sorted for whole rows at once.
 */
final class SmallMedians
{
    static final int MAX_RADIUS = 2;

    private SmallMedians() {}

    /**
     * The rows of medians for a window of the pixels.
     */
    static double[][] compute(Pixels source, Window inner, int radius)
    {
        Cancellation.poll();
        Window padded = Margins.around(inner, radius);
        double[] values = new double[(int) padded.size()];
        Margins.readValues(Band.of(source), source.window(), padded, values);
        int side = 2 * radius + 1;
        double[][] places = new double[side * side][inner.width()];
        int[] counts = new int[inner.width()];
        double[][] result = new double[inner.height()][inner.width()];
        for (int row = 0; row < inner.height(); row++) {
            Arrays.fill(counts, places.length);
            for (int place = 0; place < places.length; place++) {
                System.arraycopy(values, (row + place / side) * padded.width() + place % side, places[place], 0, counts.length);
                sendInvalidToEnd(places[place], counts);
            }
            SortingNetwork.sort(places, places.length);
            for (int i = 0; i < counts.length; i++) {
                double upper = places[counts[i] / 2][i];
                result[row][i] = counts[i] % 2 == 1 || counts[i] == 0 ? upper : places[counts[i] / 2 - 1][i] / 2 + upper / 2;
            }
        }
        return result;
    }

    private static void sendInvalidToEnd(double[] values, int[] counts)
    {
        for (int i = 0; i < values.length; i++) {
            if (isNaN(values[i])) {
                values[i] = POSITIVE_INFINITY;
                counts[i]--;
            }
        }
    }
}
