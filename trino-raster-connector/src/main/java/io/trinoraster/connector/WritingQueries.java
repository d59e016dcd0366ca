package io.trinoraster.connector;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.trino.spi.connector.ConnectorInsertTableHandle;
import io.trino.spi.connector.ConnectorMergeTableHandle;
import io.trino.spi.connector.ConnectorMetadata;
import io.trino.spi.connector.ConnectorOutputTableHandle;
import io.trino.spi.connector.ConnectorSession;
import io.trinoraster.connector.internals.SpiCall;

/**
 * The latest queries that write a table, in any of this plugin's catalogs. A write begins before its scans get their splits.
 */
final class WritingQueries
{
    private static final int REMEMBERED = 10_000;
    private static final Cache<String, Boolean> IDS = CacheBuilder.newBuilder().maximumSize(REMEMBERED).build();

    private WritingQueries() {}

    static ConnectorMetadata watch(ConnectorMetadata metadata)
    {
        return SpiCall.intercept(ConnectorMetadata.class, call -> {
            Object result = call.on(metadata);
            if (result instanceof ConnectorOutputTableHandle || result instanceof ConnectorInsertTableHandle || result instanceof ConnectorMergeTableHandle) {
                IDS.put(((ConnectorSession) call.arguments().getFirst()).getQueryId(), true);
            }
            return result;
        });
    }

    static boolean contains(ConnectorSession session)
    {
        return IDS.getIfPresent(session.getQueryId()) != null;
    }
}
