package io.trinoraster.core.geotiff;

import io.trinoraster.core.io.Masks;
import io.trinoraster.core.model.Pixels;

import java.util.BitSet;
import java.util.List;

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
            return Masks.nonZero(canvas.band(alphaBand));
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
            return Masks.outsideColorKey(canvas::band, values);
        }
    }
}
