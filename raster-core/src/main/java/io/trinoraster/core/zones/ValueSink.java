package io.trinoraster.core.zones;

public interface ValueSink
{
    /**
     * Takes the first values of an array that the caller goes on to reuse, and skips NaN.
     */
    void add(double[] values, int length);
}
