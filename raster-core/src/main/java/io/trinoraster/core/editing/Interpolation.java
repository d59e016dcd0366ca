package io.trinoraster.core.editing;

import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.ComputedValues;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;

import java.util.BitSet;
import java.util.OptionalDouble;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Double.POSITIVE_INFINITY;
import static java.lang.Double.isNaN;
import static java.lang.Math.clamp;
import static java.lang.Math.hypot;
import static java.lang.Math.min;
import static java.lang.Math.rint;
import static java.util.Locale.ENGLISH;

/**
 * Fills invalid pixels with the mean of valid ones, each weighted by its distance in pixels to the power of {@code -power}.
 *
 * @param radius how far to look; empty for everywhere
 * @param count the fewest pixels that will do in mode FIXED, and the number of nearest ones in mode VARIABLE
 */
public record Interpolation(double power, Mode mode, OptionalDouble radius, OptionalDouble count)
{
    private static final int MAX_POWER = 32;
    private static final int DEFAULT_NEAREST = 12;
    private static final long MAX_PAIRS = 10_000_000_000L;

    public enum Mode
    {
        FIXED, VARIABLE
    }

    public Interpolation
    {
        if (isNaN(power) || power < 0 || power > MAX_POWER) {
            throw invalid("The power must be from 0 to %s, not %s", MAX_POWER, power);
        }
        if (radius.stream().anyMatch(value -> isNaN(value) || value <= 0)) {
            throw invalid("The radius must be above 0, not %s", radius.getAsDouble());
        }
        int least = mode == Mode.FIXED ? 0 : 1;
        if (count.stream().anyMatch(value -> value != rint(value) || value < least)) {
            throw invalid("The number of points must be a whole number of at least %s, not %s", least, count.getAsDouble());
        }
    }

    /**
     * Takes the arguments of RS_Interpolate, whose meaning depends on the mode.
     */
    public static Interpolation of(double power, String mode, OptionalDouble countOrRadius, OptionalDouble radiusOrCount)
    {
        return switch (mode.toLowerCase(ENGLISH)) {
            case "fixed" -> new Interpolation(power, Mode.FIXED, countOrRadius, radiusOrCount);
            case "variable" -> new Interpolation(power, Mode.VARIABLE, radiusOrCount, countOrRadius);
            default -> throw invalid("Unknown interpolation mode '%s'. The modes are Fixed and Variable", mode);
        };
    }

    public Raster fillAllBands(Raster raster)
    {
        Limits.checkValueSize("The interpolated raster", (double) raster.grid().size() * raster.bands().size() * raster.pixelType().bytes());
        return raster.withBands(raster.pixelType(), raster.bands().stream().map(band -> fill(raster, band)).collect(toImmutableList()));
    }

    public Raster fillBand(Raster raster, long number)
    {
        return BandEdits.put(raster, number, fill(raster, raster.band(number)));
    }

    private Band fill(Raster raster, Band band)
    {
        Pixels pixels = PixelEdits.editableCopy(raster, band);
        KnownPixels known = new KnownPixels(pixels);
        double reach = min(radius.orElse(POSITIVE_INFINITY), hypot(pixels.width(), pixels.height()));
        long points = (long) count.orElse(mode == Mode.FIXED ? 0 : clamp(known.count(), 1, DEFAULT_NEAREST));
        if (mode == Mode.VARIABLE && count.isPresent() && points > known.count()) {
            throw invalid("%s nearest points are wanted, but the band has only %s valid pixels", points, known.count());
        }
        checkWork(pixels.size() - known.count(), min(mode == Mode.FIXED ? known.count() : points, Math.PI * reach * reach));

        long squaredRadius = (long) (reach * reach);
        double[] value = new double[1];
        boolean complete = true;
        BitSet onNoData = new BitSet();
        for (int index = 0; index < pixels.size(); index++) {
            if (!pixels.isValid(index)) {
                Cancellation.poll();
                int x = index % pixels.width();
                int y = index / pixels.width();
                value[0] = mode == Mode.FIXED ? known.meanWithin(x, y, squaredRadius, points, power) : known.meanOfNearest(x, y, squaredRadius, (int) points, power);
                complete &= !isNaN(value[0]);
                ComputedValues.round(pixels.type(), value, 1);
                onNoData.set(index, ComputedValues.stored(pixels.type(), value[0]) == pixels.noDataSample());
                ComputedValues.avoidNoData(pixels, value, 1);
                pixels.fill(index, 1, value[0]);
            }
        }
        if (complete) {
            // The band loses its nodata value, so no result needs to avoid it
            onNoData.stream().forEach(index -> pixels.fill(index, 1, pixels.noDataSample()));
            return new Band(band.info().withNoData(OptionalDouble.empty()), Pixels.wrap(pixels.type(), pixels.width(), pixels.height(), pixels.samples(), null));
        }
        return new Band(band.info(), pixels);
    }

    private static void checkWork(int missing, double pointsForEach)
    {
        if (missing * pointsForEach > MAX_PAIRS) {
            throw invalid(
                    "Filling %s pixels from up to %s points each is more than the %s pairs allowed for one band. Give a smaller radius, or use mode Variable with a few points",
                    missing,
                    (long) pointsForEach,
                    MAX_PAIRS);
        }
    }
}
