package io.trinoraster.core.lookup;

import io.trinoraster.core.memory.GrowingResult;
import io.trinoraster.core.model.Raster;

import java.util.List;

import static java.lang.Double.isNaN;

/**
 * The pixels of a raster as records of all their bands.
 */
public final class PixelRows
{
    public interface Sink
    {
        /**
         * @param values NaN for invalid bands; the array is used again
         */
        void accept(int column, int row, double[] values);
    }

    private static final int PIXEL_BYTES = 50;
    private static final int BAND_BYTES = 9;

    private PixelRows() {}

    /**
     * Visits the pixels that have a valid band, row by row, and reserves what an array of them takes.
     */
    public static void collect(Raster raster, Sink sink)
    {
        int bands = raster.bands().size();
        List<BandRows> readers = raster.bands().stream().map(band -> new BandRows(raster, band, bands)).toList();
        double[][] rows = new double[bands][raster.grid().width()];
        double[] values = new double[bands];
        GrowingResult size = new GrowingResult("The array of pixels");
        for (int row = 0; row < raster.grid().height(); row++) {
            for (int band = 0; band < bands; band++) {
                readers.get(band).readNext(rows[band], 0);
            }
            for (int column = 0; column < raster.grid().width(); column++) {
                boolean anyValid = false;
                for (int band = 0; band < bands; band++) {
                    values[band] = rows[band][column];
                    anyValid |= !isNaN(values[band]);
                }
                if (anyValid) {
                    size.add(PIXEL_BYTES + BAND_BYTES * bands);
                    sink.accept(column, row, values);
                }
            }
        }
    }
}
