package io.trinoraster.core.zones;

import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Pixels;

import java.util.List;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static java.lang.Math.min;

/**
 * Walks the rows of pixels that a zone covers, with the weight of each pixel's covered part. It reads a piece at a time, and only where something is covered.
 */
public final class CoveredPixels
{
    // A share this close to none or all is rounding, and must not bring a neighbour into the minimum and maximum
    private static final double ROUNDING = 1e-9;

    public interface RowSink
    {
        /**
         * A pixel counts only if its weight is above 0. The sink may change the arrays.
         *
         * @param values of each band, with NaN where a pixel is invalid
         */
        void add(double[][] values, double[] weights);
    }

    private CoveredPixels() {}

    /**
     * The zone's polygons must be {@link WeightedStatistics#withoutOverlaps}.
     */
    public static void forEachRow(List<Band> bands, Zone zone, PixelWeights weights, RowSink sink)
    {
        List<ShapePart> polygons = zone.parts().stream().filter(part -> part.kind() == ShapePart.Kind.POLYGON).collect(toImmutableList());
        // A zone far smaller than a pixel still counts
        double negligible = ROUNDING * min(1, polygons.stream().mapToDouble(polygon -> polygon.box().getArea()).sum());
        MemoryBudget.reserve(min(zone.box().size(), ShapePieces.LARGEST_PIECE) * Double.BYTES * (1 + bands.size()));
        ShapePieces.forEach(polygons, zone.grid().window(), (piece, near) -> {
            double[] shares = Coverage.of(near, piece, zone.grid().determinant(), weights);
            if (clean(shares, negligible)) {
                weights.multiply(piece, shares);
                feed(bands.stream().map(band -> band.read(piece)).collect(toImmutableList()), shares, sink);
            }
        });
    }

    /**
     * Takes the rounding out of the shares, and tells whether any is left.
     */
    private static boolean clean(double[] shares, double negligible)
    {
        boolean covered = false;
        for (int i = 0; i < shares.length; i++) {
            if (shares[i] <= negligible) {
                shares[i] = 0;
                continue;
            }
            if (shares[i] >= 1 - ROUNDING) {
                shares[i] = 1;
            }
            covered = true;
        }
        return covered;
    }

    private static void feed(List<Pixels> bands, double[] shares, RowSink sink)
    {
        int width = bands.getFirst().width();
        double[][] values = new double[bands.size()][width];
        double[] weights = new double[width];
        for (int rowStart = 0; rowStart < shares.length; rowStart += width) {
            for (int band = 0; band < values.length; band++) {
                bands.get(band).readValues(rowStart, width, values[band], 0);
            }
            System.arraycopy(shares, rowStart, weights, 0, width);
            sink.add(values, weights);
        }
    }
}
