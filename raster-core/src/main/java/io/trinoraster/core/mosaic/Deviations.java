package io.trinoraster.core.mosaic;

import com.google.common.collect.ImmutableList;

import java.util.List;

import static java.lang.Double.isNaN;
import static java.lang.Math.sqrt;

/**
 * The population's standard deviation. It sums squared distances from a running mean, which loses no digits when the values lie far from 0.
 */
final class Deviations
        implements Reducer
{
    private final double[] means;
    private final double[] counts;
    private final double[] squares;

    Deviations(int pixels)
    {
        means = new double[pixels];
        counts = new double[pixels];
        squares = new double[pixels];
    }

    @Override
    public void add(Layer layer, double[][] planes, int offset, int length)
    {
        double[] values = planes[0];
        boolean folded = layer.hasCounts();
        for (int i = 0; i < length; i++) {
            if (folded && planes[1][i] > 0) {
                add(offset + i, values[i], planes[1][i], planes[2][i]);
            }
            else if (!folded && !isNaN(values[i])) {
                add(offset + i, values[i], 1, 0);
            }
        }
    }

    private void add(int pixel, double mean, double count, double addedSquares)
    {
        double share = count / (counts[pixel] + count);
        double distance = mean - means[pixel];
        squares[pixel] += addedSquares + distance * distance * counts[pixel] * share;
        means[pixel] += distance * share;
        counts[pixel] += count;
    }

    @Override
    public List<double[]> folded()
    {
        return ImmutableList.of(means, counts, squares);
    }

    @Override
    public List<double[]> result()
    {
        for (int i = 0; i < squares.length; i++) {
            squares[i] = sqrt(squares[i] / counts[i]);
        }
        return ImmutableList.of(squares);
    }
}
