package io.trinoraster.connector;

import io.trino.spi.Page;
import io.trino.spi.connector.BucketFunction;
import io.trino.spi.connector.ConnectorBucketNodeMap;
import io.trino.spi.connector.ConnectorNodePartitioningProvider;
import io.trino.spi.connector.ConnectorPartitioningHandle;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorSplit;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.type.Type;
import io.trinoraster.connector.format.RasterBlocks;
import io.trinoraster.connector.format.StoredFormat;

import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;

import static com.google.common.collect.ImmutableList.toImmutableList;

/**
 * Gives bucket functions the stored struct, for layouts that partition by one of its fields.
 */
record RasterPartitioningProvider(ConnectorNodePartitioningProvider delegate)
        implements ConnectorNodePartitioningProvider
{
    @Override
    public Optional<ConnectorBucketNodeMap> getBucketNodeMapping(ConnectorTransactionHandle transaction, ConnectorSession session, ConnectorPartitioningHandle partitioning)
    {
        return delegate.getBucketNodeMapping(transaction, session, partitioning);
    }

    @Override
    public ToIntFunction<ConnectorSplit> getSplitBucketFunction(ConnectorTransactionHandle transaction, ConnectorSession session, ConnectorPartitioningHandle partitioning, int bucketCount)
    {
        return delegate.getSplitBucketFunction(transaction, session, partitioning, bucketCount);
    }

    @Override
    public BucketFunction getBucketFunction(ConnectorTransactionHandle transaction, ConnectorSession session, ConnectorPartitioningHandle partitioning, List<Type> types, int bucketCount)
    {
        List<Type> storedTypes = types.stream().map(StoredFormat::storedType).collect(toImmutableList());
        BucketFunction function = delegate.getBucketFunction(transaction, session, partitioning, storedTypes, bucketCount);
        if (storedTypes.equals(types)) {
            return function;
        }
        UnaryOperator<Page> encoder = RasterBlocks.pageEncoderWithoutPixels(storedTypes);
        return (page, position) -> function.getBucket(encoder.apply(page.getRegion(position, 1)), 0);
    }
}
