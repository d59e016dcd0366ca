package io.trinoraster.connector.readers.stac;

import com.google.common.collect.ImmutableList;
import io.trino.spi.connector.ConnectorSplit;

import java.util.List;

import static io.airlift.slice.SizeOf.estimatedSizeOf;
import static io.airlift.slice.SizeOf.instanceSize;

/**
 * Some whole assets, or one of the equal parts into which the tiles of a large one are divided.
 */
public record StacSplit(List<StacAsset> assets, int part, int parts)
        implements ConnectorSplit
{
    private static final int INSTANCE_SIZE = instanceSize(StacSplit.class);

    public StacSplit
    {
        assets = ImmutableList.copyOf(assets);
    }

    @Override
    public long getRetainedSizeInBytes()
    {
        return INSTANCE_SIZE + estimatedSizeOf(assets, StacAsset::retainedBytes);
    }

    @Override
    public String toString()
    {
        return "%s asset(s) from %s of %s, part %s of %s".formatted(assets.size(), assets.getFirst().key(), assets.getFirst().item().id(), part + 1, parts);
    }
}
