package io.trinoraster.connector.writers;

import io.trino.spi.function.table.ConnectorTableFunctionHandle;
import io.trino.spi.function.table.TableFunctionDataProcessor;
import io.trinoraster.connector.outside.OutsideFiles;

/**
 * A call of a table function that writes outside files, as a record that travels to the workers in JSON.
 */
public interface OutsideWrite
        extends ConnectorTableFunctionHandle
{
    TableFunctionDataProcessor processor(OutsideFiles files);
}
