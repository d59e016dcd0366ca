package io.trinoraster.core.formats.netcdf;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.model.BandInfo;

import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;

import static com.google.common.base.Preconditions.checkArgument;

/**
 * What a variable's attributes say of its samples: their sign, which are missing, and their scale.
 */
final class SampleRules
{
    private static final int MAX_MISSING_VALUES = 64;

    private final Attributes attributes;
    private final NumberType type;
    private final OptionalDouble noData;
    private final double[] missing;
    private final double lowest;
    private final double highest;

    SampleRules(Attributes attributes, NumberType stored)
    {
        this.attributes = attributes;
        // The classic format has no unsigned types
        type = attributes.text("_Unsigned").filter("true"::equalsIgnoreCase).isPresent() ? stored.unsigned() : stored;
        double[] fill = samples("_FillValue");
        double[] declared = DoubleStream.concat(Arrays.stream(fill), Arrays.stream(samples("missing_value"))).toArray();
        checkArgument(declared.length <= MAX_MISSING_VALUES, "a variable has more than %s missing values", MAX_MISSING_VALUES);
        noData = Arrays.stream(declared).findFirst();
        missing = DoubleStream.concat(Arrays.stream(declared), fill.length == 0 ? DoubleStream.of(type.defaultFill()) : DoubleStream.empty()).toArray();
        double[] range = samples("valid_range");
        double low = range.length == 2 ? range[0] : Arrays.stream(samples("valid_min")).findFirst().orElse(Double.NEGATIVE_INFINITY);
        double high = range.length == 2 ? range[1] : Arrays.stream(samples("valid_max")).findFirst().orElse(Double.POSITIVE_INFINITY);
        // A reversed range would blank every sample. GDAL ignores it too
        lowest = low <= high ? low : Double.NEGATIVE_INFINITY;
        highest = low <= high ? high : Double.POSITIVE_INFINITY;
    }

    /**
     * An attribute's values as samples have them.
     */
    private double[] samples(String name)
    {
        boolean unsigned = type.pixelType().minimum() == 0;
        return Arrays.stream(attributes.all(name))
                .map(value -> unsigned && value < 0 ? value + type.pixelType().maximum() + 1 : value)
                .map(value -> type == NumberType.FLOAT ? (float) value : value)
                .toArray();
    }

    NumberType type()
    {
        return type;
    }

    boolean isValid(double sample)
    {
        for (double value : missing) {
            if (sample == value) {
                return false;
            }
        }
        return sample >= lowest && sample <= highest;
    }

    BandInfo band(String name)
    {
        return new BandInfo(noData, attributes.first("scale_factor").orElse(1), attributes.first("add_offset").orElse(0), Optional.of(name), attributes.text("units"), ImmutableList.of());
    }
}
