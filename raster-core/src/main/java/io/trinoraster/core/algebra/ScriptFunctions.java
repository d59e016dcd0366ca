package io.trinoraster.core.algebra;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import io.trinoraster.core.algebra.Expression.Choice;
import io.trinoraster.core.algebra.Expression.Dimension;
import io.trinoraster.core.algebra.Expression.Position;
import io.trinoraster.core.algebra.Tokens.Token;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.algebra.Expression.ONE;
import static io.trinoraster.core.algebra.Expression.ZERO;
import static java.util.Locale.ENGLISH;
import static java.util.stream.Collectors.joining;

/**
 * Resolves a function call by its name and the kinds of its arguments.
 */
final class ScriptFunctions
{
    private static final Map<String, Expression> WITHOUT_ARGUMENTS = ImmutableMap.<String, Expression>builder()
            .put("x", Position.COLUMN).put("y", Position.ROW).put("worldx", Position.WORLD_X).put("worldy", Position.WORLD_Y)
            .put("width", Dimension.WIDTH).put("height", Dimension.HEIGHT).put("size", Dimension.SIZE)
            .put("xmin", ZERO).put("ymin", ZERO).put("xmax", Dimension.WIDTH).put("ymax", Dimension.HEIGHT).put("xres", ONE).put("yres", ONE)
            .buildOrThrow();
    private static final Map<String, Operation> OF_ONE_NUMBER = ImmutableMap.<String, Operation>builder()
            .put("abs", Operation.ABS).put("sqrt", Operation.SQRT).put("exp", Operation.EXP).put("log", Operation.LOG)
            .put("floor", Operation.FLOOR).put("ceil", Operation.CEIL).put("rint", Operation.RINT).put("round", Operation.ROUND)
            .put("sign", Operation.SIGN).put("sin", Operation.SIN).put("cos", Operation.COS).put("tan", Operation.TAN)
            .put("asin", Operation.ASIN).put("acos", Operation.ACOS).put("atan", Operation.ATAN)
            .put("degToRad", Operation.TO_RADIANS).put("radToDeg", Operation.TO_DEGREES)
            .put("isnull", Operation.IS_NULL).put("isnan", Operation.IS_NULL).put("isinf", Operation.IS_INFINITE)
            .buildOrThrow();
    private static final Map<String, Operation> OF_TWO_NUMBERS = ImmutableMap.<String, Operation>builder()
            .put("min", Operation.MIN).put("max", Operation.MAX).put("log", Operation.LOG_TO_BASE).put("round", Operation.ROUND_TO)
            .put("IEEERemainder", Operation.IEEE_REMAINDER).put("atan2", Operation.ATAN2)
            .buildOrThrow();
    private static final Map<String, ListStatistic> OF_A_LIST = Maps.uniqueIndex(Arrays.asList(ListStatistic.values()), statistic -> statistic.name().toLowerCase(ENGLISH));

    private ScriptFunctions() {}

    static Term resolve(Token name, List<Term> arguments, Symbols symbols)
    {
        Optional<? extends Term> function;
        if (arguments.stream().allMatch(Expression.class::isInstance)) {
            function = ofNumbers(name.text(), arguments.stream().map(Expression.class::cast).collect(toImmutableList()), symbols);
        }
        else {
            function = ofLists(name, arguments, symbols);
        }
        return function.orElseThrow(() -> name.place().error(
                "there is no function %s(%s)",
                name.text(),
                arguments.stream().map(argument -> argument instanceof Expression ? "number" : "list").collect(joining(", "))));
    }

    private static Optional<Expression> ofNumbers(String name, List<Expression> arguments, Symbols symbols)
    {
        if (name.equals("con")) {
            return choice(arguments, symbols);
        }
        if (arguments.size() == 1 && (name.equals("rand") || name.equals("randInt"))) {
            Expression random = Expression.of(Operation.MULTIPLY, new Expression.RandomFraction(), arguments.getFirst());
            return Optional.of(name.equals("rand") ? random : Expression.of(Operation.FLOOR, random));
        }
        return switch (arguments.size()) {
            case 0 -> Optional.ofNullable(WITHOUT_ARGUMENTS.get(name));
            case 1 -> Optional.ofNullable(OF_ONE_NUMBER.get(name)).map(operation -> Expression.of(operation, arguments.get(0)));
            case 2 -> Optional.ofNullable(OF_TWO_NUMBERS.get(name)).map(operation -> Expression.of(operation, arguments.get(0), arguments.get(1)));
            default -> Optional.empty();
        };
    }

    private static Optional<Expression> choice(List<Expression> arguments, Symbols symbols)
    {
        return switch (arguments.size()) {
            case 1 -> Optional.of(new Choice(arguments.get(0), ONE, ZERO));
            case 2 -> Optional.of(new Choice(arguments.get(0), arguments.get(1), ZERO));
            case 3 -> Optional.of(new Choice(arguments.get(0), arguments.get(1), arguments.get(2)));
            case 4 -> {
                int slot = symbols.newNumberSlot();
                Expression isPositive = Expression.of(Operation.GREATER, new Expression.Assignment(slot, arguments.get(0)), ZERO);
                Expression isZero = Expression.of(Operation.NOT, new Expression.Variable(slot));
                yield Optional.of(new Choice(isPositive, arguments.get(1), new Choice(isZero, arguments.get(2), arguments.get(3))));
            }
            default -> Optional.empty();
        };
    }

    private static Optional<Term> ofLists(Token name, List<Term> arguments, Symbols symbols)
    {
        if (name.text().equals("concat") && arguments.size() == 2) {
            // A number goes at the end on whichever side it stands
            List<Term> parts = arguments.getFirst() instanceof Expression ? arguments.reversed() : arguments;
            return Optional.of(new ListExpression.Joined(symbols.newListSlot(), ImmutableList.copyOf(parts), name.place()));
        }
        if (OF_A_LIST.containsKey(name.text()) && arguments.size() == 1) {
            return Optional.of(new Expression.Statistic(OF_A_LIST.get(name.text()), symbols.copyOf((ListExpression) arguments.getFirst(), name.place())));
        }
        return Optional.empty();
    }
}
