package io.trinoraster.core.algebra;

import com.google.common.collect.ImmutableList;

import java.util.List;

import static java.lang.Double.isNaN;

sealed interface Statement
{
    enum Flow
    {
        NEXT, BREAK
    }

    Flow execute(PixelEvaluator machine);

    record Evaluate(Expression expression)
            implements Statement
    {
        @Override
        public Flow execute(PixelEvaluator machine)
        {
            expression.evaluate(machine);
            return Flow.NEXT;
        }
    }

    record EvaluateList(ListExpression expression)
            implements Statement
    {
        @Override
        public Flow execute(PixelEvaluator machine)
        {
            expression.evaluate(machine);
            return Flow.NEXT;
        }
    }

    record Append(int slot, Expression value, Place place)
            implements Statement
    {
        @Override
        public Flow execute(PixelEvaluator machine)
        {
            machine.list(slot).add(value.evaluate(machine), place);
            return Flow.NEXT;
        }
    }

    record Sequence(List<Statement> statements)
            implements Statement
    {
        static final Sequence EMPTY = new Sequence(ImmutableList.of());

        @Override
        public Flow execute(PixelEvaluator machine)
        {
            for (int i = 0; i < statements.size(); i++) {
                if (statements.get(i).execute(machine) == Flow.BREAK) {
                    return Flow.BREAK;
                }
            }
            return Flow.NEXT;
        }
    }

    record Branch(Expression condition, Statement whenTrue, Statement otherwise)
            implements Statement
    {
        @Override
        public Flow execute(PixelEvaluator machine)
        {
            return (Truth.isTrue(condition.evaluate(machine)) ? whenTrue : otherwise).execute(machine);
        }
    }

    record Break()
            implements Statement
    {
        @Override
        public Flow execute(PixelEvaluator machine)
        {
            return Flow.BREAK;
        }
    }

    record WhileLoop(Expression condition, Statement body, Place place)
            implements Statement
    {
        @Override
        public Flow execute(PixelEvaluator machine)
        {
            Flow flow = Flow.NEXT;
            while (flow == Flow.NEXT && Truth.isTrue(condition.evaluate(machine))) {
                flow = machine.step(body, place);
            }
            return Flow.NEXT;
        }
    }

    record RangeLoop(int slot, Expression first, Expression last, Statement body, Place place)
            implements Statement
    {
        @Override
        public Flow execute(PixelEvaluator machine)
        {
            double from = first.evaluate(machine);
            double to = last.evaluate(machine);
            if (isNaN(from) || isNaN(to)) {
                return Flow.NEXT;
            }
            Flow flow = Flow.NEXT;
            for (long value = (long) from; flow == Flow.NEXT && value <= (long) to; value++) {
                machine.set(slot, value);
                flow = machine.step(body, place);
            }
            return Flow.NEXT;
        }
    }

    record ListLoop(int slot, ListExpression.Copy list, Statement body, Place place)
            implements Statement
    {
        @Override
        public Flow execute(PixelEvaluator machine)
        {
            NumberList values = list.evaluate(machine);
            Flow flow = Flow.NEXT;
            for (int i = 0; flow == Flow.NEXT && i < values.size(); i++) {
                machine.set(slot, values.get(i));
                flow = machine.step(body, place);
            }
            return Flow.NEXT;
        }
    }
}
