package io.trinoraster.connector.readers.files;

import com.google.common.collect.ImmutableList;
import io.trino.spi.connector.ConnectorAccessControl;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.function.table.AbstractConnectorTableFunction;
import io.trino.spi.function.table.Argument;
import io.trino.spi.function.table.ReturnTypeSpecification.DescribedTable;
import io.trino.spi.function.table.TableFunctionAnalysis;
import io.trinoraster.connector.outside.OutsideFiles;
import io.trinoraster.connector.readers.FunctionArguments;
import io.trinoraster.connector.readers.ScanColumn;

import java.util.Map;

import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trinoraster.connector.readers.FunctionArguments.GLOB;
import static io.trinoraster.connector.readers.FunctionArguments.LOCATION;
import static io.trinoraster.connector.readers.FunctionArguments.SCHEMA;
import static io.trinoraster.connector.readers.FunctionArguments.SUBFOLDERS;
import static io.trinoraster.connector.readers.FunctionArguments.optional;
import static io.trinoraster.connector.readers.FunctionArguments.required;
import static io.trinoraster.functions.CoreCalls.call;
import static java.util.Objects.requireNonNull;

public final class ReadFilesFunction
        extends AbstractConnectorTableFunction
{
    private final OutsideFiles files;

    public ReadFilesFunction(OutsideFiles files)
    {
        super(SCHEMA,
                FileScan.NAME,
                ImmutableList.of(required(LOCATION, VARCHAR), optional(GLOB, VARCHAR, null), optional(SUBFOLDERS, BOOLEAN, true)),
                new DescribedTable(ScanColumn.describe(FileColumn.ALL)),
                "The files of a folder, with their bytes");
        this.files = requireNonNull(files, "files is null");
    }

    @Override
    public TableFunctionAnalysis analyze(ConnectorSession session, ConnectorTransactionHandle transaction, Map<String, Argument> arguments, ConnectorAccessControl accessControl)
    {
        return call(() -> TableFunctionAnalysis.builder().handle(new FileScan(new FunctionArguments(arguments).fileSet(files, "*"))).build());
    }
}
