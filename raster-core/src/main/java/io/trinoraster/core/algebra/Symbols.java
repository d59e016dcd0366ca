package io.trinoraster.core.algebra;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import io.trinoraster.core.algebra.Tokens.Token;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Double.NaN;
import static java.lang.Math.sqrt;

/**
 * The names that a script can use at the point that its parser has reached.
 */
final class Symbols
{
    static final String OUTPUT = "out";

    private static final Set<String> RESERVED = ImmutableSet.of(
            "options", "images", "init", "read", "write", "con", "if", "else", "while", "until", "foreach", "in", "break", "breakif", "int", "float", "double", "boolean");
    private static final Map<String, Double> CONSTANTS = ImmutableMap.<String, Double>builder()
            .put("true", 1.0).put("TRUE", 1.0).put("false", 0.0).put("FALSE", 0.0)
            .put("null", NaN).put("NULL", NaN).put("NaN", NaN).put("NAN", NaN).put("M_NaN", NaN).put("M_NAN", NaN)
            .put("M_PI", Math.PI).put("M_PI_2", Math.PI / 2).put("M_PI_4", Math.PI / 4).put("M_E", Math.E).put("M_SQRT2", sqrt(2))
            .buildOrThrow();

    private final InputNames inputs;
    private final Deque<Map<String, Term>> scopes = new ArrayDeque<>();
    private final BitSet loopVariables = new BitSet();
    private final Set<Term> reassigned = new HashSet<>();
    private int numbers;
    private int lists;

    Symbols(InputNames inputs)
    {
        for (String name : inputs.names()) {
            if (isTaken(name)) {
                throw invalid("A raster cannot be named '%s', which is a word of the script language. Give it another key", name);
            }
        }
        this.inputs = inputs;
        enterScope();
    }

    List<String> inputs()
    {
        return inputs.names();
    }

    Script.Slots slots()
    {
        return new Script.Slots(numbers, lists);
    }

    Set<Term> reassigned()
    {
        return ImmutableSet.copyOf(reassigned);
    }

    void enterScope()
    {
        scopes.push(new HashMap<>());
    }

    void leaveScope()
    {
        scopes.pop();
    }

    /**
     * A constant or a variable.
     */
    Term resolve(Token name)
    {
        if (CONSTANTS.containsKey(name.text())) {
            return new Expression.Constant(CONSTANTS.get(name.text()));
        }
        if (RESERVED.contains(name.text())) {
            throw name.unexpected("a value");
        }
        return find(name).orElseThrow(() -> name.place().error(
                "'%s' is unknown here. A variable exists from its first assignment to the end of that block, and %s",
                name.text(),
                inputs.explanation()));
    }

    /**
     * The slot for an assignment, which creates the variable if need be.
     */
    int assignNumber(Token name)
    {
        checkAssignable(name);
        find(name).ifPresent(reassigned::add);
        if (!(find(name).orElseGet(() -> declare(name, new Expression.Variable(newNumberSlot()))) instanceof Expression.Variable(int slot))) {
            throw name.place().error("'%s' is a list and cannot take a number", name.text());
        }
        if (loopVariables.get(slot)) {
            throw name.place().error("the loop variable '%s' cannot be assigned", name.text());
        }
        return slot;
    }

    int assignList(Token name)
    {
        checkAssignable(name);
        find(name).ifPresent(reassigned::add);
        if (!(find(name).orElseGet(() -> declare(name, new ListExpression.ListVariable(newListSlot()))) instanceof ListExpression.ListVariable(int slot))) {
            throw name.place().error("'%s' is a number and cannot take a list", name.text());
        }
        return slot;
    }

    int declareLoopVariable(Token name)
    {
        checkAssignable(name);
        loopVariables.set(numbers);
        declare(name, new Expression.Variable(numbers));
        return numbers++;
    }

    int newNumberSlot()
    {
        return numbers++;
    }

    int newListSlot()
    {
        return lists++;
    }

    ListExpression.Copy copyOf(ListExpression list, Place place)
    {
        return new ListExpression.Copy(newListSlot(), list, place);
    }

    private Term declare(Token name, Term variable)
    {
        scopes.getFirst().put(name.text(), variable);
        return variable;
    }

    private Optional<Term> find(Token name)
    {
        return scopes.stream().filter(scope -> scope.containsKey(name.text())).findFirst().map(scope -> scope.get(name.text()));
    }

    private void checkAssignable(Token name)
    {
        String text = name.text();
        if (isTaken(text) || inputs().contains(text)) {
            throw name.place().error("'%s' cannot be a variable", text);
        }
    }

    private static boolean isTaken(String name)
    {
        return RESERVED.contains(name) || CONSTANTS.containsKey(name) || name.equals(OUTPUT);
    }
}
