package io.trinoraster.unity.delta;

/**
 * @param filePrefix starts the name of each data file of this write, and of no other
 */
public record DeltaWriteHandle(StorageScope scope, List<DeltaColumn> columns, String filePrefix)
        implements ConnectorOutputTableHandle, ConnectorInsertTableHandle, DeltaHandle
{
    @Override
    public String toString()
    {
        return scope.table().toString();
    }
}
