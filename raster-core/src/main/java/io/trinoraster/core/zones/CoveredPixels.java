package io.trinoraster.core.zones;

import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Cancellation;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static java.lang.Math.min;

/**
 * The pixels that a zone covers, with the weight of each one's covered part. It reads a piece at a time, and only where something is covered.
 */
public final class CoveredPixels
{
    private final long boxPixels;
    private final Consumer<Consumer<CoveredPiece>> pieces;
    private final long retainedBytes;

    public interface Sink
    {
        /**
         * Takes some of the pixels. One counts only if its weight is above 0. The sink may change the arrays.
         *
         * @param values of each band, with NaN where a pixel is invalid
         */
        void add(double[][] values, double[] weights);
    }

    private CoveredPixels(long boxPixels, Consumer<Consumer<CoveredPiece>> pieces, long retainedBytes)
    {
        this.boxPixels = boxPixels;
        this.pieces = pieces;
        this.retainedBytes = retainedBytes;
    }

    /**
     * The zone's polygons must be {@link WeightedStatistics#withoutOverlaps}. The weights are worked out at each reading.
     */
    public static CoveredPixels of(Zone zone, PixelWeights weights)
    {
        List<ShapePart> polygons = zone.parts().stream().filter(part -> part.kind() == ShapePart.Kind.POLYGON).collect(toImmutableList());
        // A zone far smaller than a pixel still counts
        double negligible = CoveredPiece.ROUNDING * min(1, polygons.stream().mapToDouble(polygon -> polygon.box().getArea()).sum());
        Consumer<Consumer<CoveredPiece>> pieces = action -> ShapePieces.forEach(polygons, zone.grid().window(), (piece, near) ->
                CoveredPiece.of(piece, Coverage.changes(near, piece, zone.grid().determinant(), weights), negligible, weights).ifPresent(action));
        return new CoveredPixels(zone.box().size(), pieces, 0);
    }

    /**
     * The same with the weights worked out now, for any thread and any raster on the grid. Empty if they could take more than about so many bytes.
     */
    public Optional<CoveredPixels> workedOut(long maxBytes)
    {
        if (boxPixels > maxBytes / Double.BYTES) {
            return Optional.empty();
        }
        MemoryBudget.reserveCopies(boxPixels * Double.BYTES);
        List<CoveredPiece> list = new ArrayList<>();
        pieces.accept(list::add);
        return Optional.of(new CoveredPixels(boxPixels, list::forEach, list.stream().mapToLong(CoveredPiece::retainedBytes).sum()));
    }

    /**
     * Of the weights that are worked out.
     */
    public long retainedBytes()
    {
        return retainedBytes;
    }

    public void read(List<Band> bands, Sink sink)
    {
        MemoryBudget.reserve(min(boxPixels, ShapePieces.LARGEST_PIECE) * Double.BYTES * (1 + bands.size()));
        pieces.accept(piece -> {
            Cancellation.poll();
            piece.feed(bands.stream().map(band -> band.read(piece.window())).collect(toImmutableList()), sink);
        });
    }
}
