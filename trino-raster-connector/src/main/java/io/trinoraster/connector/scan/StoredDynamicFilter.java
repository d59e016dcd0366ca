package io.trinoraster.connector.scan;

import com.google.common.collect.Sets;
import io.trino.plugin.base.classloader.ClassLoaderSafeConnectorSplitSource;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ConnectorSplit;
import io.trino.spi.connector.ConnectorSplitSource;
import io.trino.spi.connector.DynamicFilter;
import io.trino.spi.connector.DynamicFilterSnapshot;
import io.trino.spi.predicate.TupleDomain;
import io.trinoraster.connector.planning.RasterColumnHandle;

import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * A join's filter without its rasters, which the layer beneath does not know.
 */
record StoredDynamicFilter(DynamicFilter delegate)
        implements DynamicFilter
{
    static Set<ColumnHandle> withoutRasters(Set<ColumnHandle> columns)
    {
        return Sets.filter(columns, column -> !(column instanceof RasterColumnHandle));
    }

    static ConnectorSplitSource withoutRasters(ConnectorSplitSource splits)
    {
        return new ClassLoaderSafeConnectorSplitSource(splits, StoredDynamicFilter.class.getClassLoader())
        {
            @Override
            public CompletableFuture<List<ConnectorSplit>> getNextBatch(int maxSize, DynamicFilterSnapshot filter)
            {
                return super.getNextBatch(maxSize, new DynamicFilterSnapshot(RasterColumnHandle.withoutRasters(filter.currentPredicate()), filter.isComplete()));
            }
        };
    }

    @Override
    public Set<ColumnHandle> getColumnsCovered()
    {
        return withoutRasters(delegate.getColumnsCovered());
    }

    @Override
    public CompletableFuture<?> isBlocked()
    {
        return delegate.isBlocked();
    }

    @Override
    public boolean isComplete()
    {
        return delegate.isComplete();
    }

    @Override
    public boolean isAwaitable()
    {
        return delegate.isAwaitable();
    }

    @Override
    public TupleDomain<ColumnHandle> getCurrentPredicate()
    {
        return RasterColumnHandle.withoutRasters(delegate.getCurrentPredicate());
    }
}
