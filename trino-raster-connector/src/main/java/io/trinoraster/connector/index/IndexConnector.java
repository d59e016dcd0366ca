package io.trinoraster.connector.index;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.inject.Injector;
import com.google.inject.Key;
import io.trino.plugin.iceberg.ForIcebergPlanning;
import io.trino.spi.connector.Connector;
import io.trino.spi.connector.ConnectorMetadata;
import io.trino.spi.connector.ConnectorNodePartitioningProvider;
import io.trino.spi.connector.ConnectorPageSink;
import io.trino.spi.connector.ConnectorPageSinkId;
import io.trino.spi.connector.ConnectorPageSinkProvider;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorSplitManager;
import io.trino.spi.connector.ConnectorTableCredentials;
import io.trino.spi.connector.ConnectorTableExecuteHandle;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.connector.TableProcedureMetadata;
import io.trino.spi.type.TypeManager;
import io.trinoraster.connector.internals.IcebergInternals;
import io.trinoraster.connector.layer.ForwardingConnector;
import io.trinoraster.connector.layer.ForwardingPageSinkProvider;

import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutorService;

import static io.trino.plugin.base.session.PropertyMetadataUtil.dataSizeProperty;
import static io.trino.spi.connector.TableProcedureExecutionMode.distributedWithFilteringAndRepartitioning;
import static io.trino.spi.session.PropertyMetadata.stringProperty;

/**
 * The layer that adds {@code create_spatial_index}: Iceberg's {@code optimize} over every file, with rows sent to
 * the writers by ranges of their Hilbert keys and sorted there. It sees a raster as its stored struct.
 */
public final class IndexConnector
        extends ForwardingConnector
{
    static final String COLUMN_NAME = "column_name";
    static final String TARGET_FILE_SIZE = "target_file_size";

    private final IcebergInternals internals;
    private final TypeManager typeManager;
    private final ExecutorService planningExecutor;

    public IndexConnector(Connector stored, Injector injector)
    {
        super(stored);
        internals = injector.getInstance(IcebergInternals.class);
        typeManager = injector.getInstance(TypeManager.class);
        planningExecutor = injector.getInstance(Key.get(ExecutorService.class, ForIcebergPlanning.class));
    }

    @Override
    public Set<TableProcedureMetadata> getTableProcedures()
    {
        return ImmutableSet.<TableProcedureMetadata>builder()
                .addAll(super.getTableProcedures())
                .add(new TableProcedureMetadata(ClusteringHandle.Procedure.CREATE_SPATIAL_INDEX.name(), distributedWithFilteringAndRepartitioning(), ImmutableList.of(
                        stringProperty(COLUMN_NAME, "The raster or geometry column to cluster by", null, false),
                        dataSizeProperty(TARGET_FILE_SIZE, "The size of the new files; by default it follows the size of the table", null, false))))
                .build();
    }

    @Override
    public ConnectorMetadata getMetadata(ConnectorSession session, ConnectorTransactionHandle transaction)
    {
        KeySampler sampler = new KeySampler(transaction, super.getSplitManager(), super.getPageSourceProviderFactory(), planningExecutor, typeManager.getTypeOperators());
        return new IndexMetadata(super.getMetadata(session, transaction), transaction, internals, sampler);
    }

    @Override
    public ConnectorSplitManager getSplitManager()
    {
        return new EveryFileSplitManager(super.getSplitManager());
    }

    @Override
    public ConnectorNodePartitioningProvider getNodePartitioningProvider()
    {
        return new RangePartitioningProvider(super.getNodePartitioningProvider(), typeManager.getTypeOperators());
    }

    @Override
    public ConnectorPageSinkProvider getPageSinkProvider()
    {
        return new ForwardingPageSinkProvider(super.getPageSinkProvider())
        {
            @Override
            public ConnectorPageSink createPageSink(ConnectorTransactionHandle transaction, ConnectorSession session, ConnectorTableExecuteHandle execute, Optional<ConnectorTableCredentials> credentials, ConnectorPageSinkId id)
            {
                if (execute instanceof ClusteringHandle clustering) {
                    return new ClusteringSink(clustering, () -> super.createPageSink(transaction, session, clustering.optimize(), credentials, id), typeManager);
                }
                return super.createPageSink(transaction, session, execute, credentials, id);
            }
        };
    }
}
