package io.trinoraster.core.algebra;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;

import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Math.max;
import static java.lang.Math.min;

/**
 * The bands that a {@link Kernel} writes, by the names of these methods. Ints, and doubles where null is stored as NaN, go straight into the samples.
 * Other doubles go through a block.
 */
final class ScriptResults
{
    private final Pixels[] bands;
    private final boolean direct;
    private final int lowest;
    private final int highest;
    private final Object[] samples;
    private final Object[] targets;
    private final boolean[] assigned;
    // The pixel that the targets start at
    private int origin;

    ScriptResults(Grid grid, PixelType type, OptionalDouble noData, int bandCount, int blockPixels)
    {
        direct = isDirect(type, noData);
        bands = new Pixels[bandCount];
        lowest = (int) type.minimum();
        highest = (int) type.maximum();
        samples = new Object[bandCount];
        targets = new Object[bandCount];
        assigned = new boolean[bandCount];
        for (int band = 0; band < bandCount; band++) {
            bands[band] = Pixels.allocate(type, grid.width(), grid.height(), noData);
            samples[band] = bands[band].samples();
            targets[band] = direct ? samples[band] : new double[blockPixels];
        }
    }

    static boolean isDirect(PixelType type, OptionalDouble noData)
    {
        return !type.isInteger() && Double.isNaN(noData.orElse(Double.NaN));
    }

    double writeDouble(int band, int pixel, double value)
    {
        ((double[]) targets[band])[pixel - origin] = value;
        return value;
    }

    double writeFloat(int band, int pixel, double value)
    {
        ((float[]) targets[band])[pixel - origin] = (float) value;
        return value;
    }

    int writeByte(int band, int pixel, int value)
    {
        ((byte[]) samples[band])[pixel] = (byte) max(lowest, min(highest, value));
        return value;
    }

    int writeShort(int band, int pixel, int value)
    {
        ((short[]) samples[band])[pixel] = (short) max(lowest, min(highest, value));
        return value;
    }

    int writeInt(int band, int pixel, int value)
    {
        ((int[]) samples[band])[pixel] = max(lowest, value);
        return value;
    }

    int checkBand(double band, Place place)
    {
        return place.checkBand(band, bands.length, "the result, as the argument numBands sets it,");
    }

    int noteAssigned(int band)
    {
        assigned[band] = true;
        return band;
    }

    void checkAssigned(int pixel)
    {
        for (int band = 0; band < assigned.length; band++) {
            if (!assigned[band]) {
                throw invalid(
                        "The script does not assign %1$s at the pixel x = %2$s, y = %3$s. Add 'else %1$s = 0;' for a zero there, or 'else %1$s = null;' for an invalid pixel",
                        band == 0 ? "out" : "out[%s]".formatted(band),
                        pixel % bands[0].width(),
                        pixel / bands[0].width());
            }
            assigned[band] = false;
        }
    }

    /**
     * After a run of pixels that were written as ints.
     */
    void skipTo(int end)
    {
        origin = end;
    }

    /**
     * After a run of pixels that were written as doubles.
     */
    void storeUpTo(int end)
    {
        if (direct) {
            return;
        }
        for (int band = 0; band < bands.length; band++) {
            bands[band].writeValues(origin, end - origin, (double[]) targets[band], 0);
        }
        origin = end;
    }

    List<Band> toBands()
    {
        Band[] result = new Band[bands.length];
        Arrays.setAll(result, band -> Band.of(bands[band]));
        return ImmutableList.copyOf(result);
    }
}
