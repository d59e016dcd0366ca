package io.trinoraster.core.geotiff;

import com.google.common.collect.ImmutableList;
import com.google.common.primitives.Booleans;
import io.trinoraster.core.io.Masks;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;

import static java.lang.Math.min;

/**
 * How a written file tells invalid pixels. TIFF has one nodata value for all bands, and GDAL ignores it
 * where there is a mask, so whatever that value cannot say goes into masks that then say everything.
 */
record ValidityPlan(OptionalDouble noData, Masking masks)
{
    private static final int RUN = 1024;

    enum Masking
    {
        NONE,
        ALPHA_BAND,
        SHARED,
        PER_BAND,
    }

    static ValidityPlan of(List<Pixels> bands, Encoding encoding)
    {
        OptionalDouble first = bands.getFirst().noData();
        // Lossy compression moves samples onto and off a nodata value
        boolean common = !encoding.isJpeg() && bands.stream().allMatch(band -> band.noData().equals(first));
        OptionalDouble noData = common ? first : OptionalDouble.empty();
        if (common && bands.stream().allMatch(band -> band.mask() == null || !Booleans.contains(band.mask(), false))) {
            // GDAL counts NaN as a value, unless that is the nodata value or a mask hides it
            if (Double.isNaN(noData.orElse(0)) || bands.stream().noneMatch(ValidityPlan::holdsNaN)) {
                return new ValidityPlan(noData, Masking.NONE);
            }
            if (noData.isEmpty()) {
                return new ValidityPlan(OptionalDouble.of(Double.NaN), Masking.NONE);
            }
        }
        boolean[] firstValid = validity(bands.getFirst());
        if (bands.stream().skip(1).allMatch(band -> Arrays.equals(validity(band), firstValid))) {
            return new ValidityPlan(noData, Booleans.contains(firstValid, false) ? Masking.SHARED : Masking.NONE);
        }
        return new ValidityPlan(noData, common && isAlphaMasked(bands, firstValid) ? Masking.ALPHA_BAND : Masking.PER_BAND);
    }

    private static boolean holdsNaN(Pixels pixels)
    {
        return !pixels.type().isInteger() && Booleans.contains(validity(pixels.withNoData(OptionalDouble.empty())), false);
    }

    private static boolean isAlphaMasked(List<Pixels> bands, boolean[] firstValid)
    {
        Pixels last = bands.getLast();
        return (bands.size() == 2 || bands.size() == 4) &&
                (last.type() == PixelType.UINT8 || last.type() == PixelType.UINT16) &&
                Double.isNaN(last.noDataSample()) &&
                last.mask() == null &&
                Arrays.equals(Masks.nonZero(last), firstValid) &&
                bands.subList(1, bands.size() - 1).stream().allMatch(band -> Arrays.equals(validity(band), firstValid));
    }

    /**
     * The bands whose validity the planes of the mask image hold.
     */
    <T> List<T> maskSources(List<T> bands)
    {
        return switch (masks) {
            case NONE, ALPHA_BAND -> ImmutableList.of();
            case SHARED -> bands.subList(0, 1);
            case PER_BAND -> bands;
        };
    }

    static boolean[] validity(Pixels pixels)
    {
        boolean[] valid = new boolean[pixels.size()];
        double[] run = new double[RUN];
        for (int start = 0; start < valid.length; start += RUN) {
            int length = min(RUN, valid.length - start);
            pixels.readValues(start, length, run, 0);
            for (int i = 0; i < length; i++) {
                valid[start + i] = !Double.isNaN(run[i]);
            }
        }
        return valid;
    }
}
