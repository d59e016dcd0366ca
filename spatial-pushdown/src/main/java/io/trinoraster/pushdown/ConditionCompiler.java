package io.trinoraster.pushdown;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.airlift.slice.Slice;
import io.trino.spi.expression.Call;
import io.trino.spi.expression.ConnectorExpression;
import io.trino.spi.expression.Constant;
import io.trino.spi.expression.FunctionName;
import io.trino.spi.expression.Variable;
import io.trino.spi.function.InvocationConvention;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.RowType;
import io.trino.spi.type.Type;
import io.trino.spi.type.TypeOperators;
import io.trino.spi.type.VarcharType;
import io.trinoraster.core.model.GeoBounds;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

import static com.google.common.base.Throwables.throwIfUnchecked;
import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trino.spi.expression.StandardFunctions.AND_FUNCTION_NAME;
import static io.trino.spi.expression.StandardFunctions.ARRAY_CONSTRUCTOR_FUNCTION_NAME;
import static io.trino.spi.expression.StandardFunctions.BETWEEN_FUNCTION_NAME;
import static io.trino.spi.expression.StandardFunctions.EQUAL_OPERATOR_FUNCTION_NAME;
import static io.trino.spi.expression.StandardFunctions.GREATER_THAN_OPERATOR_FUNCTION_NAME;
import static io.trino.spi.expression.StandardFunctions.GREATER_THAN_OR_EQUAL_OPERATOR_FUNCTION_NAME;
import static io.trino.spi.expression.StandardFunctions.IN_PREDICATE_FUNCTION_NAME;
import static io.trino.spi.expression.StandardFunctions.IS_NULL_FUNCTION_NAME;
import static io.trino.spi.expression.StandardFunctions.LESS_THAN_OPERATOR_FUNCTION_NAME;
import static io.trino.spi.expression.StandardFunctions.LESS_THAN_OR_EQUAL_OPERATOR_FUNCTION_NAME;
import static io.trino.spi.expression.StandardFunctions.LIKE_FUNCTION_NAME;
import static io.trino.spi.expression.StandardFunctions.NOT_EQUAL_OPERATOR_FUNCTION_NAME;
import static io.trino.spi.expression.StandardFunctions.NOT_FUNCTION_NAME;
import static io.trino.spi.expression.StandardFunctions.OR_FUNCTION_NAME;
import static io.trino.spi.function.InvocationConvention.InvocationArgumentConvention.NEVER_NULL;
import static io.trino.spi.function.InvocationConvention.InvocationReturnConvention.FAIL_ON_NULL;
import static io.trino.spi.function.InvocationConvention.InvocationReturnConvention.NULLABLE_RETURN;
import static io.trino.spi.function.InvocationConvention.simpleConvention;
import static io.trino.spi.type.BooleanType.BOOLEAN;
import static java.util.Objects.requireNonNull;

/**
 * Evaluates a condition inside a scan. The engine shows a scan which bands a query uses only when no filter stands between them.
 * It knows logic, comparisons, IN, LIKE and the raster functions; any other condition stays with the engine.
 */
public final class ConditionCompiler
{
    private static final TypeOperators OPERATORS = new TypeOperators();
    // Longer lists are better served by the engine's hash table
    private static final int MAX_IN_VALUES = 100;

    private final KnownFunctions functions;
    private final RowCursor row;

    public ConditionCompiler(KnownFunctions functions, RowCursor row)
    {
        this.functions = requireNonNull(functions, "functions is null");
        this.row = requireNonNull(row, "row is null");
    }

    public static boolean canCompile(ConnectorExpression expression, KnownFunctions functions)
    {
        RowCursor nulls = new RowCursor()
        {
            @Override
            public Supplier<Object> value(String variable)
            {
                return () -> null;
            }

            @Override
            public Supplier<GeoBounds> bounds(String variable)
            {
                return () -> null;
            }
        };
        return new ConditionCompiler(functions, nulls).compile(expression).isPresent();
    }

    /**
     * The expression's value for the cursor's row, for one thread.
     */
    public Optional<Supplier<Object>> compile(ConnectorExpression expression)
    {
        return switch (expression) {
            case Constant constant -> Optional.of(constant::getValue);
            case Variable variable -> Optional.of(row.value(variable.getName()));
            case Call call when call.getFunctionName().equals(IN_PREDICATE_FUNCTION_NAME) -> compileIn(call);
            case Call call when call.getFunctionName().equals(BETWEEN_FUNCTION_NAME) -> compileBetween(call.getArguments());
            case Call call -> compileCall(call);
            default -> Optional.empty();
        };
    }

    private Optional<Supplier<Object>> compileIn(Call in)
    {
        if (in.getArguments().getLast() instanceof Call list && list.getFunctionName().equals(ARRAY_CONSTRUCTOR_FUNCTION_NAME) && list.getArguments().size() <= MAX_IN_VALUES) {
            return compile(new Call(BOOLEAN, OR_FUNCTION_NAME, Lists.transform(list.getArguments(), value -> test(EQUAL_OPERATOR_FUNCTION_NAME, in.getArguments().getFirst(), value))));
        }
        return Optional.empty();
    }

    private Optional<Supplier<Object>> compileBetween(List<ConnectorExpression> arguments)
    {
        return compile(test(
                AND_FUNCTION_NAME,
                test(LESS_THAN_OR_EQUAL_OPERATOR_FUNCTION_NAME, arguments.get(1), arguments.get(0)),
                test(LESS_THAN_OR_EQUAL_OPERATOR_FUNCTION_NAME, arguments.get(0), arguments.get(2))));
    }

