package io.trinoraster.core.editing;

import io.trinoraster.core.PixelType;

import java.util.OptionalDouble;

import static io.trinoraster.core.RasterException.invalid;

public final class NoDataValues
{
    private NoDataValues() {}

    public static void checkHeld(PixelType type, OptionalDouble noData)
    {
        if (noData.isPresent() && !type.holds(noData.getAsDouble())) {
            throw invalid(
                    "The nodata value %s does not fit pixel type %s, which holds %s from %s to %s",
                    noData.getAsDouble(),
                    type.plainName(),
                    type.isInteger() ? "whole numbers" : "numbers",
                    type.minimum(),
                    type.maximum());
        }
    }
}
