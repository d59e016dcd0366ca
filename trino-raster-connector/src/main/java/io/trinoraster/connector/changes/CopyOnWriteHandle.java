package io.trinoraster.connector.changes;

import com.fasterxml.jackson.annotation.JsonIgnore;
import io.trino.plugin.iceberg.IcebergMergeTableHandle;
import io.trino.plugin.iceberg.IcebergTableHandle;
import io.trino.spi.connector.ConnectorMergeTableHandle;

public record CopyOnWriteHandle(IcebergMergeTableHandle merge)
        implements ConnectorMergeTableHandle
{
    @JsonIgnore
    @Override
    public IcebergTableHandle getTableHandle()
    {
        return merge.getTableHandle();
    }

    @Override
    public String toString()
    {
        return "%s (copy-on-write)".formatted(merge.getInsertTableHandle());
    }
}
