package io.trinoraster.core.zones;

import io.trinoraster.core.model.PixelType;

public interface ValueCounter
        extends ValueSink
{
    /**
     * The fastest counter for the values of a pixel type.
     */
    static ValueCounter of(PixelType type)
    {
        return type.bytes() <= Short.BYTES ? new SmallIntegerCounts() : new ValueCounts();
    }

    Histogram histogram();
}
