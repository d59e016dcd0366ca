package io.trinoraster.connector;

import com.google.common.collect.Lists;
import io.trino.plugin.base.classloader.ClassLoaderSafeConnectorTableFunction;
import io.trino.plugin.iceberg.IcebergColumnHandle;
import io.trino.plugin.iceberg.functions.tablechanges.TableChangesFunctionHandle;
import io.trino.spi.Page;
import io.trino.spi.connector.ColumnSchema;
import io.trino.spi.connector.ConnectorAccessControl;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorSplit;
import io.trino.spi.connector.ConnectorTableCredentials;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.function.AggregationImplementation;
import io.trino.spi.function.BoundSignature;
import io.trino.spi.function.FunctionDependencies;
import io.trino.spi.function.FunctionId;
import io.trino.spi.function.FunctionProvider;
import io.trino.spi.function.InvocationConvention;
import io.trino.spi.function.ScalarFunctionImplementation;
import io.trino.spi.function.WindowFunctionSupplier;
import io.trino.spi.function.table.Argument;
import io.trino.spi.function.table.ConnectorTableFunction;
import io.trino.spi.function.table.ConnectorTableFunctionHandle;
import io.trino.spi.function.table.Descriptor;
import io.trino.spi.function.table.TableFunctionAnalysis;
import io.trino.spi.function.table.TableFunctionProcessorProvider;
import io.trino.spi.function.table.TableFunctionProcessorProviderFactory;
import io.trino.spi.function.table.TableFunctionProcessorState;
import io.trino.spi.function.table.TableFunctionSplitProcessor;
import io.trinoraster.connector.format.RasterBlocks;
import io.trinoraster.connector.format.StoredFormat;

import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

import static com.google.common.collect.ImmutableList.toImmutableList;

/**
 * Makes Iceberg's {@code table_changes} function return rasters instead of their stored structs.
 */
final class RasterTableChanges
{
    private RasterTableChanges() {}

    static ConnectorTableFunction wrap(ConnectorTableFunction function)
    {
        if (!function.getName().equals("table_changes")) {
            return function;
        }
        return new ClassLoaderSafeConnectorTableFunction(function, RasterTableChanges.class.getClassLoader())
        {
            @Override
            public TableFunctionAnalysis analyze(ConnectorSession session, ConnectorTransactionHandle transaction, Map<String, Argument> arguments, ConnectorAccessControl accessControl)
            {
                TableFunctionAnalysis stored = super.analyze(session, transaction, arguments, accessControl);
                refuseMasksAndFilters((TableChangesFunctionHandle) stored.getHandle(), accessControl);
                return TableFunctionAnalysis.builder()
                        .handle(stored.getHandle())
                        .returnedType(new Descriptor(stored.getReturnedType().orElseThrow().getFields().stream()
                                .map(field -> new Descriptor.Field(field.getName().orElseThrow(), field.getType().map(StoredFormat::exposedType)))
                                .collect(toImmutableList())))
                        .build();
            }
        };
    }

    // The engine applies neither to a table function. Its access control throws when asked for those that exist.
    private static void refuseMasksAndFilters(TableChangesFunctionHandle changes, ConnectorAccessControl accessControl)
    {
        accessControl.getRowFilters(null, changes.schemaTableName());
        accessControl.getColumnMasks(null, changes.schemaTableName(), changes.columns().stream()
                .map(column -> ColumnSchema.builder().setName(column.getName()).setType(StoredFormat.exposedType(column.getType())).build())
                .toList());
    }

    static FunctionProvider wrap(FunctionProvider functions)
    {
        return new Functions(functions);
    }

    record Functions(FunctionProvider delegate)
            implements FunctionProvider
    {
        @Override
        public ScalarFunctionImplementation getScalarFunctionImplementation(FunctionId id, BoundSignature signature, FunctionDependencies dependencies, InvocationConvention convention)
        {
            return delegate.getScalarFunctionImplementation(id, signature, dependencies, convention);
        }

        @Override
        public AggregationImplementation getAggregationImplementation(FunctionId id, BoundSignature signature, FunctionDependencies dependencies)
        {
            return delegate.getAggregationImplementation(id, signature, dependencies);
        }

        @Override
        public WindowFunctionSupplier getWindowFunctionSupplier(FunctionId id, BoundSignature signature, FunctionDependencies dependencies)
        {
            return delegate.getWindowFunctionSupplier(id, signature, dependencies);
        }

        @Override
        public TableFunctionProcessorProviderFactory getTableFunctionProcessorProviderFactory(ConnectorTableFunctionHandle handle)
        {
            TableFunctionProcessorProviderFactory stored = delegate.getTableFunctionProcessorProviderFactory(handle);
            if (handle instanceof TableChangesFunctionHandle changes) {
                UnaryOperator<Page> decoder = RasterBlocks.pageDecoder(Lists.transform(changes.columns(), IcebergColumnHandle::getType));
                return () -> new Processors(stored.createTableFunctionProcessorProvider(), decoder);
            }
            return stored;
        }
    }

    private record Processors(TableFunctionProcessorProvider delegate, UnaryOperator<Page> decoder)
            implements TableFunctionProcessorProvider
    {
        @Override
        public TableFunctionSplitProcessor getSplitProcessor(ConnectorSession session, ConnectorTableFunctionHandle handle, Optional<ConnectorTableCredentials> credentials, ConnectorSplit split)
        {
            return new Processor(delegate.getSplitProcessor(session, handle, credentials, split), decoder);
        }
    }

    private record Processor(TableFunctionSplitProcessor delegate, UnaryOperator<Page> decoder)
            implements TableFunctionSplitProcessor
    {
        @Override
        public TableFunctionProcessorState process()
        {
            TableFunctionProcessorState state = delegate.process();
            if (state instanceof TableFunctionProcessorState.Processed processed && processed.getResult() != null && processed.getResult().getPositionCount() > 0) {
                return TableFunctionProcessorState.Processed.produced(decoder.apply(processed.getResult()));
            }
            return state;
        }

        @Override
        public void close()
                throws IOException
        {
            delegate.close();
        }
    }
}
