package io.trinoraster.unity.delta;

import io.trino.spi.connector.ConnectorInsertTableHandle;
import io.trino.spi.connector.ConnectorOutputTableHandle;
import io.trinoraster.unity.catalog.StorageScope;

import java.util.List;

/**
 * @param filePrefix starts the name of each data file of this write, and of no other
 */
public record DeltaWriteHandle(StorageScope scope, List<DeltaColumn> columns, String filePrefix)
        implements ConnectorInsertTableHandle,
                   ConnectorOutputTableHandle,
                   DeltaHandle
{
    @Override
    public String toString()
    {
        return scope.table().toString();
    }
}
