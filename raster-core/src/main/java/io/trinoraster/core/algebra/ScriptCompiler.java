package io.trinoraster.core.algebra;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.trinoraster.core.algebra.TermCompiler.Part;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.algebra.Code.NOTHING;
import static io.trinoraster.core.algebra.Code.PIXEL;
import static io.trinoraster.core.algebra.Code.call;
import static io.trinoraster.core.algebra.Code.index;
import static java.lang.Double.NaN;
import static java.lang.Math.abs;

/**
 * Translates a script's statements into a {@link Program}. Short loops over constants are unrolled, which makes constants of their bands and offsets.
 */
final class ScriptCompiler
{
    private static final int MAX_UNROLLED_STEPS = 1024;
    // Statements and terms, in the two translations of the body together
    private static final int MAX_UNROLLED_SIZE = 40_000;

    private final Script script;
    private final Variables variables;
    private final TermCompiler terms;
    private boolean unrolls;
    private boolean outgrown;
    private boolean countsSteps;
    private int statements;
    // Those so far that leave the current loop
    private int breaks;

    private ScriptCompiler(Script script, Program.Signature signature, boolean unrolls)
    {
        this.script = script;
        this.unrolls = unrolls;
        variables = new Variables(script);
        terms = new TermCompiler(script, signature, variables);
    }

    static Program compile(Script script, Program.Signature signature)
    {
        return new ScriptCompiler(script, signature, true).program().or(() -> new ScriptCompiler(script, signature, false).program()).orElseThrow();
    }

    private Optional<Program> program()
    {
        Code init = translate(script.init());
        List<Code> bodies = variables.either(() -> body(Part.VALID_PIXEL), () -> body(Part.ANY_PIXEL));
        if (outgrown) {
            return Optional.empty();
        }
        Code start = variables.forgetLastPixel().then(countsSteps ? call(ScriptState.class, "startCountingSteps") : NOTHING);
        return Optional.of(terms.finish(init, start.then(bodies.getFirst()), start.then(bodies.getLast())));
    }

    private Code body(Part part)
    {
        terms.start(part);
        return translate(script.body()).then(terms.checkResults());
    }

    private Code translate(Statement statement)
    {
        statements++;
        return switch (statement) {
            case Statement.Evaluate(Term term) -> terms.translate(term).as(void.class);
            case Statement.Append(int slot, Expression value, Place place) -> {
                terms.forbidDeferring();
                yield variables.readList(slot).then(call(ScriptState.class, "append", index(slot), terms.translate(value), Code.object(place)));
            }
            case Statement.Sequence(List<Statement> inner) -> inOrder(Lists.transform(inner, next -> () -> translate(next)));
            case Statement.Branch branch -> branch(branch);
            case Statement.Break _ -> {
                breaks++;
                yield call(ScriptState.class, "breakLoop");
            }
            case Statement.WhileLoop(Expression condition, Statement body, Place place) -> loop(() -> condition(condition), body, place);
            case Statement.RangeLoop loop -> rangeLoop(loop);
            case Statement.ListLoop loop -> listLoop(loop);
        };
    }

    // A break sets a flag and is no jump, since a long loop is spread over several methods
    private Code inOrder(List<Supplier<Code>> steps)
    {
        int before = breaks;
        List<Code> codes = new ArrayList<>();
        for (Supplier<Code> step : steps) {
            codes.add(breaks == before ? step.get() : Code.branch(isBroken(), NOTHING, step.get()));
        }
        return Code.sequence(codes);
    }

    private static Code isBroken()
    {
        return call(ScriptState.class, "isBroken");
    }

    private Code condition(Expression condition)
    {
        return terms.apply(Operation.IS_TRUE, terms.translate(condition));
    }

    private Code branch(Statement.Branch branch)
    {
        Code condition = condition(branch.condition());
        if (condition.number().isPresent()) {
            return translate(condition.number().orElseThrow() == 1 ? branch.whenTrue() : branch.otherwise());
        }
        List<Code> sides = variables.either(() -> translate(branch.whenTrue()), () -> translate(branch.otherwise()));
        return Code.branch(condition, sides.getFirst(), sides.getLast());
    }

    private Code rangeLoop(Statement.RangeLoop loop)
    {
        Code first = terms.translate(loop.first());
        Code last = terms.translate(loop.last());
        double from = first.number().orElse(NaN);
        double to = last.number().orElse(NaN);
        if (unrolls && abs(from) + abs(to) < Integer.MAX_VALUE && to - from < MAX_UNROLLED_STEPS) {
            return unroll(loop.slot(), IntStream.rangeClosed((int) from, (int) to).asDoubleStream().boxed().collect(toImmutableList()), loop.body());
        }
        variables.enterLoop(loop.slot(), Optional.empty());
        return call(ScriptState.class, "startRange", index(loop.slot()), first, last)
                .then(loop(() -> call(ScriptState.class, "nextInRange", index(loop.slot())), loop.body(), loop.place()));
    }

    private Code listLoop(Statement.ListLoop loop)
    {
        Code list = terms.translate(loop.list().source());
        if (unrolls && list.constant().orElse(null) instanceof NumberList values && values.size() <= MAX_UNROLLED_STEPS) {
            return unroll(loop.slot(), IntStream.range(0, values.size()).mapToObj(values::get).collect(toImmutableList()), loop.body());
        }
        variables.enterLoop(loop.slot(), Optional.empty());
        return TermCompiler.copy(loop.list(), list)
                .then(call(ScriptState.class, "startList", index(loop.slot())))
                .then(loop(() -> call(ScriptState.class, "nextInList", index(loop.slot()), index(loop.list().slot())), loop.body(), loop.place()));
    }

    private Code unroll(int slot, List<Double> values, Statement body)
    {
        Map<Object, Optional<Code>> before = variables.snapshot();
        int outerBreaks = breaks;
        Code steps = inOrder(Lists.transform(values, value -> () -> {
            outgrown |= statements + terms.termsTranslated() > MAX_UNROLLED_SIZE;
            variables.enterLoop(slot, Optional.of(Code.number(value)));
            return outgrown ? NOTHING : translate(body);
        }));
        if (breaks == outerBreaks) {
            return steps;
        }
        breaks = outerBreaks;
        variables.join(before);
        return steps.then(call(ScriptState.class, "endLoop"));
    }

    private Code loop(Supplier<Code> condition, Statement body, Place place)
    {
        countsSteps = true;
        terms.forbidDeferring();
        Map<Object, Optional<Code>> before = variables.snapshot();
        int outerBreaks = breaks;
        boolean outerUnrolls = unrolls;
        // The steps of inner loops must count toward the limit
        unrolls = false;
        Code goesOn = Code.branch(isBroken(), index(0), condition.get());
        Code step = call(ScriptState.class, "countStep", PIXEL, Code.object(place)).then(translate(body));
        unrolls = outerUnrolls;
        breaks = outerBreaks;
        variables.join(before);
        return Code.sequence(ImmutableList.of(Code.loop(goesOn, step), call(ScriptState.class, "endLoop")));
    }
}
