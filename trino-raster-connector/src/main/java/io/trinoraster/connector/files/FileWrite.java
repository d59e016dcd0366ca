package io.trinoraster.connector.files;

import io.trino.spi.function.table.ConnectorTableFunctionHandle;

/**
 * A call of {@code write_files}.
 */
public record FileWrite(String location, WriteMode mode)
        implements ConnectorTableFunctionHandle {}
