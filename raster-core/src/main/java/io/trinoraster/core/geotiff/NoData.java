package io.trinoraster.core.geotiff;

import io.trinoraster.core.io.NumberText;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;

import java.math.BigInteger;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;

import static com.google.common.base.Ascii.truncate;
import static io.trinoraster.core.geotiff.TiffException.damaged;
import static java.lang.Math.abs;

/**
 * A file's nodata value.
 *
 * @param wide the exact value, for samples that are 64-bit integers
 */
record NoData(OptionalDouble value, OptionalLong wide)
{
    static final NoData NONE = new NoData(OptionalDouble.empty(), OptionalLong.empty());

    // GDAL's tolerance, relative to the sum of a sample and the nodata value
    private static final float TOLERANCE = 2 * Math.ulp(1.0f);

    static NoData of(Optional<String> tag, SampleFormat format)
    {
        String text = tag.orElse("").strip();
        if (text.isEmpty()) {
            return NONE;
        }
        double value = NumberText.parse(text).orElseThrow(() -> damaged("its nodata value, '%s', is not a number", truncate(text, 40, "...")));
        if (format.pixelType() == PixelType.FLOAT32) {
            value = toFloat32(value);
        }
        if (format.isWideInteger() && text.matches("[-+]?[0-9]+")) {
            BigInteger exact = new BigInteger(text);
            if (format.kind() == SampleFormat.SIGNED ? exact.bitLength() < Long.SIZE : exact.signum() >= 0 && exact.bitLength() <= Long.SIZE) {
                return new NoData(OptionalDouble.of(value), OptionalLong.of(exact.longValue()));
            }
        }
        return new NoData(OptionalDouble.of(value), OptionalLong.empty());
    }

    private static double toFloat32(double value)
    {
        return PixelType.FLOAT32.holds(value) ? (float) value : value;
    }

    /**
     * Masks the samples that miss the value only by how it was printed, as GDAL does:
     * many files declare -3.40282e+38 and hold the lowest float, or hold a float32's nodata in a float64.
     */
    void maskNearMisses(Pixels pixels)
    {
        double noData = value.orElse(0);
        if (noData == 0 || !Double.isFinite(noData)) {
            return;
        }
        if (pixels.samples() instanceof float[] samples) {
            float single = (float) noData;
            for (int i = 0; i < samples.length; i++) {
                if (samples[i] != single && abs(samples[i] - single) < TOLERANCE * abs(samples[i] + single)) {
                    pixels.writableMask()[i] = false;
                }
            }
        }
        else if (pixels.samples() instanceof double[] samples) {
            for (int i = 0; i < samples.length; i++) {
                if (samples[i] != noData && abs(samples[i] - noData) < TOLERANCE * abs(samples[i] + noData)) {
                    pixels.writableMask()[i] = false;
                }
            }
        }
    }
}
