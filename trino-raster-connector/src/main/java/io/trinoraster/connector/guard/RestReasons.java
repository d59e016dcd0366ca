package io.trinoraster.connector.guard;

import io.trino.spi.TrinoException;
import io.trino.spi.connector.ConnectorMetadata;
import io.trinoraster.connector.internals.SpiCall;
import org.apache.iceberg.exceptions.RESTException;

import java.util.Optional;
import java.util.function.Supplier;

import static com.google.common.base.Throwables.getCausalChain;
import static io.trino.plugin.iceberg.IcebergErrorCode.ICEBERG_CATALOG_ERROR;

/**
 * Puts a REST catalog's reason for a refusal into the message. Trino leaves it in the stack trace, which clients do not show.
 */
final class RestReasons
{
    private RestReasons() {}

    static ConnectorMetadata explaining(Supplier<ConnectorMetadata> connect)
    {
        ConnectorMetadata metadata;
        try {
            metadata = connect.get();
        }
        catch (RuntimeException e) {
            throw explain(e);
        }
        return SpiCall.intercept(ConnectorMetadata.class, call -> {
            try {
                return call.on(metadata);
            }
            catch (RuntimeException e) {
                throw explain(e);
            }
        });
    }

    private static RuntimeException explain(RuntimeException failure)
    {
        Optional<String> reason = getCausalChain(failure).stream().filter(RESTException.class::isInstance).findFirst().map(Throwable::getMessage);
        if (reason.isEmpty()) {
            return failure;
        }
        if (!(failure instanceof TrinoException categorized)) {
            return new TrinoException(ICEBERG_CATALOG_ERROR, "The request to the catalog failed: " + reason.orElseThrow(), failure);
        }
        if (categorized.getRawMessage().contains(reason.orElseThrow())) {
            return failure;
        }
        return new TrinoException(categorized::getErrorCode, categorized.getRawMessage() + ": " + reason.orElseThrow(), failure);
    }
}
