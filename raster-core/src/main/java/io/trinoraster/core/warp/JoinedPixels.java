package io.trinoraster.core.warp;

import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.PixelSource;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Window;

import java.util.Arrays;
import java.util.List;

import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;
import static java.lang.Math.toIntExact;

/**
 * Pieces of a band on one lattice, read as one band of float64. Where they overlap, the first valid pixel counts.
 */
record JoinedPixels(List<Piece> pieces, List<Shadow> shadows)
        implements PixelSource
{
    record Piece(Band band, Window place) {}

    /**
     * Reads windows of this lattice whose valid pixels are counted elsewhere already, and so are left out here.
     */
    interface Shadow
    {
        Pixels read(Window window);
    }

    /**
     * False for a window of joined pieces that meets none of them, which spares a warp the gaps between scattered ones.
     */
    static boolean mayHoldValues(Band band, Window window)
    {
        return !(band.source() instanceof JoinedPixels joined) || joined.pieces.stream().anyMatch(piece -> piece.place().intersect(window).isPresent());
    }

    @Override
    public Pixels read(Window window)
    {
        double[] values = new double[toIntExact(window.size())];
        Arrays.fill(values, NaN);
        double[] run = new double[window.width()];
        for (Piece piece : pieces) {
            piece.place().intersect(window).ifPresent(shared -> {
                Cancellation.poll();
                Pixels pixels = piece.band().read(shared.shift(-piece.place().x(), -piece.place().y()));
                for (int row = 0; row < shared.height(); row++) {
                    pixels.readValues(row * shared.width(), shared.width(), run, 0);
                    int start = (shared.y() - window.y() + row) * window.width() + shared.x() - window.x();
                    for (int i = 0; i < shared.width(); i++) {
                        if (isNaN(values[start + i])) {
                            values[start + i] = run[i];
                        }
                    }
                }
            });
        }
        for (Shadow shadow : shadows) {
            Pixels counted = shadow.read(window);
            for (int i = 0; i < values.length; i++) {
                if (counted.isValid(i)) {
                    values[i] = NaN;
                }
            }
        }
        return Pixels.wrap(PixelType.FLOAT64, window.width(), window.height(), values, null);
    }
}
