package io.trinoraster.core.algebra;

import java.util.List;

/**
 * A term whose value is a list. Each builds it in a slot of its own, so that no pixel allocates.
 */
sealed interface ListExpression
        extends Term
{
    record ListVariable(int slot)
            implements ListExpression {}

    /**
     * Numbers and lists, joined in order.
     */
    record Joined(int slot, List<Term> parts, Place place)
            implements ListExpression {}

    /**
     * Assigns to a variable, or makes a copy that its user may change.
     */
    record Copy(int slot, ListExpression source, Place place)
            implements ListExpression {}
}
