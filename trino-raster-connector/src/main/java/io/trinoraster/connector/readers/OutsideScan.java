package io.trinoraster.connector.readers;

import io.trino.spi.connector.ConnectorPageSource;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorSplit;
import io.trino.spi.connector.ConnectorSplitSource;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.Constraint;
import io.trino.spi.connector.DynamicFilter;
import io.trino.spi.connector.MemoryContext;
import io.trino.spi.function.table.ConnectorTableFunctionHandle;
import io.trino.spi.statistics.TableStatistics;
import io.trinoraster.connector.outside.OutsideFiles;

import java.util.List;
import java.util.Optional;

/**
 * A call of a table function that reads outside files, as a record that travels to the workers in JSON.
 * It is planned as a table scan, because only a scan learns of a query's columns and filters, and reports its memory and its input.
 */
public interface OutsideScan
        extends ConnectorTableFunctionHandle, ConnectorTableHandle
{
    String functionName();

    List<ScanColumn> columns();

    /**
     * A scan that may leave out rows that fail the constraint, or empty if it learns nothing new. The engine still applies the whole filter.
     */
    default Optional<OutsideScan> narrow(ConnectorSession session, Constraint constraint)
    {
        return Optional.empty();
    }

    /**
     * The same scan with that knowledge, if it is of any use.
     */
    default OutsideScan boundFor(Destination destination)
    {
        return this;
    }

    default TableStatistics statistics()
    {
        return TableStatistics.empty();
    }

    ConnectorSplitSource splits(OutsideFiles files);

    ConnectorPageSource rows(OutsideFiles files, ConnectorSplit split, List<ScanColumn> columns, DynamicFilter dynamicFilter, MemoryContext memory);
}
