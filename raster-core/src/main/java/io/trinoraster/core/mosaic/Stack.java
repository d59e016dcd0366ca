package io.trinoraster.core.mosaic;

import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;

import java.util.Arrays;
import java.util.List;

import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;
import static java.lang.Math.multiplyExact;

/**
 * The layers over one stretch of a mosaic's rows, which it combines a row at a time.
 */
final class Stack
{
    record PlacedLayer(Layer layer, Window place)
    {
        boolean hasRow(int row)
        {
            return row >= place.y() && row < place.endY();
        }
    }

    private final MosaicMethod method;
    private final List<PlacedLayer> layers;
    private final Window window;
    private final double[] input;
    private final double[] inputCounts;
    private final double[] values;
    private final double[] counts;
    // For the median: every layer's value at every column
    private final double[] gathered;

    /**
     * Takes the layers that reach the window, in their order.
     */
    Stack(MosaicMethod method, List<PlacedLayer> layers, Window window)
    {
        this.method = method;
        this.layers = layers;
        this.window = window;
        this.input = new double[window.width()];
        this.inputCounts = new double[window.width()];
        this.values = new double[window.width()];
        this.counts = new double[window.width()];
        this.gathered = new double[method == MosaicMethod.MEDIAN ? multiplyExact(window.width(), layers.size()) : 0];
    }

    /**
     * After {@link #combine}: each pixel's value, or NaN. For the mean it is the sum.
     */
    double[] values()
    {
        return values;
    }

    /**
     * After {@link #combine}: how many inputs are valid at each pixel.
     */
    double[] counts()
    {
        return counts;
    }

    void combine(int band, int row)
    {
        Arrays.fill(values, NaN);
        Arrays.fill(counts, 0);
        for (PlacedLayer placed : layers) {
            if (!placed.hasRow(row)) {
                continue;
            }
            int start = Math.max(placed.place().x(), window.x()) - window.x();
            int end = Math.min(placed.place().endX(), window.endX()) - window.x();
            read(placed.layer().values(), placed.place(), band, row, start, end, input);
            if (placed.layer().counts().isPresent()) {
                read(placed.layer().counts().get(), placed.place(), band, row, start, end, inputCounts);
            }
            else {
                Arrays.fill(inputCounts, start, end, 1);
            }
            if (method == MosaicMethod.MEDIAN) {
                gather(start, end);
            }
            else {
                fold(start, end);
            }
        }
        if (method == MosaicMethod.MEDIAN) {
            takeMedians();
        }
    }

    private void read(Raster raster, Window place, int band, int row, int start, int end, double[] target)
    {
        Pixels pixels = Layer.pixels(raster, band);
        pixels.readValues((row - place.y()) * place.width() + window.x() + start - place.x(), end - start, target, start);
    }

    private void fold(int start, int end)
    {
        for (int i = start; i < end; i++) {
            if (isNaN(input[i])) {
                continue;
            }
            if (counts[i] == 0) {
                values[i] = input[i];
            }
            else {
                values[i] = switch (method) {
                    case FIRST, COUNT -> values[i];
                    case LAST -> input[i];
                    case MIN -> Math.min(values[i], input[i]);
                    case MAX -> Math.max(values[i], input[i]);
                    case SUM, MEAN -> values[i] + input[i];
                    case MEDIAN -> throw new IllegalArgumentException("a median does not fold");
                };
            }
            counts[i] += inputCounts[i];
        }
    }

    private void gather(int start, int end)
    {
        for (int i = start; i < end; i++) {
            if (!isNaN(input[i])) {
                gathered[i * layers.size() + (int) counts[i]] = input[i];
                counts[i]++;
            }
        }
    }

    private void takeMedians()
    {
        for (int i = 0; i < values.length; i++) {
            int start = i * layers.size();
            int count = (int) counts[i];
            if (count > 0) {
                Arrays.sort(gathered, start, start + count);
                values[i] = gathered[start + (count - 1) / 2] / 2 + gathered[start + count / 2] / 2;
            }
        }
    }
}
