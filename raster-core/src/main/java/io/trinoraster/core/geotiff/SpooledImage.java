package io.trinoraster.core.geotiff;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.codec.BandCodec;
import io.trinoraster.core.codec.EncodedPixels;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.index.quadtree.Quadtree;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.IntFunction;

import static java.util.Objects.requireNonNull;

/**
 * An image of any size, whose pieces wait in a scratch file as tables store them. Only their places are in memory.
 */
final class SpooledImage
{
    private static final int PIECE_BYTES = 400;
    private static final int PART_BYTES = 64;

    private final ScratchFile scratch;
    private final Quadtree pieces = new Quadtree();
    private long retainedBytes;

    private record Piece(Window place, List<Part> bands) {}

    private record Part(PixelType type, OptionalDouble noData, long position, int length) {}

    SpooledImage(ScratchFile scratch)
    {
        this.scratch = requireNonNull(scratch, "scratch is null");
    }

    long retainedBytes()
    {
        return retainedBytes;
    }

    /**
     * Takes the bands one at a time, each as a raster of the size of the place.
     */
    void add(Window place, int bandCount, IntFunction<Raster> bands)
    {
        ImmutableList.Builder<Part> parts = ImmutableList.builderWithExpectedSize(bandCount);
        for (int index = 0; index < bandCount; index++) {
            Cancellation.poll();
            Raster raster = bands.apply(index);
            Band band = raster.band(1);
            EncodedPixels encoded = BandCodec.encode(raster, band);
            parts.add(new Part(raster.pixelType(), band.noData(), scratch.size(), encoded.length()));
            scratch.append(encoded.bytes());
        }
        pieces.insert(envelope(place), new Piece(place, parts.build()));
        retainedBytes += PIECE_BYTES + (long) bandCount * PART_BYTES;
    }

    /**
     * Some of the window's pixels that a piece covers, if there are any.
     */
    Optional<Window> findCovered(Window window)
    {
        return piecesIn(window).stream().findFirst().flatMap(piece -> piece.place().intersect(window));
    }

    /**
     * A window of a band, counted from 0. Gaps and invalid pixels are as {@link Pixels#invalidate} leaves them.
     */
    Pixels read(int band, Window window, PixelType type, OptionalDouble noData)
    {
        Pixels result = Pixels.allocate(type, window.width(), window.height(), noData);
        List<Piece> found = piecesIn(window);
        if (found.stream().mapToLong(piece -> piece.place().intersect(window).orElseThrow().size()).sum() < window.size()) {
            result.invalidate(0, result.size());
        }
        double[] values = new double[window.width()];
        for (Piece piece : found) {
            Window place = piece.place();
            Window shared = place.intersect(window).orElseThrow();
            Part part = piece.bands().get(band);
            Pixels pixels = new EncodedPixels(part.type(), place.width(), place.height(), scratch.read(part.position(), part.length()), 0, part.length())
                    .read(shared.shift(-place.x(), -place.y()))
                    .withNoData(part.noData());
            for (int row = 0; row < shared.height(); row++) {
                pixels.readValues(row * shared.width(), shared.width(), values, 0);
                result.writeValues((shared.y() - window.y() + row) * window.width() + shared.x() - window.x(), shared.width(), values, 0);
            }
        }
        return result;
    }

    private List<Piece> piecesIn(Window window)
    {
        List<Piece> found = new ArrayList<>();
        pieces.query(envelope(window), item -> {
            if (item instanceof Piece piece && piece.place().intersect(window).isPresent()) {
                found.add(piece);
            }
        });
        return found;
    }

    // Drawn in from the edges, so that neighbours do not touch
    private static Envelope envelope(Window window)
    {
        return new Envelope(window.x() + 0.25, window.endX() - 0.25, window.y() + 0.25, window.endY() - 0.25);
    }
}
