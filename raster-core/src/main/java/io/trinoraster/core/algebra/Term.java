package io.trinoraster.core.algebra;

/**
 * A part of a script that has a value, which is either a number or a list.
 */
sealed interface Term
        permits Expression, ListExpression {}
