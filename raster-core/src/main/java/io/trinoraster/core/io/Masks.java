package io.trinoraster.core.io;

import com.google.common.primitives.Booleans;
import io.trinoraster.core.model.Pixels;

import java.util.List;
import java.util.OptionalDouble;
import java.util.function.IntFunction;

import static java.lang.Math.abs;

/**
 * The ways in which files mark pixels as invalid. As in {@link Pixels}, a null mask hides nothing.
 */
public final class Masks
{
    // GDAL's tolerance, relative to the sum of a sample and the nodata value
    private static final float TOLERANCE = 2 * Math.ulp(1.0f);

    private Masks() {}

    /**
     * The mask that an alpha band or a mask image stands for.
     */
    public static boolean[] nonZero(Pixels pixels)
    {
        boolean[] valid = new boolean[pixels.size()];
        if (pixels.samples() instanceof byte[] bytes) {
            for (int i = 0; i < valid.length; i++) {
                valid[i] = bytes[i] != 0;
            }
        }
        else {
            for (int i = 0; i < valid.length; i++) {
                valid[i] = pixels.sample(i) != 0;
            }
        }
        return Booleans.contains(valid, false) ? valid : null;
    }

    /**
     * Hides the pixels at which all bands together have these values.
     */
    public static boolean[] outsideColorKey(IntFunction<Pixels> bands, List<Double> values)
    {
        boolean[] valid = new boolean[bands.apply(0).size()];
        for (int band = 0; band < values.size(); band++) {
            Pixels pixels = bands.apply(band);
            double key = pixels.withNoData(OptionalDouble.of(values.get(band))).noDataSample();
            for (int i = 0; i < valid.length; i++) {
                valid[i] |= pixels.sample(i) != key;
            }
        }
        return Booleans.contains(valid, false) ? valid : null;
    }

    /**
     * The same samples under their own mask and this one, which may be shared from then on.
     */
    public static Pixels apply(Pixels pixels, boolean[] valid)
    {
        if (valid == null) {
            return pixels;
        }
        boolean[] combined = valid;
        if (pixels.mask() != null) {
            combined = pixels.mask().clone();
            for (int i = 0; i < combined.length; i++) {
                combined[i] &= valid[i];
            }
        }
        return Pixels.wrap(pixels.type(), pixels.width(), pixels.height(), pixels.samples(), combined);
    }

    /**
     * Hides the samples that miss the nodata value only by how it was printed, as GDAL does:
     * many files declare -3.40282e+38 and hold the lowest float, or hold a float32's nodata in a float64.
     */
    public static Pixels hideNearMisses(Pixels pixels, OptionalDouble noDataValue)
    {
        double noData = noDataValue.orElse(0);
        if (noData == 0 || !Double.isFinite(noData)) {
            return pixels;
        }
        Pixels misses = Pixels.wrap(pixels.type(), pixels.width(), pixels.height(), pixels.samples(), null);
        if (pixels.samples() instanceof float[] samples) {
            float single = (float) noData;
            for (int i = 0; i < samples.length; i++) {
                if (samples[i] != single && isNear(samples[i], single)) {
                    misses.writableMask()[i] = false;
                }
            }
        }
        else if (pixels.samples() instanceof double[] samples) {
            for (int i = 0; i < samples.length; i++) {
                if (samples[i] != noData && abs(samples[i] - noData) < TOLERANCE * abs(samples[i] + noData)) {
                    misses.writableMask()[i] = false;
                }
            }
        }
        return apply(pixels, misses.mask());
    }

    public static boolean isNear(float sample, float noData)
    {
        return abs(sample - noData) < TOLERANCE * abs(sample + noData);
    }
}
