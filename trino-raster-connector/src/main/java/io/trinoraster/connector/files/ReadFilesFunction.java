package io.trinoraster.connector.files;

import com.google.common.collect.ImmutableList;
import io.trino.spi.connector.ConnectorAccessControl;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.function.table.AbstractConnectorTableFunction;
import io.trino.spi.function.table.Argument;
import io.trino.spi.function.table.TableFunctionAnalysis;

import java.util.Map;
import java.util.Optional;

import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trinoraster.connector.files.FunctionArguments.GLOB;
import static io.trinoraster.connector.files.FunctionArguments.LOCATION;
import static io.trinoraster.connector.files.FunctionArguments.SCHEMA;
import static io.trinoraster.connector.files.FunctionArguments.SUBFOLDERS;
import static io.trinoraster.connector.files.FunctionArguments.optional;
import static io.trinoraster.connector.files.FunctionArguments.required;
import static io.trinoraster.functions.Calls.call;
import static java.util.Objects.requireNonNull;

final class ReadFilesFunction
        extends AbstractConnectorTableFunction
{
    private final OutsideFiles files;

    ReadFilesFunction(OutsideFiles files)
    {
        super(SCHEMA,
                "read_files",
                ImmutableList.of(required(LOCATION, VARCHAR), optional(GLOB, VARCHAR, null), optional(SUBFOLDERS, BOOLEAN, true)),
                FileColumn.describe(FileScan.FILE_FIELDS),
                "The files of a folder, with their bytes");
        this.files = requireNonNull(files, "files is null");
    }

    @Override
    public TableFunctionAnalysis analyze(ConnectorSession session, ConnectorTransactionHandle transaction, Map<String, Argument> arguments, ConnectorAccessControl accessControl)
    {
        return call(() -> new FunctionArguments(arguments).scan(files, "*", Optional.empty()));
    }
}
