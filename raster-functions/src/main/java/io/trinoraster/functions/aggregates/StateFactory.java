package io.trinoraster.functions.aggregates;

import io.trino.spi.function.AccumulatorState;
import io.trino.spi.function.AccumulatorStateFactory;

import java.util.function.Supplier;

/**
 * For a state that is the same with groups and without. Trino makes a factory from its class, so each state needs a subclass.
 */
public abstract class StateFactory<T extends AccumulatorState>
        implements AccumulatorStateFactory<T>
{
    private final Supplier<T> newState;

    StateFactory(Supplier<T> newState)
    {
        this.newState = newState;
    }

    @Override
    public T createSingleState()
    {
        return newState.get();
    }

    @Override
    public T createGroupedState()
    {
        return newState.get();
    }
}
