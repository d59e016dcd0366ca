package io.trinoraster.connector.files;

import com.google.common.collect.Lists;
import com.google.common.reflect.Reflection;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ColumnMetadata;
import io.trino.spi.connector.ConnectorMetadata;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.ConnectorTableMetadata;
import io.trino.spi.connector.SchemaTableName;
import io.trino.spi.connector.TableFunctionApplicationResult;
import io.trino.spi.function.table.ConnectorTableFunctionHandle;
import io.trinoraster.connector.files.FileColumn.Field;

import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static com.google.common.collect.ImmutableMap.toImmutableMap;

/**
 * Answers the engine's questions about the handles of the file functions. What it does not override keeps the SPI's default: no pushdown.
 */
final class FileScanMetadata
        implements ConnectorMetadata
{
    private static final ConnectorMetadata INSTANCE = new FileScanMetadata();

    private FileScanMetadata() {}

    /**
     * Sends every call that carries one of these handles here, since the connector beneath casts each handle to its own.
     */
    static ConnectorMetadata addTo(ConnectorMetadata delegate)
    {
        return Reflection.newProxy(ConnectorMetadata.class, (_, method, arguments) -> {
            try {
                return method.invoke(arguments != null && Arrays.stream(arguments).anyMatch(FileScanMetadata::isFileHandle) ? INSTANCE : delegate, arguments);
            }
            catch (InvocationTargetException e) {
                throw e.getCause();
            }
        });
    }

    private static boolean isFileHandle(Object argument)
    {
        return argument instanceof FileScan || argument instanceof FileWrite;
    }

    @Override
    public Optional<TableFunctionApplicationResult<ConnectorTableHandle>> applyTableFunction(ConnectorSession session, ConnectorTableFunctionHandle handle)
    {
        if (!(handle instanceof FileScan scan)) {
            return Optional.empty();
        }
        return Optional.of(new TableFunctionApplicationResult<>(scan, scan.fields().stream().<ColumnHandle>map(FileColumn::new).collect(toImmutableList())));
    }

    @Override
    public ConnectorTableMetadata getTableMetadata(ConnectorSession session, ConnectorTableHandle table)
    {
        FileScan scan = (FileScan) table;
        return new ConnectorTableMetadata(new SchemaTableName(FunctionArguments.SCHEMA, scan.functionName()), Lists.transform(scan.fields(), Field::metadata));
    }

    @Override
    public Map<String, ColumnHandle> getColumnHandles(ConnectorSession session, ConnectorTableHandle table)
    {
        return ((FileScan) table).fields().stream().collect(toImmutableMap(Field::columnName, FileColumn::new));
    }

    @Override
    public ColumnMetadata getColumnMetadata(ConnectorSession session, ConnectorTableHandle table, ColumnHandle column)
    {
        return ((FileColumn) column).field().metadata();
    }
}
