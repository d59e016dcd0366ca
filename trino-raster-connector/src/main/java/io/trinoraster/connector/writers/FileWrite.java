package io.trinoraster.connector.writers;

import io.trino.spi.function.table.TableFunctionDataProcessor;
import io.trinoraster.connector.outside.OutsideFiles;
import io.trinoraster.connector.outside.WriteMode;

/**
 * A call of {@code write_files}.
 */
public record FileWrite(String location, WriteMode mode)
        implements OutsideWrite
{
    @Override
    public TableFunctionDataProcessor processor(OutsideFiles files)
    {
        return new WriteFilesProcessor(files, this);
    }
}
