package io.trinoraster.unity.delta;

import com.fasterxml.jackson.annotation.JsonIgnore;
import io.airlift.slice.SizeOf;
import io.trino.spi.SplitWeight;
import io.trino.spi.connector.ConnectorSplit;
import io.trinoraster.unity.catalog.StorageScope;

import java.util.Map;
import java.util.Optional;

import static io.airlift.slice.SizeOf.estimatedSizeOf;
import static io.airlift.slice.SizeOf.instanceSize;

/**
 * @param partitionValues by physical column name; a null value is absent
 * @param deletionVector its descriptor as the log has it
 */
public record DeltaSplit(StorageScope scope, String path, long fileSize, long start, long length, Map<String, String> partitionValues, Optional<String> deletionVector)
        implements ConnectorSplit
{
    private static final int INSTANCE_SIZE = instanceSize(DeltaSplit.class);
    private static final double STANDARD_BYTES = 128 << 20;

    @JsonIgnore
    @Override
    public SplitWeight getSplitWeight()
    {
        return SplitWeight.fromProportion(Math.clamp(length / STANDARD_BYTES, 0.05, 1));
    }

    @JsonIgnore
    @Override
    public long getRetainedSizeInBytes()
    {
        return INSTANCE_SIZE
                + estimatedSizeOf(path)
                + estimatedSizeOf(partitionValues, SizeOf::estimatedSizeOf, SizeOf::estimatedSizeOf)
                + SizeOf.sizeOf(deletionVector, SizeOf::estimatedSizeOf);
    }
}
