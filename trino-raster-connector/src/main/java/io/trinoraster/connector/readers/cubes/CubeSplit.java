package io.trinoraster.connector.readers.cubes;

import io.trino.spi.connector.ConnectorSplit;
import io.trinoraster.connector.readers.Destination;

import static io.airlift.slice.SizeOf.estimatedSizeOf;
import static io.airlift.slice.SizeOf.instanceSize;

/**
 * A run of the slabs of one variable.
 *
 * @param steps with the slabs, how many the variable had when the query was planned
 */
public record CubeSplit(String uri, String variable, long firstSlab, long endSlab, long steps, long slabs, long largestSlabBytes, Destination destination)
        implements ConnectorSplit
{
    private static final int INSTANCE_SIZE = instanceSize(CubeSplit.class);

    @Override
    public long getRetainedSizeInBytes()
    {
        return INSTANCE_SIZE + estimatedSizeOf(uri) + estimatedSizeOf(variable);
    }

    @Override
    public String toString()
    {
        return "%s of %s, slabs %s to %s".formatted(variable, uri, firstSlab, endSlab - 1);
    }
}
