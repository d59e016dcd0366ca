package io.trinoraster.unity.delta;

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
