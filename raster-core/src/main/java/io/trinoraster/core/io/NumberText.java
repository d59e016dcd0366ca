package io.trinoraster.core.io;

import com.google.common.primitives.Doubles;

import java.util.OptionalDouble;

import static com.google.common.base.Ascii.toLowerCase;

public final class NumberText
{
    private static final int MAX_LENGTH = 400;

    private NumberText() {}

    /**
     * Reads a number as the C libraries of any system and locale print it.
     */
    public static OptionalDouble parse(String number)
    {
        if (number.length() > MAX_LENGTH) {
            return OptionalDouble.empty();
        }
        String text = toLowerCase(number.strip()).replace(',', '.');
        String unsigned = text.startsWith("-") || text.startsWith("+") ? text.substring(1) : text;
        if (unsigned.startsWith("nan") || unsigned.startsWith("1.#qnan") || unsigned.startsWith("1.#snan") || unsigned.startsWith("1.#ind")) {
            return OptionalDouble.of(Double.NaN);
        }
        if (unsigned.equals("inf") || unsigned.equals("infinity") || unsigned.startsWith("1.#inf")) {
            return OptionalDouble.of(text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY);
        }
        Double value = Doubles.tryParse(text);
        return value == null ? OptionalDouble.empty() : OptionalDouble.of(value);
    }
}
