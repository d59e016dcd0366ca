package io.trinoraster.connector.index;

import io.trino.spi.connector.BucketFunction;
import io.trino.spi.connector.ConnectorBucketNodeMap;
import io.trino.spi.connector.ConnectorNodePartitioningProvider;
import io.trino.spi.connector.ConnectorPartitioningHandle;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorSplit;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.type.Type;
import io.trino.spi.type.TypeOperators;

import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;

record RangePartitioningProvider(ConnectorNodePartitioningProvider delegate, TypeOperators typeOperators)
        implements ConnectorNodePartitioningProvider
{
    @Override
    public BucketFunction getBucketFunction(ConnectorTransactionHandle transaction, ConnectorSession session, ConnectorPartitioningHandle handle, List<Type> types, int bucketCount)
    {
        if (!(handle instanceof RangePartitioning partitioning)) {
            return delegate.getBucketFunction(transaction, session, handle, types, bucketCount);
        }
        BucketFunction partitions = partitioning.columns().partitionHash(typeOperators);
        HilbertKeys keys = partitioning.columns().keys(types);
        KeyRanges ranges = partitioning.ranges();
        return (page, position) -> ranges.rangeOf(partitions.getBucket(page, position), keys.keyOf(page, position)).bucket(bucketCount);
    }

    @Override
    public Optional<ConnectorBucketNodeMap> getBucketNodeMapping(ConnectorTransactionHandle transaction, ConnectorSession session, ConnectorPartitioningHandle handle)
    {
        return handle instanceof RangePartitioning ? Optional.empty() : delegate.getBucketNodeMapping(transaction, session, handle);
    }

    @Override
    public ToIntFunction<ConnectorSplit> getSplitBucketFunction(ConnectorTransactionHandle transaction, ConnectorSession session, ConnectorPartitioningHandle handle, int bucketCount)
    {
        if (handle instanceof RangePartitioning) {
            return ConnectorNodePartitioningProvider.super.getSplitBucketFunction(transaction, session, handle, bucketCount);
        }
        return delegate.getSplitBucketFunction(transaction, session, handle, bucketCount);
    }
}
