package io.trinoraster.core.editing;

import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Pieces;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Window;

import static java.lang.Math.min;

/**
 * Goes through a band of any size in runs of values, with NaN for invalid pixels.
 */
final class Runs
{
    interface Visitor
    {
        /**
         * The offset is the run's place in the whole band. The visitor may change the values.
         */
        void visit(int offset, int length, double[] values);
    }

    private static final int RUN_PIXELS = 2048;

    private Runs() {}

    /**
     * Reserve the result first: that also ensures that offsets fit.
     */
    static void forEach(Band band, Grid grid, Visitor visitor)
    {
        double[] values = new double[min(RUN_PIXELS, grid.width())];
        for (Window piece : Pieces.of(grid.window())) {
            Cancellation.poll();
            Pixels pixels = band.read(piece);
            for (int row = 0; row < piece.height(); row++) {
                for (int column = 0; column < piece.width(); column += values.length) {
                    int length = min(values.length, piece.width() - column);
                    pixels.readValues(row * piece.width() + column, length, values, 0);
                    visitor.visit((piece.y() + row) * grid.width() + piece.x() + column, length, values);
                }
            }
        }
    }
}
