package io.trinoraster.core.mosaic;

import com.google.common.collect.ImmutableList;

import java.util.Arrays;
import java.util.List;

import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;

/**
 * The value of the layer with the highest valid score. Of equal scores the earliest wins, so all bands come from the same layer.
 */
final class BestValues
        implements Reducer
{
    private final double[] values;
    private final double[] scores;

    BestValues(int pixels)
    {
        values = new double[pixels];
        scores = new double[pixels];
    }

    @Override
    public void clear()
    {
        Arrays.fill(values, NaN);
        Arrays.fill(scores, NaN);
    }

    @Override
    public void add(Layer layer, double[][] planes, int offset, int length)
    {
        double[] input = planes[0];
        double[] inputScores = planes[1];
        for (int i = 0; i < length; i++) {
            if (!(inputScores[i] <= scores[offset + i]) && !isNaN(inputScores[i])) {
                scores[offset + i] = inputScores[i];
                values[offset + i] = input[i];
            }
        }
    }

    @Override
    public List<double[]> folded()
    {
        return result();
    }

    @Override
    public List<double[]> result()
    {
        return ImmutableList.of(values);
    }
}
