package io.trinoraster.core.codec;

import io.trinoraster.core.model.Packing;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;

import static io.trinoraster.core.model.PixelType.FLOAT32;
import static io.trinoraster.core.model.PixelType.FLOAT64;
import static io.trinoraster.core.model.PixelType.INT16;
import static io.trinoraster.core.model.PixelType.INT32;
import static io.trinoraster.core.model.PixelType.INT8;
import static io.trinoraster.core.model.PixelType.UINT16;
import static io.trinoraster.core.model.PixelType.UINT32;
import static io.trinoraster.core.model.PixelType.UINT8;
import static io.trinoraster.core.model.RasterException.corrupt;
import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.isNaN;
import static java.lang.Math.rint;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

/**
 * A float64 band that is stored as the small samples from which a scale and an offset made it (docs/pixel-encoding.md).
 */
final class ScaledSamples
{
    static final int HEADER_BYTES = Character.BYTES + 1 + 2 * Double.BYTES;

    // In the order of their stored codes
    private static final List<PixelType> TYPES = List.of(UINT8, INT8, UINT16, INT16, UINT32, INT32, FLOAT32);

    private ScaledSamples() {}

    /**
     * The samples that give these very values back, or empty if there are none. NaN becomes a masked sample.
     */
    static Optional<Pixels> find(Pixels values, Packing packing)
    {
        if (values.type() != FLOAT64 || !TYPES.contains(packing.type())) {
            return Optional.empty();
        }
        PixelType type = packing.type();
        double scale = packing.scale();
        double offset = packing.offset();
        double[] source = (double[]) values.samples();
        boolean[] unmasked = values.mask();
        Pixels samples = Pixels.allocate(type, values.width(), values.height());
        double[] row = new double[values.width()];
        for (int start = 0; start < values.size(); start += row.length) {
            boolean gaps = false;
            for (int i = 0; i < row.length; i++) {
                double value = source[start + i];
                if (isNaN(value)) {
                    // The sample above stays, which costs the fewest bits
                    gaps = true;
                    continue;
                }
                double exact = (value - offset) / scale;
                double sample = type == FLOAT32 ? (float) exact : rint(exact) + 0.0;
                if (!(sample >= type.minimum() && sample <= type.maximum()) || doubleToRawLongBits(sample * scale + offset) != doubleToRawLongBits(value) || (unmasked != null && !unmasked[start + i])) {
                    return Optional.empty();
                }
                row[i] = sample;
            }
            samples.writeValues(start, row.length, row, 0);
            if (gaps) {
                boolean[] mask = samples.writableMask();
                for (int i = start; i < start + row.length; i++) {
                    mask[i] = !isNaN(source[i]);
                }
            }
        }
        return Optional.of(samples);
    }

    static byte[] header(Packing packing)
    {
        return ByteBuffer.allocate(HEADER_BYTES).order(LITTLE_ENDIAN).putChar((char) 0).put((byte) TYPES.indexOf(packing.type())).putDouble(packing.scale()).putDouble(packing.offset()).array();
    }

    static Packing readHeader(ByteBuffer band)
    {
        int code = Byte.toUnsignedInt(band.get(Character.BYTES));
        if (code >= TYPES.size()) {
            throw corrupt("a scaled band has samples of type %s", code);
        }
        return new Packing(TYPES.get(code), band.getDouble(Character.BYTES + 1), band.getDouble(Character.BYTES + 1 + Double.BYTES));
    }
}
