package io.trinoraster.core.algebra;

import java.util.concurrent.ThreadLocalRandom;

import static java.lang.Double.NaN;
import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.isNaN;
import static java.lang.Double.longBitsToDouble;
import static java.lang.Math.abs;
import static java.lang.Math.floor;
import static java.lang.Math.min;

/**
 * The operations of scripts that {@link Math} lacks. Kernels call them by name.
 * Logic is Jiffle's: 1, 0, or NaN for null, with numbers closer than a tolerance taken as equal.
 */
final class Arithmetic
{
    private static final double TOLERANCE = 1e-8;
    // Adding -0 changes no number, not even -0
    private static final double[] NOTHING_OR_NULL = {-0.0, NaN};

    private Arithmetic() {}

    static double add(double left, double right)
    {
        return left + right;
    }

    static double subtract(double left, double right)
    {
        return left - right;
    }

    static double multiply(double left, double right)
    {
        return left * right;
    }

    static double divide(double left, double right)
    {
        return left / right;
    }

    static double remainder(double left, double right)
    {
        return left % right;
    }

    static double negate(double value)
    {
        return -value;
    }

    static double square(double value)
    {
        return value * value;
    }

    // Java takes NaN to the power of 0 as 1, which would make a value of an invalid pixel
    static double power(double base, double exponent)
    {
        return isNaN(base) ? NaN : Math.pow(base, exponent);
    }

    static double logarithm(double value, double base)
    {
        return Math.log(value) / Math.log(base);
    }

    static double round(double value)
    {
        return value - floor(value) >= 0.5 ? floor(value) + 1 : floor(value);
    }

    static double roundTo(double value, double step)
    {
        return round(value / step) * step;
    }

    static double sign(double value)
    {
        return abs(value) < TOLERANCE ? 0 : Math.signum(value);
    }

    static double random()
    {
        return ThreadLocalRandom.current().nextDouble();
    }

    static double first(double first, double second)
    {
        return first;
    }

    static boolean isTrue(double value)
    {
        return abs(value) >= TOLERANCE;
    }

    static double isInfinite(double value)
    {
        return unlessNull(value, value, Double.isInfinite(value));
    }

    static double not(double value)
    {
        return choose(value, 0, 1);
    }

    static double greater(double left, double right)
    {
        return unlessNull(left, right, left - right >= TOLERANCE);
    }

    static double less(double left, double right)
    {
        return greater(right, left);
    }

    static double atLeast(double left, double right)
    {
        return 1 - greater(right, left);
    }

    static double atMost(double left, double right)
    {
        return 1 - greater(left, right);
    }

    static double equal(double left, double right)
    {
        // Equal infinities differ by NaN, which is not true
        return unlessNull(left, right, !isTrue(left - right));
    }

    static double notEqual(double left, double right)
    {
        return 1 - equal(left, right);
    }

    static double and(double left, double right)
    {
        return unlessNull(left, right, isTrue(left) && isTrue(right));
    }

    static double or(double left, double right)
    {
        return unlessNull(left, right, isTrue(left) || isTrue(right));
    }

    static double xor(double left, double right)
    {
        return unlessNull(left, right, isTrue(left) != isTrue(right));
    }

    static double choose(double condition, double whenTrue, double whenFalse)
    {
        if (isNaN(condition)) {
            return NaN;
        }
        return isTrue(condition) ? whenTrue : whenFalse;
    }

    // Without a branch, which a speckled mask would make the processor guess wrongly
    static double select(int condition, double whenTrue, double whenFalse)
    {
        long taken = -WholeNumbers.isTrue(condition);
        return longBitsToDouble((doubleToRawLongBits(whenTrue) & taken) | (doubleToRawLongBits(whenFalse) & ~taken));
    }

    // A mask, which this spares the moves between integer and floating-point registers
    static double nullIf(int condition, double value)
    {
        return value + NOTHING_OR_NULL[WholeNumbers.isTrue(condition)];
    }

    static double bitAnd(double left, double right)
    {
        return areWhole(left, right) ? (double) ((long) left & (long) right) : NaN;
    }

    static double bitOr(double left, double right)
    {
        return areWhole(left, right) ? (double) ((long) left | (long) right) : NaN;
    }

    static double shiftRight(double left, double right)
    {
        return areWhole(left, right) && right >= 0 ? (double) ((long) left >> min((long) right, Long.SIZE - 1)) : NaN;
    }

    static double shiftLeft(double left, double right)
    {
        return areWhole(left, right) && right >= 0 ? Math.scalb(left, (int) right) : NaN;
    }

    private static boolean areWhole(double left, double right)
    {
        return (double) (long) left == left && (double) (long) right == right;
    }

    private static double unlessNull(double left, double right, boolean result)
    {
        if (isNaN(left) || isNaN(right)) {
            return NaN;
        }
        return result ? 1 : 0;
    }
}
