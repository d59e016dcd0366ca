package io.trinoraster.core.algebra;

import com.google.common.collect.ImmutableList;

import java.util.List;

sealed interface Statement
{
    record Evaluate(Term term)
            implements Statement {}

    record Append(int slot, Expression value, Place place)
            implements Statement {}

    record Sequence(List<Statement> statements)
            implements Statement
    {
        static final Sequence EMPTY = new Sequence(ImmutableList.of());
    }

    record Branch(Expression condition, Statement whenTrue, Statement otherwise)
            implements Statement {}

    record Break()
            implements Statement {}

    record WhileLoop(Expression condition, Statement body, Place place)
            implements Statement {}

    record RangeLoop(int slot, Expression first, Expression last, Statement body, Place place)
            implements Statement {}

    record ListLoop(int slot, ListExpression.Copy list, Statement body, Place place)
            implements Statement {}
}
