package io.trinoraster.core.algebra;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.algebra.Expression.Variable;
import io.trinoraster.core.algebra.ListExpression.ListVariable;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.algebra.Code.call;
import static io.trinoraster.core.algebra.Code.index;
import static java.lang.Double.NaN;

/**
 * Translates the reads and assignments of variables, and follows what is known of them along the ways through a script.
 */
final class Variables
{
    private record ResultBand(int band) {}

    private final Script script;
    // Those that are read from their slots, and those of them that a pixel may read before it assigns them
    private final Set<Term> loaded = new HashSet<>();
    private final Set<Term> readEarly = new LinkedHashSet<>();
    // The variables and result bands that every way to this point has assigned, with a better way to read them if there is one
    private Map<Object, Optional<Code>> assigned = new HashMap<>();

    Variables(Script script)
    {
        this.script = script;
    }

    Code readNumber(int slot)
    {
        return read(new Variable(slot), "get", slot);
    }

    Code readList(int slot)
    {
        return read(new ListVariable(slot), "list", slot);
    }

    private Code read(Term variable, String method, int slot)
    {
        if (!assigned.containsKey(variable) && !isLasting(variable)) {
            readEarly.add(variable);
        }
        return assigned.getOrDefault(variable, Optional.empty()).orElseGet(() -> {
            loaded.add(variable);
            return call(ScriptState.class, method, index(slot)).asPlain();
        });
    }

    Code assignNumber(int slot, Code value)
    {
        Variable variable = new Variable(slot);
        if (value.isWhole() && value.constant().isEmpty() && !script.reassigned().contains(variable)) {
            assigned.put(variable, Optional.of(call(ScriptState.class, "getWhole", index(slot)).asPlain()));
            return call(ScriptState.class, "setWhole", index(slot), value);
        }
        return assign(variable, value, call(ScriptState.class, "set", index(slot), value));
    }

    Code assignList(int slot, Code value, Place place)
    {
        return assign(new ListVariable(slot), value, call(ScriptState.class, "copy", index(slot), value, Code.object(place)));
    }

    private Code assign(Term variable, Code value, Code store)
    {
        if (value.constant().isEmpty() || script.reassigned().contains(variable)) {
            assigned.put(variable, Optional.empty());
            return store;
        }
        assigned.put(variable, Optional.of(value));
        return Code.decidedLater(() -> loaded.contains(variable), store, value);
    }

    /**
     * Takes the variable's constant in a step of an unrolled loop.
     */
    void enterLoop(int slot, Optional<Code> value)
    {
        assigned.put(new Variable(slot), value);
    }

    void assignResult(int band)
    {
        assigned.put(new ResultBand(band), Optional.empty());
    }

    boolean areResultsAssigned(int bandCount)
    {
        return IntStream.range(0, bandCount).allMatch(band -> assigned.containsKey(new ResultBand(band)));
    }

    boolean isLasting(Term variable)
    {
        return variable instanceof Variable(int slot) ? slot < script.lasting().numbers() : ((ListVariable) variable).slot() < script.lasting().lists();
    }

    /**
     * What keeps a pixel from seeing the values of the last.
     */
    Code forgetLastPixel()
    {
        return Code.sequence(readEarly.stream()
                .map(variable -> variable instanceof Variable(int slot)
                        ? call(ScriptState.class, "set", index(slot), Code.number(NaN))
                        : call(ScriptState.class, "clear", index(((ListVariable) variable).slot())))
                .collect(toImmutableList()));
    }

    /**
     * Translates two ways of which a pixel takes one.
     */
    List<Code> either(Supplier<Code> first, Supplier<Code> second)
    {
        Map<Object, Optional<Code>> before = snapshot();
        Code firstCode = first.get();
        Map<Object, Optional<Code>> afterFirst = assigned;
        assigned = before;
        Code secondCode = second.get();
        join(afterFirst);
        return ImmutableList.of(firstCode, secondCode);
    }

    Map<Object, Optional<Code>> snapshot()
    {
        return new HashMap<>(assigned);
    }

    /**
     * For a point that the way of a snapshot leads to as well.
     */
    void join(Map<Object, Optional<Code>> other)
    {
        assigned.keySet().retainAll(other.keySet());
        assigned.replaceAll((variable, value) -> value.equals(other.get(variable)) ? value : Optional.empty());
    }
}
