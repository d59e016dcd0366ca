package io.trinoraster.connector.index;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import io.trino.spi.connector.ConnectorPartitioningHandle;

import static java.util.Objects.requireNonNull;

/**
 * Sends each range of keys to one writer. The engine asks for a layout before it has applied the WHERE clause,
 * so the ranges are filled in later, when the procedure begins. That is still before the plan goes to the workers.
 */
public final class RangePartitioning
        implements ConnectorPartitioningHandle
{
    private final ClusteringColumns columns;
    private volatile KeyRanges ranges;

    @JsonCreator
    public RangePartitioning(@JsonProperty("columns") ClusteringColumns columns, @JsonProperty("ranges") KeyRanges ranges)
    {
        this.columns = requireNonNull(columns, "columns is null");
        this.ranges = requireNonNull(ranges, "ranges is null");
    }

    @JsonProperty
    public ClusteringColumns columns()
    {
        return columns;
    }

    @JsonProperty
    public KeyRanges ranges()
    {
        return ranges;
    }

    void use(KeyRanges ranges)
    {
        this.ranges = requireNonNull(ranges, "ranges is null");
    }

    @Override
    public String toString()
    {
        return "Hilbert ranges of " + columns.spatial().getName();
    }
}
