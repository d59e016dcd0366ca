package io.trinoraster.connector.planning;

import com.fasterxml.jackson.annotation.JsonIgnore;
import io.trino.spi.connector.ConnectorMergeTableHandle;
import io.trino.spi.connector.ConnectorTableHandle;

/**
 * The engine scans the table handle that it finds here, so that handle must keep the filter which the scan took upon itself.
 */
public record RasterMergeHandle(ConnectorMergeTableHandle stored, ConnectorTableHandle scannedTable)
        implements ConnectorMergeTableHandle
{
    @JsonIgnore
    @Override
    public ConnectorTableHandle getTableHandle()
    {
        return scannedTable;
    }

    @Override
    public String toString()
    {
        return stored.toString();
    }
}
