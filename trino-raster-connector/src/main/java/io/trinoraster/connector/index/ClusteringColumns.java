package io.trinoraster.connector.index;

import com.google.common.collect.ImmutableSet;
import io.trino.plugin.iceberg.IcebergBucketFunction;
import io.trino.plugin.iceberg.IcebergColumnHandle;
import io.trino.plugin.iceberg.IcebergPartitioningHandle;
import io.trino.spi.connector.BucketFunction;
import io.trino.spi.type.Type;
import io.trino.spi.type.TypeOperators;

import java.util.List;

/**
 * The columns that decide where a row goes.
 *
 * @param partitionSources the top-level columns that the partitioning reads, in its order
 */
public record ClusteringColumns(IcebergPartitioningHandle partitioning, List<IcebergColumnHandle> partitionSources, IcebergColumnHandle spatial)
{
    /**
     * The channels of the pages that {@link #partitionHash} and {@link #keys} take.
     */
    List<IcebergColumnHandle> all()
    {
        return ImmutableSet.<IcebergColumnHandle>builder().addAll(partitionSources).add(spatial).build().asList();
    }

    /**
     * Partitions that share a hash are sorted together. The file writers still keep them apart.
     */
    BucketFunction partitionHash(TypeOperators typeOperators)
    {
        return new IcebergBucketFunction(partitioning, typeOperators, Integer.MAX_VALUE);
    }

    /**
     * @param types of the pages' channels; on the way to a writer, a raster's fields need not be in the table's order
     */
    HilbertKeys keys(List<Type> types)
    {
        int channel = all().indexOf(spatial);
        return HilbertKeys.of(types.get(channel), channel);
    }
}
