package io.trinoraster.core.algebra;

import java.util.function.DoubleBinaryOperator;

import static java.lang.Double.NaN;
import static java.lang.Math.sqrt;

enum ListStatistic
{
    MIN, MAX, SUM, MEAN, MEDIAN, MODE, RANGE, SDEV, VARIANCE;

    /**
     * Takes a list without nulls, and may reorder it.
     */
    double of(NumberList values)
    {
        if (values.size() == 0) {
            return this == SUM ? 0 : NaN;
        }
        return switch (this) {
            case MIN -> reduce(values, Math::min);
            case MAX -> reduce(values, Math::max);
            case SUM -> reduce(values, Double::sum);
            case MEAN -> SUM.of(values) / values.size();
            case MEDIAN -> median(values);
            case MODE -> mode(values);
            case RANGE -> MAX.of(values) - MIN.of(values);
            case SDEV -> sqrt(variance(values));
            case VARIANCE -> variance(values);
        };
    }

    private static double reduce(NumberList values, DoubleBinaryOperator operation)
    {
        double result = values.get(0);
        for (int i = 1; i < values.size(); i++) {
            result = operation.applyAsDouble(result, values.get(i));
        }
        return result;
    }

    private static double median(NumberList values)
    {
        values.sort();
        return values.get((values.size() - 1) / 2) / 2 + values.get(values.size() / 2) / 2;
    }

    /**
     * Of several most frequent values, the middle one, or the one below the middle.
     */
    private static double mode(NumberList values)
    {
        values.sort();
        int longest = 1;
        for (int i = 1; i < values.size(); i++) {
            if (values.get(i) == values.get(i - longest)) {
                longest++;
            }
        }
        int tied = 0;
        for (int i = longest - 1; i < values.size(); i++) {
            if (values.get(i) == values.get(i - longest + 1)) {
                tied++;
            }
        }
        int index = longest - 2;
        for (int passed = 0; passed < (tied + 1) / 2; ) {
            index++;
            if (values.get(index) == values.get(index - longest + 1)) {
                passed++;
            }
        }
        return values.get(index);
    }

    private static double variance(NumberList values)
    {
        double mean = MEAN.of(values);
        double squares = 0;
        for (int i = 0; i < values.size(); i++) {
            squares += (values.get(i) - mean) * (values.get(i) - mean);
        }
        return squares / (values.size() - 1);
    }
}
