package io.trinoraster.connector;

import com.google.common.collect.ImmutableSet;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.Connector;
import io.trino.spi.connector.ConnectorMetadata;
import io.trino.spi.connector.ConnectorPageSourceProviderFactory;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorSplitManager;
import io.trino.spi.connector.ConnectorSplitSource;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.connector.Constraint;
import io.trino.spi.function.AggregationImplementation;
import io.trino.spi.function.BoundSignature;
import io.trino.spi.function.FunctionDependencies;
import io.trino.spi.function.FunctionId;
import io.trino.spi.function.FunctionProvider;
import io.trino.spi.function.InvocationConvention;
import io.trino.spi.function.ScalarFunctionImplementation;
import io.trino.spi.function.WindowFunctionSupplier;
import io.trino.spi.function.table.ConnectorTableFunction;
import io.trino.spi.function.table.ConnectorTableFunctionHandle;
import io.trino.spi.function.table.TableFunctionDataProcessor;
import io.trino.spi.function.table.TableFunctionProcessorProvider;
import io.trino.spi.function.table.TableFunctionProcessorProviderFactory;
import io.trino.spi.type.TypeManager;
import io.trinoraster.connector.layer.ForwardingConnector;
import io.trinoraster.connector.node.RasterNode;
import io.trinoraster.connector.outside.OutsideFiles;
import io.trinoraster.connector.readers.Destination;
import io.trinoraster.connector.readers.OutsideScan;
import io.trinoraster.connector.readers.cubes.ReadCubeFunction;
import io.trinoraster.connector.readers.files.ReadFilesFunction;
import io.trinoraster.connector.readers.rasters.ReadRastersFunction;
import io.trinoraster.connector.readers.stac.ReadStacFunction;
import io.trinoraster.connector.readers.vectors.ReadVectorsFunction;
import io.trinoraster.connector.writers.OutsideWrite;
import io.trinoraster.connector.writers.WriteCogAggregation;
import io.trinoraster.connector.writers.WriteCogFunction;
import io.trinoraster.connector.writers.WriteFilesFunction;
import io.trinoraster.connector.writers.WriteVectorsFunction;

import java.util.Optional;
import java.util.Set;

import static java.util.Objects.requireNonNull;

/**
 * Adds the table functions on outside files to a connector. It must be the outermost layer, as no other knows their handles.
 */
public final class TableFunctionsConnector
        extends ForwardingConnector
{
    private final OutsideFiles files = RasterNode.start();
    private final TypeManager types;

    public TableFunctionsConnector(RasterConnector delegate)
    {
        this(delegate, delegate.injector().getInstance(TypeManager.class));
    }

    public TableFunctionsConnector(Connector delegate, TypeManager types)
    {
        super(delegate);
        this.types = requireNonNull(types, "types is null");
    }

    @Override
    public Set<ConnectorTableFunction> getTableFunctions()
    {
        return ImmutableSet.<ConnectorTableFunction>builder()
                .addAll(super.getTableFunctions())
                .add(new ReadCubeFunction(files))
                .add(new ReadFilesFunction(files))
                .add(new ReadRastersFunction(files))
                .add(new ReadStacFunction(files, types))
                .add(new ReadVectorsFunction(files, types))
                .add(new WriteFilesFunction(files))
                .add(new WriteVectorsFunction(files))
                .build();
    }

    @Override
    public ConnectorMetadata getMetadata(ConnectorSession session, ConnectorTransactionHandle transaction)
    {
        return WriteCogFunction.addTo(OutsideScanMetadata.addTo(WritingQueries.watch(super.getMetadata(session, transaction))));
    }

    @Override
    public ConnectorSplitManager getSplitManager()
    {
        ConnectorSplitManager delegate = super.getSplitManager();
        return new ConnectorSplitManager()
        {
            @Override
            public ConnectorSplitSource getSplits(ConnectorTransactionHandle transaction, ConnectorSession session, ConnectorTableHandle table, Set<ColumnHandle> dynamicFilterColumns, Constraint constraint)
            {
                if (table instanceof OutsideScan scan) {
                    return (WritingQueries.contains(session) ? scan.boundFor(Destination.TABLE) : scan).splits(files);
                }
                return delegate.getSplits(transaction, session, table, dynamicFilterColumns, constraint);
            }

            @Override
            public ConnectorSplitSource getSplits(ConnectorTransactionHandle transaction, ConnectorSession session, ConnectorTableFunctionHandle function)
            {
                return delegate.getSplits(transaction, session, function);
            }
        };
    }

    @Override
    public ConnectorPageSourceProviderFactory getPageSourceProviderFactory()
    {
        ConnectorPageSourceProviderFactory delegate = super.getPageSourceProviderFactory();
        return () -> new OutsidePageSourceProvider(delegate.createPageSourceProvider(), files);
    }

    @Override
    public Optional<FunctionProvider> getFunctionProvider()
    {
        Optional<FunctionProvider> delegate = super.getFunctionProvider();
        return Optional.of(new FunctionProvider()
        {
            @Override
            public ScalarFunctionImplementation getScalarFunctionImplementation(FunctionId function, BoundSignature signature, FunctionDependencies dependencies, InvocationConvention convention)
            {
                return delegate.orElseThrow().getScalarFunctionImplementation(function, signature, dependencies, convention);
            }

            @Override
            public AggregationImplementation getAggregationImplementation(FunctionId function, BoundSignature signature, FunctionDependencies dependencies)
            {
                if (WriteCogFunction.hasId(function)) {
                    return WriteCogAggregation.implement(signature, files);
                }
                return delegate.orElseThrow().getAggregationImplementation(function, signature, dependencies);
            }

            @Override
            public WindowFunctionSupplier getWindowFunctionSupplier(FunctionId function, BoundSignature signature, FunctionDependencies dependencies)
            {
                return delegate.orElseThrow().getWindowFunctionSupplier(function, signature, dependencies);
            }

            @Override
            public TableFunctionProcessorProviderFactory getTableFunctionProcessorProviderFactory(ConnectorTableFunctionHandle handle)
            {
                if (!(handle instanceof OutsideWrite write)) {
                    return delegate.orElseThrow().getTableFunctionProcessorProviderFactory(handle);
                }
                return () -> new TableFunctionProcessorProvider()
                {
                    @Override
                    public TableFunctionDataProcessor getDataProcessor(ConnectorSession session, ConnectorTableFunctionHandle ignored)
                    {
                        return write.processor(files);
                    }
                };
            }
        });
    }
}
