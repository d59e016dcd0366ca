package io.trinoraster.core.cubes.cf;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.cubes.arrays.Attributes;
import io.trinoraster.core.cubes.arrays.Contents;
import io.trinoraster.core.cubes.arrays.NumberType;
import io.trinoraster.core.cubes.arrays.Variable;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;

import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

import static com.google.common.base.Preconditions.checkArgument;
import static java.lang.Double.isNaN;
import static java.lang.Math.max;
import static java.lang.Math.min;
import static java.lang.Math.rint;

/**
 * What a variable's attributes say of its samples: their sign, which are missing, and their scale.
 */
public final class SampleRules
{
    private static final int MAX_MISSING_VALUES = 64;
    private static final int RUN = 1024;

    private final Attributes attributes;
    private final NumberType type;
    private final double scale;
    private final double offset;
    private final OptionalDouble noData;
    private final double[] missing;
    private final Range valid;

    private record Range(double lowest, double highest)
    {
        static final Range ALL = new Range(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);

        double samplesIn(PixelType type)
        {
            return min(highest, type.maximum()) - max(lowest, type.minimum());
        }
    }

    public SampleRules(Contents contents, Variable variable)
    {
        attributes = variable.attributes();
        NumberType stored = variable.type().orElseThrow();
        // The classic format has no unsigned types
        type = attributes.keyword("_Unsigned").equals("true") ? stored.unsigned() : stored;
        scale = attributes.first("scale_factor").orElse(1);
        offset = attributes.first("add_offset").orElse(0);
        double[] fill = Arrays.stream(attributes.all("_FillValue")).map(this::toSample).toArray();
        double[] declared = DoubleStream.concat(Arrays.stream(fill), Arrays.stream(attributes.all("missing_value")).map(this::toSample)).toArray();
        checkArgument(declared.length <= MAX_MISSING_VALUES, "a variable has more than %s missing values", MAX_MISSING_VALUES);
        noData = Arrays.stream(declared).findFirst();
        DoubleStream unwritten = fill.length == 0 && contents.hasDefaultFill() ? DoubleStream.of(type.defaultFill()) : DoubleStream.empty();
        missing = DoubleStream.concat(Arrays.stream(declared), unwritten).filter(value -> !isNaN(value)).distinct().toArray();
        valid = validRange();
    }

    private double toSample(double value)
    {
        if (type.pixelType().minimum() == 0 && value < 0 && value >= -(type.pixelType().maximum() + 1) / 2) {
            return value + type.pixelType().maximum() + 1;
        }
        return type.narrow(value);
    }

    private Range validRange()
    {
        double[] range = attributes.all("valid_range");
        double low = range.length == 2 ? range[0] : attributes.first("valid_min").orElse(Double.NEGATIVE_INFINITY);
        double high = range.length == 2 ? range[1] : attributes.first("valid_max").orElse(Double.POSITIVE_INFINITY);
        Range packed = new Range(toSample(low), toSample(high));
        Range physical = new Range(rint(((scale < 0 ? high : low) - offset) / scale), rint(((scale < 0 ? low : high) - offset) / scale));
        Range chosen = isPhysical(low, high, packed, physical) ? physical : packed;
        // A reversed range would blank every sample. GDAL ignores it too
        return chosen.lowest() <= chosen.highest() ? chosen : Range.ALL;
    }

    /**
     * CF wants the range of packed integers in their own type. Many files give it as floats instead, and mean unpacked values.
     */
    private boolean isPhysical(double low, double high, Range packed, Range physical)
    {
        if (type.isFloat() || (scale == 1 && offset == 0)) {
            return false;
        }
        if (low != rint(low) || high != rint(high)) {
            return true;
        }
        if (Stream.of("valid_range", "valid_min", "valid_max").noneMatch(name -> attributes.hasFloatType(name) || attributes.text(name).isPresent())) {
            return false;
        }
        // Whole numbers can be either. The wrong reading blanks most of the data, so take the one that keeps more
        return physical.samplesIn(type.pixelType()) > packed.samplesIn(type.pixelType());
    }

    public NumberType type()
    {
        return type;
    }

    public boolean isValid(double sample)
    {
        for (double value : missing) {
            if (sample == value) {
                return false;
            }
        }
        return sample >= valid.lowest() && sample <= valid.highest();
    }

    public BandInfo band(String name)
    {
        return new BandInfo(noData, scale, offset, Optional.of(name), attributes.text("units"), ImmutableList.of());
    }

    /**
     * Makes invalid what the nodata value, which the pixels must have, does not cover.
     */
    public void blank(Pixels pixels)
    {
        if (valid.equals(Range.ALL) && (missing.length == 0 || (missing.length == 1 && missing[0] == pixels.noDataSample()))) {
            return;
        }
        double[] run = new double[min(RUN, pixels.size())];
        for (int start = 0; start < pixels.size(); start += run.length) {
            int length = min(run.length, pixels.size() - start);
            pixels.readValues(start, length, run, 0);
            for (double value : missing) {
                blank(pixels, start, run, length, value);
            }
            if (!valid.equals(Range.ALL)) {
                blankOutside(pixels, start, run, length);
            }
        }
    }

    private static void blank(Pixels pixels, int start, double[] run, int length, double value)
    {
        for (int i = 0; i < length; i++) {
            if (run[i] == value) {
                int first = i;
                while (i + 1 < length && run[i + 1] == value) {
                    i++;
                }
                pixels.invalidate(start + first, i + 1 - first);
            }
        }
    }

    private void blankOutside(Pixels pixels, int start, double[] run, int length)
    {
        double lowest = valid.lowest();
        double highest = valid.highest();
        for (int i = 0; i < length; i++) {
            if (run[i] < lowest || run[i] > highest) {
                pixels.invalidate(start + i, 1);
            }
        }
    }
}
