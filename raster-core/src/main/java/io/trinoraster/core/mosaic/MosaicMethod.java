package io.trinoraster.core.mosaic;

import io.trinoraster.core.model.PixelType;

import static io.trinoraster.core.model.RasterException.invalid;

/**
 * How the valid values that several rasters have for one pixel become one.
 */
public enum MosaicMethod
{
    FIRST, LAST, MIN, MAX, SUM, COUNT, MEAN, MEDIAN;

    private static final MosaicMethod[] ALL = values();

    public static MosaicMethod parse(String name)
    {
        for (MosaicMethod method : ALL) {
            if (method.name().equalsIgnoreCase(name)) {
                return method;
            }
        }
        throw invalid("Unknown mosaic method '%s'. The methods are first, last, min, max, sum, count, mean and median", name);
    }

    /**
     * Whether the result is always one of the values.
     */
    boolean picks()
    {
        return switch (this) {
            case FIRST, LAST, MIN, MAX -> true;
            case SUM, COUNT, MEAN, MEDIAN -> false;
        };
    }

    PixelType resultType(PixelType widestInput)
    {
        return switch (this) {
            case FIRST, LAST, MIN, MAX -> widestInput;
            case COUNT -> PixelType.INT32;
            case SUM, MEAN, MEDIAN -> PixelType.FLOAT64;
        };
    }
}
