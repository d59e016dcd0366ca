package io.trinoraster.core.zones;

import io.trinoraster.core.statistics.Summaries;
import io.trinoraster.core.statistics.Summary;

/**
 * Keeps only the {@link Summary} of what it is given, for the statistics that need no order.
 */
final class Moments
        implements ValueSink
{
    private Summary summary = Summary.EMPTY;

    @Override
    public void add(double[] values, int length)
    {
        summary = summary.merge(Summaries.of(values, 0, length));
    }

    Summary summary()
    {
        return summary;
    }
}
