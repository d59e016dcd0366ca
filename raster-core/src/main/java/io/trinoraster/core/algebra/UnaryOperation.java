package io.trinoraster.core.algebra;

import static java.lang.Double.isNaN;
import static java.lang.Math.abs;
import static java.lang.Math.atan;
import static java.lang.Math.ceil;
import static java.lang.Math.cos;
import static java.lang.Math.floor;
import static java.lang.Math.rint;
import static java.lang.Math.sin;
import static java.lang.Math.sqrt;
import static java.lang.Math.toDegrees;
import static java.lang.Math.toRadians;

enum UnaryOperation
{
    NEGATE, NOT, IS_TRUE, ABS, SQRT, EXP, LOG, FLOOR, CEIL, RINT, ROUND, SIGN, SIN, COS, TAN, ASIN, ACOS, ATAN, TO_RADIANS, TO_DEGREES, IS_NULL, IS_INFINITE;

    double apply(double value)
    {
        return switch (this) {
            case NEGATE -> -value;
            case NOT -> Truth.choose(value, 0, 1);
            case IS_TRUE -> Truth.isTrue(value) ? 1 : 0;
            case ABS -> abs(value);
            case SQRT -> sqrt(value);
            case EXP -> Math.exp(value);
            case LOG -> Math.log(value);
            case FLOOR -> floor(value);
            case CEIL -> ceil(value);
            case RINT -> rint(value);
            case ROUND -> value - floor(value) >= 0.5 ? floor(value) + 1 : floor(value);
            case SIGN -> Truth.isFalse(value) ? 0 : Math.signum(value);
            case SIN -> sin(value);
            case COS -> cos(value);
            case TAN -> Math.tan(value);
            case ASIN -> Math.asin(value);
            case ACOS -> Math.acos(value);
            case ATAN -> atan(value);
            case TO_RADIANS -> toRadians(value);
            case TO_DEGREES -> toDegrees(value);
            case IS_NULL -> isNaN(value) ? 1 : 0;
            case IS_INFINITE -> Truth.unlessNull(value, value, Double.isInfinite(value));
        };
    }

    /**
     * Operations that are one machine instruction have a loop of their own, which the JIT vectorizes.
     */
    void apply(double[] values, double[] result, int length)
    {
        if (this == NEGATE) {
            for (int i = 0; i < length; i++) {
                result[i] = -values[i];
            }
        }
        else if (this == ABS) {
            for (int i = 0; i < length; i++) {
                result[i] = abs(values[i]);
            }
        }
        else if (this == SQRT) {
            for (int i = 0; i < length; i++) {
                result[i] = sqrt(values[i]);
            }
        }
        else if (this == FLOOR) {
            for (int i = 0; i < length; i++) {
                result[i] = floor(values[i]);
            }
        }
        else if (this == IS_TRUE) {
            for (int i = 0; i < length; i++) {
                result[i] = Truth.isTrue(values[i]) ? 1 : 0;
            }
        }
        else {
            for (int i = 0; i < length; i++) {
                result[i] = apply(values[i]);
            }
        }
    }
}