    private Optional<Supplier<Object>> compileCall(Call call)
    {
        List<Supplier<Object>> arguments = call.getArguments().stream().flatMap(argument -> compile(argument).stream()).collect(toImmutableList());
        if (arguments.size() < call.getArguments().size()) {
            return Optional.empty();
        }
        FunctionName name = call.getFunctionName();
        if (name.equals(AND_FUNCTION_NAME)) {
            return Optional.of(logical(arguments, false));
        }
        if (name.equals(OR_FUNCTION_NAME)) {
            return Optional.of(logical(arguments, true));
        }
        if (name.equals(IS_NULL_FUNCTION_NAME)) {
            return Optional.of(() -> arguments.getFirst().get() == null);
        }
        return operator(call).or(() -> functions.implementation(call))
                .map(function -> nullOnNull(arguments, function))
                .map(exact -> PlaceTest.ofRaster(call).flatMap(test -> rejectingByBounds(test, exact)).orElse(exact));
    }

    private Optional<Supplier<Object>> rejectingByBounds(PlaceTest test, Supplier<Object> exact)
    {
        Supplier<GeoBounds> rowBounds = row.bounds(test.variable());
        return test.rasterBoxes().map(boxes -> () -> {
            GeoBounds bounds = rowBounds.get();
            if (bounds == null) {
                return null;
            }
            for (GeoBounds box : boxes) {
                if (box.intersects(bounds)) {
                    return exact.get();
                }
            }
            return false;
        });
    }

    private static Optional<Function<Object[], Object>> operator(Call call)
    {
        FunctionName name = call.getFunctionName();
        List<ConnectorExpression> arguments = call.getArguments();
        if (name.equals(NOT_FUNCTION_NAME)) {
            return Optional.of(values -> !(boolean) values[0]);
        }
        if (arguments.size() != 2) {
            return Optional.empty();
        }
        Type type = arguments.getFirst().getType();
        if (name.equals(LIKE_FUNCTION_NAME) && type instanceof VarcharType && arguments.getLast() instanceof Constant constant && constant.getValue() instanceof Slice text) {
            LikePattern pattern = new LikePattern(text.toStringUtf8());
            return Optional.of(values -> pattern.matches(((Slice) values[0]).toStringUtf8()));
        }
        // Arrays and rows that hold a null can fail to compare
        boolean container = type instanceof ArrayType || type instanceof RowType;
        return !container && type.isOrderable() && type.equals(arguments.getLast().getType()) ? comparison(name, type) : Optional.empty();
    }

    private static Optional<Function<Object[], Object>> comparison(FunctionName name, Type type)
    {
        if (name.equals(EQUAL_OPERATOR_FUNCTION_NAME) || name.equals(NOT_EQUAL_OPERATOR_FUNCTION_NAME)) {
            MethodHandle equal = generic(OPERATORS.getEqualOperator(type, simpleConvention(NULLABLE_RETURN, NEVER_NULL, NEVER_NULL)));
            boolean wanted = name.equals(EQUAL_OPERATOR_FUNCTION_NAME);
            return Optional.of(values -> invoke(equal, values[0], values[1]) == wanted);
        }
        InvocationConvention convention = simpleConvention(FAIL_ON_NULL, NEVER_NULL, NEVER_NULL);
        int smaller = name.equals(GREATER_THAN_OPERATOR_FUNCTION_NAME) || name.equals(GREATER_THAN_OR_EQUAL_OPERATOR_FUNCTION_NAME) ? 1 : 0;
        MethodHandle order;
        if (name.equals(LESS_THAN_OPERATOR_FUNCTION_NAME) || name.equals(GREATER_THAN_OPERATOR_FUNCTION_NAME)) {
            order = generic(OPERATORS.getLessThanOperator(type, convention));
        }
        else if (name.equals(LESS_THAN_OR_EQUAL_OPERATOR_FUNCTION_NAME) || name.equals(GREATER_THAN_OR_EQUAL_OPERATOR_FUNCTION_NAME)) {
            order = generic(OPERATORS.getLessThanOrEqualOperator(type, convention));
        }
        else {
            return Optional.empty();
        }
        return Optional.of(values -> invoke(order, values[smaller], values[1 - smaller]));
    }

    private static Supplier<Object> logical(List<Supplier<Object>> operands, Boolean deciding)
    {
        return () -> {
            Boolean result = !deciding;
            for (Supplier<Object> operand : operands) {
                Object value = operand.get();
                if (value == null) {
                    result = null;
                }
                else if (value.equals(deciding)) {
                    return deciding;
                }
            }
            return result;
        };
    }

    private static Supplier<Object> nullOnNull(List<Supplier<Object>> arguments, Function<Object[], Object> function)
    {
        Object[] values = new Object[arguments.size()];
        return () -> {
            for (int index = 0; index < values.length; index++) {
                values[index] = arguments.get(index).get();
                if (values[index] == null) {
                    return null;
                }
            }
            return function.apply(values);
        };
    }

    private static Call test(FunctionName name, ConnectorExpression left, ConnectorExpression right)
    {
        return new Call(BOOLEAN, name, ImmutableList.of(left, right));
    }

    private static MethodHandle generic(MethodHandle operator)
    {
        return operator.asType(MethodType.methodType(boolean.class, Object.class, Object.class));
    }

    private static boolean invoke(MethodHandle operator, Object left, Object right)
    {
        try {
            return (boolean) operator.invokeExact(left, right);
        }
        catch (Throwable e) {
            throwIfUnchecked(e);
            throw new IllegalStateException(e);
        }
    }
}
