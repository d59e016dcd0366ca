package io.trinoraster.connector.guard;

import io.airlift.slice.Slice;
import io.trino.plugin.base.classloader.ClassLoaderSafeConnectorMetadata;
import io.trino.spi.connector.ConnectorInsertTableHandle;
import io.trino.spi.connector.ConnectorMergeTableHandle;
import io.trino.spi.connector.ConnectorMetadata;
import io.trino.spi.connector.ConnectorOutputMetadata;
import io.trino.spi.connector.ConnectorOutputTableHandle;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableExecuteHandle;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.statistics.ComputedStatistics;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Every call with which a task commits.
 */
final class SingleCommitMetadata
        extends ClassLoaderSafeConnectorMetadata
{
    private final SingleCommit commit = new SingleCommit();

    SingleCommitMetadata(ConnectorMetadata delegate)
    {
        super(delegate, SingleCommitMetadata.class.getClassLoader());
    }

    @Override
    public Optional<ConnectorOutputMetadata> finishCreateTable(ConnectorSession session, ConnectorOutputTableHandle output, Collection<Slice> fragments, Collection<ComputedStatistics> statistics)
    {
        return commit.run(() -> super.finishCreateTable(session, output, fragments, statistics));
    }

    @Override
    public Optional<ConnectorOutputMetadata> finishInsert(ConnectorSession session, ConnectorInsertTableHandle insert, List<ConnectorTableHandle> sources, Collection<Slice> fragments, Collection<ComputedStatistics> statistics)
    {
        return commit.run(() -> super.finishInsert(session, insert, sources, fragments, statistics));
    }

    @Override
    public Optional<ConnectorOutputMetadata> finishRefreshMaterializedView(
            ConnectorSession session,
            ConnectorTableHandle view,
            ConnectorInsertTableHandle insert,
            Collection<Slice> fragments,
            Collection<ComputedStatistics> statistics,
            List<ConnectorTableHandle> sources,
            boolean foreignSources,
            boolean tableFunctions,
            boolean nonDeterministic)
    {
        return commit.run(() -> super.finishRefreshMaterializedView(session, view, insert, fragments, statistics, sources, foreignSources, tableFunctions, nonDeterministic));
    }

    @Override
    public void finishMerge(ConnectorSession session, ConnectorMergeTableHandle merge, List<ConnectorTableHandle> sources, Collection<Slice> fragments, Collection<ComputedStatistics> statistics)
    {
        commit.run(() -> super.finishMerge(session, merge, sources, fragments, statistics));
    }

    @Override
    public OptionalLong executeDelete(ConnectorSession session, ConnectorTableHandle table)
    {
        return commit.run(() -> super.executeDelete(session, table));
    }

    @Override
    public Map<String, Long> finishTableExecute(ConnectorSession session, ConnectorTableExecuteHandle execute, Collection<Slice> fragments, List<Object> state)
    {
        return commit.run(() -> super.finishTableExecute(session, execute, fragments, state));
    }

    @Override
    public Map<String, Long> executeTableExecute(ConnectorSession session, ConnectorTableExecuteHandle execute)
    {
        return commit.run(() -> super.executeTableExecute(session, execute));
    }

    @Override
    public void finishStatisticsCollection(ConnectorSession session, ConnectorTableHandle table, Collection<ComputedStatistics> statistics)
    {
        commit.run(() -> super.finishStatisticsCollection(session, table, statistics));
    }
}
