package io.trinoraster.core.algebra;

import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;
import static java.lang.Math.abs;

/**
 * Jiffle's three-valued logic: 1, 0, or NaN for null, with numbers closer than a tolerance taken as equal.
 */
final class Truth
{
    private static final double TOLERANCE = 1e-8;

    private Truth() {}

    static boolean isTrue(double value)
    {
        return abs(value) >= TOLERANCE;
    }

    static boolean isFalse(double value)
    {
        return abs(value) < TOLERANCE;
    }

    static double greater(double left, double right)
    {
        return unlessNull(left, right, left - right >= TOLERANCE);
    }

    static double atLeast(double left, double right)
    {
        return 1 - greater(right, left);
    }

    static double equal(double left, double right)
    {
        // Equal infinities differ by NaN, which is neither true nor false
        return unlessNull(left, right, !isTrue(left - right));
    }

    static double unlessNull(double left, double right, boolean result)
    {
        if (isNaN(left) || isNaN(right)) {
            return NaN;
        }
        return result ? 1 : 0;
    }

    static double choose(double condition, double whenTrue, double whenFalse)
    {
        if (isNaN(condition)) {
            return NaN;
        }
        return isTrue(condition) ? whenTrue : whenFalse;
    }
}
