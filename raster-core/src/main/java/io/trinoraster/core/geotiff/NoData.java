package io.trinoraster.core.geotiff;

import io.trinoraster.core.io.NumberText;
import io.trinoraster.core.model.PixelType;

import java.math.BigInteger;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;

import static com.google.common.base.Ascii.truncate;
import static io.trinoraster.core.geotiff.TiffException.damaged;

/**
 * A file's nodata value.
 *
 * @param wide the exact value, for samples that are 64-bit integers
 */
record NoData(OptionalDouble value, OptionalLong wide)
{
    static final NoData NONE = new NoData(OptionalDouble.empty(), OptionalLong.empty());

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
}
