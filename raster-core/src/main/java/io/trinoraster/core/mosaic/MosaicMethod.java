package io.trinoraster.core.mosaic;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.model.PixelType;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import static io.trinoraster.core.model.PixelType.FLOAT64;
import static io.trinoraster.core.model.PixelType.INT32;
import static io.trinoraster.core.model.RasterException.invalid;

/**
 * How the valid values that several rasters have for one pixel become one.
 *
 * @param parameter the percent of a percentile, or the number of the best pixel's score band
 */
public record MosaicMethod(Kind kind, double parameter)
{
    public static final MosaicMethod TREND = new MosaicMethod(Kind.TREND, 0);

    private static final Pattern PERCENTILE = Pattern.compile("p(100|\\d{1,2}(?:\\.\\d+)?)");

    public enum Kind
    {
        FIRST, LAST, MIN, MAX, SUM, COUNT, MEAN, STDDEV, MODE, PERCENTILE, TREND, BEST
    }

    public static MosaicMethod parse(String name)
    {
        String text = name.toLowerCase(Locale.ROOT);
        return switch (text) {
            case "first", "last", "min", "max", "sum", "count", "mean", "stddev", "mode" -> new MosaicMethod(Kind.valueOf(text.toUpperCase(Locale.ROOT)), 0);
            case "median" -> new MosaicMethod(Kind.PERCENTILE, 50);
            default -> {
                Matcher percentile = PERCENTILE.matcher(text);
                if (!percentile.matches()) {
                    throw invalid("Unknown mosaic method '%s'. The methods are first, last, min, max, sum, count, mean, stddev, median, mode, and p0 to p100", name);
                }
                yield new MosaicMethod(Kind.PERCENTILE, Double.parseDouble(percentile.group(1)));
            }
        };
    }

    public static MosaicMethod bestBy(long scoreBand)
    {
        return new MosaicMethod(Kind.BEST, scoreBand);
    }

    /**
     * Whether the result is always one of the values.
     */
    boolean picks()
    {
        return switch (kind) {
            case FIRST, LAST, MIN, MAX, MODE, BEST -> true;
            case SUM, COUNT, MEAN, STDDEV, PERCENTILE, TREND -> false;
        };
    }

    /**
     * Whether many layers can be replaced by one.
     */
    boolean folds()
    {
        return kind != Kind.MODE && kind != Kind.PERCENTILE;
    }

    PixelType resultType(PixelType widestInput)
    {
        if (picks()) {
            return widestInput;
        }
        return kind == Kind.COUNT ? INT32 : FLOAT64;
    }

    /**
     * The types of a folded layer's planes.
     */
    List<PixelType> foldedTypes(PixelType widestInput)
    {
        return switch (kind) {
            case FIRST, LAST, MIN, MAX, BEST, MODE, PERCENTILE -> ImmutableList.of(widestInput);
            case SUM -> ImmutableList.of(FLOAT64);
            // A count keeps one of the values, to mark where there are any
            case COUNT -> ImmutableList.of(widestInput, INT32);
            case MEAN -> ImmutableList.of(FLOAT64, INT32);
            case STDDEV -> ImmutableList.of(FLOAT64, INT32, FLOAT64);
            case TREND -> ImmutableList.of(FLOAT64, INT32, FLOAT64, FLOAT64, FLOAT64);
        };
    }

    Reducer reducer(int pixels)
    {
        return switch (kind) {
            case FIRST, LAST, MIN, MAX, SUM, COUNT, MEAN -> new RunningValues(kind, pixels);
            case STDDEV -> new Deviations(pixels);
            case MODE, PERCENTILE -> new Ranks(this, pixels);
            case TREND -> new Trends(pixels);
            case BEST -> new BestValues(pixels);
        };
    }

    @Override
    public String toString()
    {
        String number = BigDecimal.valueOf(parameter).stripTrailingZeros().toPlainString();
        if (kind == Kind.PERCENTILE) {
            return parameter == 50 ? "median" : "p" + number;
        }
        return kind == Kind.BEST ? "best by band " + number : kind.name().toLowerCase(Locale.ROOT);
    }
}
