package io.trinoraster.connector.writers;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.trino.spi.connector.ConnectorAccessControl;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.function.table.AbstractConnectorTableFunction;
import io.trino.spi.function.table.Argument;
import io.trino.spi.function.table.Descriptor;
import io.trino.spi.function.table.ReturnTypeSpecification.DescribedTable;
import io.trino.spi.function.table.TableArgument;
import io.trino.spi.function.table.TableArgumentSpecification;
import io.trino.spi.function.table.TableFunctionAnalysis;
import io.trino.spi.type.RowType;
import io.trino.spi.type.Type;
import io.trino.spi.type.VarcharType;
import io.trinoraster.connector.outside.OutsideFiles;
import io.trinoraster.connector.outside.WriteMode;
import io.trinoraster.connector.readers.FunctionArguments;

import java.util.List;
import java.util.Map;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trinoraster.connector.readers.FunctionArguments.LOCATION;
import static io.trinoraster.connector.readers.FunctionArguments.SCHEMA;
import static io.trinoraster.connector.readers.FunctionArguments.optional;
import static io.trinoraster.connector.readers.FunctionArguments.required;
import static io.trinoraster.core.model.RasterException.invalid;
import static io.trinoraster.functions.CoreCalls.call;
import static java.util.Objects.requireNonNull;

public final class WriteFilesFunction
        extends AbstractConnectorTableFunction
{
    private static final String INPUT = "INPUT";
    private static final String OVERWRITE = "OVERWRITE";

    private final OutsideFiles files;

    public WriteFilesFunction(OutsideFiles files)
    {
        super(SCHEMA,
                "write_files",
                ImmutableList.of(TableArgumentSpecification.builder().name(INPUT).rowSemantics().build(), required(LOCATION, VARCHAR), optional(OVERWRITE, BOOLEAN, false)),
                new DescribedTable(Descriptor.descriptor(ImmutableList.of("path", "length"), ImmutableList.of(VARCHAR, BIGINT))),
                "Writes rows of name and bytes as files in a folder");
        this.files = requireNonNull(files, "files is null");
    }

    @Override
    public TableFunctionAnalysis analyze(ConnectorSession session, ConnectorTransactionHandle transaction, Map<String, Argument> arguments, ConnectorAccessControl accessControl)
    {
        return call(() -> {
            List<Type> types = Lists.transform(((TableArgument) arguments.get(INPUT)).getRowType().getFields(), RowType.Field::getType);
            if (types.size() != 2 || !(types.getFirst() instanceof VarcharType) || !types.getLast().equals(VARBINARY)) {
                throw invalid("The input of write_files must have two columns, a varchar name and varbinary content, not %s", types);
            }
            FunctionArguments scalars = new FunctionArguments(arguments);
            return TableFunctionAnalysis.builder()
                    .requiredColumns(INPUT, ImmutableList.of(0, 1))
                    .handle(new FileWrite(files.checkWritable(scalars.location()), scalars.get(OVERWRITE, Boolean.class) ? WriteMode.OVERWRITE : WriteMode.CREATE))
                    .build();
        });
    }
}
