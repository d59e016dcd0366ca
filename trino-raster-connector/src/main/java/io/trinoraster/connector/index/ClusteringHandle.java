package io.trinoraster.connector.index;

import io.trino.plugin.iceberg.procedure.IcebergOptimizeHandle;
import io.trino.plugin.iceberg.procedure.IcebergTableExecuteHandle;
import io.trino.spi.connector.ConnectorTableExecuteHandle;

/**
 * An {@code optimize} whose output is clustered.
 *
 * @param ranges empty until the procedure begins
 */
public record ClusteringHandle(IcebergTableExecuteHandle optimize, Procedure procedure, SpatialIndex index, FileSize fileSize, ClusteringColumns columns, KeyRanges ranges)
        implements ConnectorTableExecuteHandle
{
    public enum Procedure
    {
        CREATE_SPATIAL_INDEX,
        OPTIMIZE,
    }

    IcebergOptimizeHandle settings()
    {
        return (IcebergOptimizeHandle) optimize.procedureHandle();
    }

    @Override
    public String toString()
    {
        return "%s %s clustered by %s".formatted(procedure, optimize.schemaTableName(), columns.spatial().getName());
    }
}
