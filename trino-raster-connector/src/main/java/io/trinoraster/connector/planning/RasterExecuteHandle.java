package io.trinoraster.connector.planning;

import io.trino.spi.connector.ConnectorTableExecuteHandle;

/**
 * A table procedure that has begun, with the schema of the rows that it rewrites.
 */
public record RasterExecuteHandle(ConnectorTableExecuteHandle stored, String schemaJson)
        implements ConnectorTableExecuteHandle
{
    @Override
    public String toString()
    {
        return stored.toString();
    }
}
