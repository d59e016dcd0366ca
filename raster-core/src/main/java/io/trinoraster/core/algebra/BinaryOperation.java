package io.trinoraster.core.algebra;

import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;
import static java.lang.Math.atan2;
import static java.lang.Math.max;
import static java.lang.Math.min;
import static java.lang.Math.pow;

enum BinaryOperation
{
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    REMAINDER,
    POWER,
    GREATER,
    AT_LEAST,
    LESS,
    AT_MOST,
    EQUAL,
    NOT_EQUAL,
    AND,
    OR,
    XOR,
    MIN,
    MAX,
    LOG,
    ROUND,
    IEEE_REMAINDER,
    ATAN2,
    BIT_AND,
    BIT_OR,
    SHIFT_RIGHT,
    SHIFT_LEFT;

    double apply(double left, double right)
    {
        return switch (this) {
            case ADD -> left + right;
            case SUBTRACT -> left - right;
            case MULTIPLY -> left * right;
            case DIVIDE -> left / right;
            case REMAINDER -> left % right;
            // Java takes NaN to the power of 0 as 1, which would make a value of an invalid pixel
            case POWER -> isNaN(left) ? NaN : pow(left, right);
            case GREATER -> Truth.greater(left, right);
            case AT_LEAST -> Truth.atLeast(left, right);
            case LESS -> Truth.greater(right, left);
            case AT_MOST -> Truth.atLeast(right, left);
            case EQUAL -> Truth.equal(left, right);
            case NOT_EQUAL -> 1 - Truth.equal(left, right);
            case AND -> Truth.unlessNull(left, right, Truth.isTrue(left) && Truth.isTrue(right));
            case OR -> Truth.unlessNull(left, right, Truth.isTrue(left) || Truth.isTrue(right));
            case XOR -> Truth.unlessNull(left, right, Truth.isTrue(left) != Truth.isTrue(right));
            case MIN -> min(left, right);
            case MAX -> max(left, right);
            case LOG -> Math.log(left) / Math.log(right);
            case ROUND -> UnaryOperation.ROUND.apply(left / right) * right;
            case IEEE_REMAINDER -> Math.IEEEremainder(left, right);
            case ATAN2 -> atan2(left, right);
            case BIT_AND -> bitAnd(left, right);
            case BIT_OR -> areWhole(left, right) ? (double) ((long) left | (long) right) : NaN;
            case SHIFT_RIGHT -> shiftRight(left, right);
            case SHIFT_LEFT -> areWhole(left, right) && right >= 0 ? Math.scalb(left, (int) right) : NaN;
        };
    }

    /**
     * The common operations have a loop of their own, small enough for the JIT to vectorize.
     */
    void apply(double[] left, double[] right, double[] result, int length)
    {
        switch (this) {
            case ADD -> add(left, right, result, length);
            case SUBTRACT -> subtract(left, right, result, length);
            case MULTIPLY -> multiply(left, right, result, length);
            case DIVIDE -> divide(left, right, result, length);
            case MIN -> least(left, right, result, length);
            case MAX -> greatest(left, right, result, length);
            case GREATER -> greater(left, right, result, length);
            case LESS -> greater(right, left, result, length);
            case AT_LEAST -> atLeast(left, right, result, length);
            case AT_MOST -> atLeast(right, left, result, length);
            case EQUAL -> equal(left, right, result, length);
            case BIT_AND -> bitAnd(left, right, result, length);
            case SHIFT_RIGHT -> shiftRight(left, right, result, length);
            case REMAINDER, POWER, NOT_EQUAL, AND, OR, XOR, LOG, ROUND, IEEE_REMAINDER, ATAN2, BIT_OR, SHIFT_LEFT -> {
                for (int i = 0; i < length; i++) {
                    result[i] = apply(left[i], right[i]);
                }
            }
        }
    }

    private static void add(double[] left, double[] right, double[] result, int length)
    {
        for (int i = 0; i < length; i++) {
            result[i] = left[i] + right[i];
        }
    }

    private static void subtract(double[] left, double[] right, double[] result, int length)
    {
        for (int i = 0; i < length; i++) {
            result[i] = left[i] - right[i];
        }
    }

    private static void multiply(double[] left, double[] right, double[] result, int length)
    {
        for (int i = 0; i < length; i++) {
            result[i] = left[i] * right[i];
        }
    }

    private static void divide(double[] left, double[] right, double[] result, int length)
    {
        for (int i = 0; i < length; i++) {
            result[i] = left[i] / right[i];
        }
    }

    private static void least(double[] left, double[] right, double[] result, int length)
    {
        for (int i = 0; i < length; i++) {
            result[i] = min(left[i], right[i]);
        }
    }

    private static void greatest(double[] left, double[] right, double[] result, int length)
    {
        for (int i = 0; i < length; i++) {
            result[i] = max(left[i], right[i]);
        }
    }

    private static void greater(double[] left, double[] right, double[] result, int length)
    {
        for (int i = 0; i < length; i++) {
            result[i] = Truth.greater(left[i], right[i]);
        }
    }

    private static void atLeast(double[] left, double[] right, double[] result, int length)
    {
        for (int i = 0; i < length; i++) {
            result[i] = Truth.atLeast(left[i], right[i]);
        }
    }

    private static void equal(double[] left, double[] right, double[] result, int length)
    {
        for (int i = 0; i < length; i++) {
            result[i] = Truth.equal(left[i], right[i]);
        }
    }

    private static void bitAnd(double[] left, double[] right, double[] result, int length)
    {
        for (int i = 0; i < length; i++) {
            result[i] = bitAnd(left[i], right[i]);
        }
    }

    private static void shiftRight(double[] left, double[] right, double[] result, int length)
    {
        for (int i = 0; i < length; i++) {
            result[i] = shiftRight(left[i], right[i]);
        }
    }

    private static double bitAnd(double left, double right)
    {
        return areWhole(left, right) ? (double) ((long) left & (long) right) : NaN;
    }

    private static double shiftRight(double left, double right)
    {
        return areWhole(left, right) && right >= 0 ? (double) ((long) left >> min((long) right, Long.SIZE - 1)) : NaN;
    }

    private static boolean areWhole(double left, double right)
    {
        return (double) (long) left == left && (double) (long) right == right;
    }
}
