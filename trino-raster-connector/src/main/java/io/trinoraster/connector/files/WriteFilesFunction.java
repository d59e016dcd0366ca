package io.trinoraster.connector.files;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.trino.spi.connector.ConnectorAccessControl;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.function.table.AbstractConnectorTableFunction;
import io.trino.spi.function.table.Argument;
import io.trino.spi.function.table.TableArgument;
import io.trino.spi.function.table.TableArgumentSpecification;
import io.trino.spi.function.table.TableFunctionAnalysis;
import io.trino.spi.type.RowType;
import io.trino.spi.type.Type;
import io.trino.spi.type.VarcharType;
import io.trinoraster.connector.files.FileColumn.Field;

import java.util.List;
import java.util.Map;

import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trinoraster.connector.files.FunctionArguments.LOCATION;
import static io.trinoraster.connector.files.FunctionArguments.SCHEMA;
import static io.trinoraster.connector.files.FunctionArguments.optional;
import static io.trinoraster.connector.files.FunctionArguments.required;
import static io.trinoraster.core.RasterException.invalid;
import static io.trinoraster.functions.Calls.call;
import static java.util.Objects.requireNonNull;

final class WriteFilesFunction
        extends AbstractConnectorTableFunction
{
    private static final String INPUT = "INPUT";
    private static final String OVERWRITE = "OVERWRITE";

    private final OutsideFiles files;

    WriteFilesFunction(OutsideFiles files)
    {
        super(SCHEMA,
                "write_files",
                ImmutableList.of(TableArgumentSpecification.builder().name(INPUT).rowSemantics().build(), required(LOCATION, VARCHAR), optional(OVERWRITE, BOOLEAN, false)),
                FileColumn.describe(ImmutableList.of(Field.PATH, Field.LENGTH)),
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
