package io.trinoraster.core.algebra;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import io.trinoraster.core.algebra.Expression.Assignment;
import io.trinoraster.core.algebra.Expression.Constant;
import io.trinoraster.core.algebra.Expression.Coordinate;
import io.trinoraster.core.algebra.Expression.Position;
import io.trinoraster.core.algebra.Tokens.Token;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.algebra.Expression.ONE;
import static io.trinoraster.core.algebra.Expression.ZERO;
import static java.lang.Math.max;

/**
 * Parses expressions by precedence climbing, and notes which pixels they read and write.
 */
final class ExpressionParser
{
    static final int MAX_DEPTH = 400;

    private record Infix(int precedence, Operation operation) {}

    private static final int PREFIX_PRECEDENCE = 11;
    private static final Map<String, Infix> INFIXES = ImmutableMap.<String, Infix>builder()
            .put("^|", new Infix(1, Operation.XOR))
            .put("||", new Infix(2, Operation.OR))
            .put("&&", new Infix(3, Operation.AND))
            .put("==", new Infix(4, Operation.EQUAL))
            .put("!=", new Infix(4, Operation.NOT_EQUAL))
            .put(">", new Infix(5, Operation.GREATER))
            .put(">=", new Infix(5, Operation.AT_LEAST))
            .put("<", new Infix(5, Operation.LESS))
            .put("<=", new Infix(5, Operation.AT_MOST))
            // Tighter than comparisons, as in Python and unlike in C, so that qa & 8 == 0 tests the bit
            .put("|", new Infix(6, Operation.BIT_OR))
            .put("&", new Infix(7, Operation.BIT_AND))
            .put(">>", new Infix(8, Operation.SHIFT_RIGHT))
            .put("<<", new Infix(8, Operation.SHIFT_LEFT))
            .put("+", new Infix(9, Operation.ADD))
            .put("-", new Infix(9, Operation.SUBTRACT))
            .put("*", new Infix(10, Operation.MULTIPLY))
            .put("/", new Infix(10, Operation.DIVIDE))
            .put("%", new Infix(10, Operation.REMAINDER))
            .put("^", new Infix(PREFIX_PRECEDENCE, Operation.POWER))
            .buildOrThrow();
    private static final Set<String> UPDATES = ImmutableSet.of("+=", "-=", "*=", "/=", "%=");
    private static final Set<String> INCREMENTS = ImmutableSet.of("++", "--");

    private final Tokens tokens;
    private final Symbols symbols;
    private final List<Optional<Set<Integer>>> bandsRead = new ArrayList<>();
    private final Set<Integer> inputsUsed = new TreeSet<>();
    private boolean atPixel;
    private boolean writesOutput;
    private int depth;
    // The depth of the lowest leaf of the current operand, which sinks by one with each operator that follows
    private int deepest;

    ExpressionParser(Tokens tokens, Symbols symbols)
    {
        this.tokens = tokens;
        this.symbols = symbols;
        symbols.inputs().forEach(_ -> bandsRead.add(Optional.of(new HashSet<>())));
    }

    /**
     * From here on, expressions belong to a pixel.
     */
    void startBody()
    {
        atPixel = true;
    }

    boolean writesOutput()
    {
        return writesOutput;
    }

    List<Optional<Set<Integer>>> bandsRead()
    {
        return bandsRead.stream().map(bands -> bands.<Set<Integer>>map(ImmutableSet::copyOf)).collect(toImmutableList());
    }

    List<Integer> inputsUsed()
    {
        return ImmutableList.copyOf(inputsUsed);
    }

    void descend()
    {
        depth++;
        reach(depth);
    }

    void ascend()
    {
        depth--;
    }

    private void reach(int level)
    {
        deepest = max(deepest, level);
        if (level > MAX_DEPTH) {
            throw tokens.peek().place().error("it nests more than %s levels deep; use variables for its parts", MAX_DEPTH);
        }
    }

    Expression number()
    {
        Token start = tokens.peek();
        return asNumber(term(), start);
    }

    Term term()
    {
        return operators(0);
    }

    static Expression asNumber(Term term, Token start)
    {
        if (term instanceof Expression number) {
            return number;
        }
        throw start.place().error("expected a number but found a list");
    }

    private Term operators(int lowestPrecedence)
    {
        int outerDeepest = deepest;
        deepest = 0;
        descend();
        Token start = tokens.peek();
        Term left = operand();
        if (left instanceof ListExpression list && tokens.accept("[")) {
            reach(deepest + 1);
            left = new Expression.Element(list, number());
            tokens.expect("]");
        }
        while (INFIXES.get(tokens.peek().text()) instanceof Infix(int precedence, Operation operation) && precedence >= lowestPrecedence) {
            tokens.next();
            reach(deepest + 1);
            left = Expression.of(operation, asNumber(left, start), numberOf(operation == Operation.POWER ? precedence : precedence + 1));
        }
        if (lowestPrecedence == 0 && tokens.accept("?")) {
            reach(deepest + 1);
            Expression whenTrue = number();
            tokens.expect(":");
            left = new Expression.Choice(asNumber(left, start), whenTrue, number());
        }
        ascend();
        deepest = max(deepest, outerDeepest);
        return left;
    }

