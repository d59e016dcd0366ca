package io.trinoraster.core.geotiff;

import com.google.common.primitives.Booleans;
import io.trinoraster.core.model.Pixels;

import java.util.BitSet;
import java.util.List;
import java.util.OptionalDouble;

/**
 * A validity mask that follows from the samples of other bands. As in {@link Pixels}, a null mask hides nothing.
 */
sealed interface BandMask
{
    /**
     * Adds the bands that the mask is computed from.
     */
    default void addInputs(BitSet bands) {}

    default boolean covers(int band)
    {
        return true;
    }

    boolean[] compute(Canvas canvas);

    /**
     * The mask of the samples that are not zero, for types of 8 or 16 bits.
     */
    static boolean[] nonZero(Pixels pixels)
    {
        boolean[] valid = new boolean[pixels.size()];
        if (pixels.samples() instanceof byte[] bytes) {
            for (int i = 0; i < valid.length; i++) {
                valid[i] = bytes[i] != 0;
            }
        }
        else {
            short[] shorts = (short[]) pixels.samples();
            for (int i = 0; i < valid.length; i++) {
                valid[i] = shorts[i] != 0;
            }
        }
        return Booleans.contains(valid, false) ? valid : null;
    }

    record None()
            implements BandMask
    {
        @Override
        public boolean[] compute(Canvas canvas)
        {
            return null;
        }
    }

    /**
     * The other bands are invalid where this one is wholly transparent.
     */
    record Alpha(int alphaBand)
            implements BandMask
    {
        @Override
        public void addInputs(BitSet bands)
        {
            bands.set(alphaBand);
        }

        @Override
        public boolean covers(int band)
        {
            return band != alphaBand;
        }

        @Override
        public boolean[] compute(Canvas canvas)
        {
            return nonZero(canvas.band(alphaBand));
        }
    }

    /**
     * GDAL's NODATA_VALUES: a pixel is invalid where all bands together have these values.
     */
    record ColorKey(List<Double> values)
            implements BandMask
    {
        @Override
        public void addInputs(BitSet bands)
        {
            bands.set(0, values.size());
        }

        @Override
        public boolean[] compute(Canvas canvas)
        {
            boolean[] valid = new boolean[canvas.band(0).size()];
            for (int band = 0; band < values.size(); band++) {
                Pixels pixels = canvas.band(band);
                double key = pixels.withNoData(OptionalDouble.of(values.get(band))).noDataSample();
                for (int i = 0; i < valid.length; i++) {
                    valid[i] |= pixels.sample(i) != key;
                }
            }
            return Booleans.contains(valid, false) ? valid : null;
        }
    }
}
