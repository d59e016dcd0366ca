package io.trinoraster.core.algebra;

import io.trinoraster.core.model.Cancellation;

import java.util.List;

/**
 * A term whose value is a list. Each builds it in a slot of its own, so that no pixel allocates.
 */
sealed interface ListExpression
        extends Term
{
    NumberList evaluate(PixelEvaluator machine);

    record ListVariable(int slot)
            implements ListExpression
    {
        @Override
        public NumberList evaluate(PixelEvaluator machine)
        {
            return machine.list(slot);
        }
    }

    /**
     * Numbers and lists, joined in order.
     */
    record Joined(int slot, List<Term> parts, Place place)
            implements ListExpression
    {
        @Override
        public NumberList evaluate(PixelEvaluator machine)
        {
            NumberList result = machine.list(slot).clear();
            for (int i = 0; i < parts.size(); i++) {
                switch (parts.get(i)) {
                    case Expression number -> result.add(number.evaluate(machine), place);
                    case ListExpression list -> result.addAll(list.evaluate(machine), place);
                }
            }
            return result;
        }
    }

    /**
     * Assigns to a variable, or makes a copy that its user may change.
     */
    record Copy(int slot, ListExpression source, Place place)
            implements ListExpression
    {
        @Override
        public NumberList evaluate(PixelEvaluator machine)
        {
            Cancellation.poll();
            NumberList values = source.evaluate(machine);
            NumberList target = machine.list(slot);
            return values == target ? target : target.clear().addAll(values, place);
        }
    }
}
