package io.trinoraster.core.mosaic;

import com.google.common.collect.ImmutableList;

import java.util.List;

import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;

/**
 * The slope and intercept of least squares. As in {@link Deviations} the sums are about running means, so that times such as epoch seconds lose no digits.
 */
final class Trends
        implements Reducer
{
    private final double[] means;
    private final double[] counts;
    private final double[] meanTimes;
    private final double[] timeSquares;
    private final double[] products;

    Trends(int pixels)
    {
        means = new double[pixels];
        counts = new double[pixels];
        meanTimes = new double[pixels];
        timeSquares = new double[pixels];
        products = new double[pixels];
    }

    @Override
    public void add(Layer layer, double[][] planes, int offset, int length)
    {
        double[] values = planes[0];
        boolean folded = layer.hasCounts();
        for (int i = 0; i < length; i++) {
            if (folded && planes[1][i] > 0) {
                add(offset + i, values[i], planes[1][i], planes[2][i]);
                timeSquares[offset + i] += planes[3][i];
                products[offset + i] += planes[4][i];
            }
            else if (!folded && !isNaN(values[i])) {
                add(offset + i, values[i], 1, layer.time());
            }
        }
    }

    private void add(int pixel, double mean, double count, double meanTime)
    {
        double share = count / (counts[pixel] + count);
        double distance = mean - means[pixel];
        double interval = meanTime - meanTimes[pixel];
        double weighted = interval * counts[pixel] * share;
        timeSquares[pixel] += weighted * interval;
        products[pixel] += weighted * distance;
        means[pixel] += distance * share;
        meanTimes[pixel] += interval * share;
        counts[pixel] += count;
    }

    @Override
    public List<double[]> folded()
    {
        return ImmutableList.of(means, counts, meanTimes, timeSquares, products);
    }

    @Override
    public List<double[]> result()
    {
        for (int i = 0; i < means.length; i++) {
            products[i] = timeSquares[i] > 0 ? products[i] / timeSquares[i] : NaN;
            means[i] -= products[i] * meanTimes[i];
        }
        return ImmutableList.of(products, means);
    }
}
