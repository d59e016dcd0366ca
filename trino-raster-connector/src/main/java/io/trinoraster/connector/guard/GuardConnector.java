package io.trinoraster.connector.guard;

import io.trino.spi.connector.Connector;
import io.trino.spi.connector.ConnectorMetadata;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trinoraster.connector.layer.ForwardingConnector;

/**
 * The layer for when things fail: no write is committed twice, and a catalog's refusal gives its reason.
 */
public final class GuardConnector
        extends ForwardingConnector
{
    public GuardConnector(Connector delegate)
    {
        super(delegate);
    }

    @Override
    public ConnectorMetadata getMetadata(ConnectorSession session, ConnectorTransactionHandle transaction)
    {
        return new SingleCommitMetadata(RestReasons.explaining(() -> super.getMetadata(session, transaction)));
    }
}
