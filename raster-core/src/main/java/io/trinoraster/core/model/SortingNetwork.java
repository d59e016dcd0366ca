package io.trinoraster.core.model;

import static java.lang.Math.max;
import static java.lang.Math.min;

/**
 * Sorts the few values of many pixels at once by Batcher's network, which has no branches to mispredict.
 */
public final class SortingNetwork
{
    private SortingNetwork() {}

    /**
     * Afterwards, for each pixel, the first so many places hold its values in ascending order. None may be NaN.
     */
    public static void sort(double[][] places, int count)
    {
        for (int run = 1; run < count; run *= 2) {
            for (int gap = run; gap > 0; gap /= 2) {
                for (int first = gap % run; first + gap < count; first += 2 * gap) {
                    for (int place = first; place < min(first + gap, count - gap); place++) {
                        if (place / (2 * run) == (place + gap) / (2 * run)) {
                            order(places[place], places[place + gap]);
                        }
                    }
                }
            }
        }
    }

    private static void order(double[] lower, double[] upper)
    {
        for (int i = 0; i < lower.length; i++) {
            double first = lower[i];
            double second = upper[i];
            lower[i] = min(first, second);
            upper[i] = max(first, second);
        }
    }
}
