package io.trinoraster.unity.delta;

import io.delta.kernel.exceptions.ConcurrentWriteException;
import io.delta.kernel.exceptions.MaxCommitRetryLimitReachedException;
import io.delta.kernel.exceptions.UnsupportedProtocolVersionException;
import io.delta.kernel.exceptions.UnsupportedTableFeatureException;
import io.trino.spi.ErrorCodeSupplier;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.SchemaTableName;

import java.util.concurrent.Callable;

import static com.google.common.base.Throwables.getCausalChain;
import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;
import static io.trino.spi.StandardErrorCode.TRANSACTION_CONFLICT;
import static io.trinoraster.unity.catalog.UnityErrorCode.DELTA_READ_ERROR;
import static io.trinoraster.unity.catalog.UnityErrorCode.DELTA_WRITE_ERROR;

/**
 * Gives Kernel's failures a category and the table's name.
 */
final class DeltaErrors
{
    private DeltaErrors() {}

    static <T> T reading(SchemaTableName table, Callable<T> action)
    {
        return run(action, DELTA_READ_ERROR, "Cannot read Delta table " + table);
    }

    static <T> T writing(SchemaTableName table, Callable<T> action)
    {
        return run(action, DELTA_WRITE_ERROR, "Cannot write Delta table " + table);
    }

    private static <T> T run(Callable<T> action, ErrorCodeSupplier fallback, String context)
    {
        try {
            return action.call();
        }
        catch (Exception e) {
            for (Throwable cause : getCausalChain(e)) {
                if (cause instanceof TrinoException categorized) {
                    throw categorized;
                }
            }
            ErrorCodeSupplier code = switch (e) {
                case UnsupportedTableFeatureException _, UnsupportedProtocolVersionException _, UnsupportedOperationException _ -> NOT_SUPPORTED;
                case ConcurrentWriteException _, MaxCommitRetryLimitReachedException _ -> TRANSACTION_CONFLICT;
                default -> fallback;
            };
            throw new TrinoException(code, "%s: %s".formatted(context, e.getMessage()), e);
        }
    }
}