    private Expression numberOf(int lowestPrecedence)
    {
        Token start = tokens.peek();
        return asNumber(operators(lowestPrecedence), start);
    }

    private Term operand()
    {
        Token token = tokens.next();
        if (token.kind() == Tokens.Kind.NUMBER) {
            return new Constant(token.number());
        }
        if (token.kind() == Tokens.Kind.NAME) {
            return named(token);
        }
        return switch (token.text()) {
            case "+" -> numberOf(PREFIX_PRECEDENCE);
            case "-" -> Expression.of(Operation.NEGATE, numberOf(PREFIX_PRECEDENCE));
            case "!" -> Expression.of(Operation.NOT, numberOf(PREFIX_PRECEDENCE));
            case "++", "--" -> update(tokens.expectName(), token, ONE);
            case "(" -> {
                Term inner = term();
                tokens.expect(")");
                yield inner;
            }
            case "[" -> {
                List<Term> elements = termsUntil("]");
                elements.forEach(element -> asNumber(element, token));
                yield new ListExpression.Joined(symbols.newListSlot(), elements, token.place());
            }
            default -> throw token.unexpected("a value");
        };
    }

    private Term named(Token name)
    {
        if (tokens.accept("(")) {
            Term call = ScriptFunctions.resolve(name, termsUntil(")"), symbols);
            if (call instanceof Position) {
                checkAtPixel(name);
            }
            return call;
        }
        if (name.text().equals(Symbols.OUTPUT)) {
            return write(name);
        }
        if (tokens.accept("=")) {
            return switch (term()) {
                case Expression number -> new Assignment(symbols.assignNumber(name), number);
                case ListExpression list -> new ListExpression.Copy(symbols.assignList(name), list, name.place());
            };
        }
        if (symbols.inputs().contains(name.text())) {
            return read(name);
        }
        if (UPDATES.contains(tokens.peek().text())) {
            return update(name, tokens.next(), number());
        }
        if (INCREMENTS.contains(tokens.peek().text())) {
            return new Expression.Postfix(update(name, tokens.next(), ONE));
        }
        return symbols.resolve(name);
    }

    private Assignment update(Token name, Token operator, Expression amount)
    {
        Expression current = asNumber(symbols.resolve(name), name);
        return new Assignment(symbols.assignNumber(name), Expression.of(INFIXES.get(operator.text().substring(0, 1)).operation(), current, amount));
    }

    private List<Term> termsUntil(String closing)
    {
        ImmutableList.Builder<Term> terms = ImmutableList.builder();
        if (!tokens.accept(closing)) {
            do {
                terms.add(term());
            }
            while (tokens.accept(","));
            tokens.expect(closing);
        }
        return terms.build();
    }

    private Expression write(Token name)
    {
        checkAtPixel(name);
        Expression band = ZERO;
        if (tokens.accept("[")) {
            band = number();
            tokens.expect("]");
        }
        if (!tokens.accept("=")) {
            throw name.place().error("'out' can only be assigned, as in out = 1; or out[0] = 1;");
        }
        writesOutput = true;
        return new Expression.Write(band, number(), name.place());
    }

    private Expression read(Token name)
    {
        int raster = symbols.inputs().indexOf(name.text());
        inputsUsed.add(raster);
        if (tokens.accept("->")) {
            tokens.expect("bands");
            return new Expression.BandCount(raster);
        }
        checkAtPixel(name);
        Expression band = ZERO;
        Optional<Coordinate> column = bracketedCoordinate();
        if (column.isPresent() && !column.get().absolute() && tokens.accept("]")) {
            band = column.get().value();
            column = bracketedCoordinate();
        }
        if (band instanceof Constant(double index)) {
            bandsRead.get(raster).filter(_ -> index > -1).ifPresent(bands -> bands.add((int) index));
        }
        else {
            bandsRead.set(raster, Optional.empty());
        }
        if (column.isEmpty()) {
            return new Expression.Read(raster, band, Coordinate.HERE, Coordinate.HERE, name.place());
        }
        tokens.expect(",");
        Coordinate row = coordinate();
        tokens.expect("]");
        return new Expression.Read(raster, band, column.get(), row, name.place());
    }

    private Optional<Coordinate> bracketedCoordinate()
    {
        return tokens.accept("[") ? Optional.of(coordinate()) : Optional.empty();
    }

    private Coordinate coordinate()
    {
        boolean absolute = tokens.accept("$");
        return new Coordinate(number(), absolute);
    }

    private void checkAtPixel(Token name)
    {
        if (!atPixel) {
            throw name.place().error("'%s' needs a pixel, and the options and init blocks have none", name.text());
        }
    }
}
