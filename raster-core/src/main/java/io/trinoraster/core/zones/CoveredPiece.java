package io.trinoraster.core.zones;

import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Window;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

import static java.lang.Math.min;

/**
 * The pixels that a zone covers in one window. Nobody may change it.
 *
 * @param runs the start and the end of each run of them, counted row by row
 * @param weights by the same count. Only those in the runs have a meaning
 */
record CoveredPiece(Window window, int[] runs, double[] weights)
{
    // A share this close to none or all is rounding, and must not bring a neighbour into the minimum and maximum
    static final double ROUNDING = 1e-9;

    private static final int BATCH_PIXELS = 512;

    /**
     * @param changes of each pixel's share from that on its left. They become the weights
     * @param negligible the largest share that counts as none
     */
    static Optional<CoveredPiece> of(Window window, double[] changes, double negligible, PixelWeights weights)
    {
        IntStream.Builder edges = IntStream.builder();
        boolean inside = false;
        for (int rowEnd = window.width(); rowEnd <= changes.length; rowEnd += window.width()) {
            double sum = 0;
            for (int start = rowEnd - window.width(), end; start < rowEnd; start = end) {
                sum += changes[start];
                end = nextChange(changes, start + 1, rowEnd);
                boolean covered = sum > negligible;
                if (covered) {
                    Arrays.fill(changes, start, end, sum >= 1 - ROUNDING ? 1 : sum);
                }
                if (covered != inside) {
                    edges.add(start);
                    inside = covered;
                }
            }
        }
        int[] runs = (inside ? edges.add(changes.length) : edges).build().toArray();
        if (runs.length == 0) {
            return Optional.empty();
        }
        weights.multiply(window, changes);
        return Optional.of(new CoveredPiece(window, runs, changes));
    }

    private static int nextChange(double[] changes, int from, int end)
    {
        for (int i = from; i < end; i++) {
            if (changes[i] != 0) {
                return i;
            }
        }
        return end;
    }

    void feed(List<Pixels> bands, CoveredPixels.Sink sink)
    {
        double[] batchWeights = new double[min(BATCH_PIXELS, weights.length)];
        double[][] values = new double[bands.size()][];
        Arrays.setAll(values, _ -> new double[batchWeights.length]);
        int filled = 0;
        for (int run = 0; run < runs.length; run += 2) {
            for (int start = runs[run], length; start < runs[run + 1]; start += length) {
                length = min(runs[run + 1] - start, batchWeights.length - filled);
                for (int band = 0; band < values.length; band++) {
                    bands.get(band).readValues(start, length, values[band], filled);
                }
                System.arraycopy(weights, start, batchWeights, filled, length);
                filled += length;
                if (filled == batchWeights.length) {
                    sink.add(values, batchWeights);
                    filled = 0;
                }
            }
        }
        if (filled > 0) {
            Arrays.fill(batchWeights, filled, batchWeights.length, 0);
            sink.add(values, batchWeights);
        }
    }

    long retainedBytes()
    {
        return (long) weights.length * Double.BYTES + (long) runs.length * Integer.BYTES;
    }
}
