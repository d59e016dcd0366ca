package io.trinoraster.core.algebra;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Optional;

/**
 * An operator or function of numbers that has no side effect, as the method that computes it.
 */
enum Operation
{
    ADD("add"),
    SUBTRACT("subtract"),
    MULTIPLY("multiply"),
    DIVIDE("divide"),
    REMAINDER("remainder"),
    POWER("power"),
    SQUARE("square"),
    NEGATE("negate"),
    GREATER("greater"),
    AT_LEAST("atLeast"),
    LESS("less"),
    AT_MOST("atMost"),
    EQUAL("equal"),
    NOT_EQUAL("notEqual"),
    AND("and"),
    OR("or"),
    XOR("xor"),
    NOT("not"),
    IS_TRUE("isTrue"),
    IS_NULL(Double.class, "isNaN"),
    IS_INFINITE("isInfinite"),
    BIT_AND("bitAnd"),
    BIT_OR("bitOr"),
    SHIFT_RIGHT("shiftRight"),
    SHIFT_LEFT("shiftLeft"),
    LOG_TO_BASE("logarithm"),
    ROUND("round"),
    ROUND_TO("roundTo"),
    SIGN("sign"),
    MIN(Math.class, "min"),
    MAX(Math.class, "max"),
    IEEE_REMAINDER(Math.class, "IEEEremainder"),
    ABS(Math.class, "abs"),
    SQRT(Math.class, "sqrt"),
    EXP(Math.class, "exp"),
    LOG(Math.class, "log"),
    FLOOR(Math.class, "floor"),
    CEIL(Math.class, "ceil"),
    RINT(Math.class, "rint"),
    SIN(Math.class, "sin"),
    COS(Math.class, "cos"),
    TAN(Math.class, "tan"),
    ASIN(Math.class, "asin"),
    ACOS(Math.class, "acos"),
    ATAN(Math.class, "atan"),
    ATAN2(Math.class, "atan2"),
    TO_RADIANS(Math.class, "toRadians"),
    TO_DEGREES(Math.class, "toDegrees");

    private final Class<?> owner;
    private final String methodName;

    Operation(String methodName)
    {
        this(Arithmetic.class, methodName);
    }

    Operation(Class<?> owner, String methodName)
    {
        this.owner = owner;
        this.methodName = methodName;
    }

    Method onDoubles()
    {
        return Code.methodsOf(owner).get(methodName).stream()
                .filter(method -> Arrays.asList(method.getParameterTypes()).contains(double.class))
                .findFirst()
                .orElseThrow();
    }

    Optional<Method> onWholeNumbers()
    {
        return Code.methodsOf(WholeNumbers.class).get(methodName).stream().findFirst();
    }

    double apply(double... operands)
    {
        try {
            Object result = onDoubles().invoke(null, Arrays.stream(operands).boxed().toArray());
            if (result instanceof Boolean truth) {
                return truth ? 1 : 0;
            }
            return (double) result;
        }
        catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
