package io.trinoraster.connector.guard;

import com.google.common.base.Suppliers;
import io.trino.spi.ErrorCode;
import io.trino.spi.TrinoException;

import java.util.function.Supplier;

import static io.trino.plugin.iceberg.IcebergErrorCode.ICEBERG_COMMIT_ERROR;
import static java.util.Objects.requireNonNullElse;

/**
 * Commits a transaction's one write at most once. With task retries the engine runs the committing task again after any failure,
 * and a second attempt would add the files to a commit that already holds them, or that took effect although its answer was lost.
 */
public final class SingleCommit
{
    private Supplier<?> outcome;

    /**
     * A repeated call ends as the first did.
     */
    @SuppressWarnings("unchecked")
    public synchronized <T> T run(Supplier<T> commit)
    {
        if (outcome == null) {
            // Stays if an Error ends the attempt
            outcome = failing(new TrinoException(ICEBERG_COMMIT_ERROR, "The commit was cut short"));
            try {
                outcome = Suppliers.ofInstance(commit.get());
            }
            catch (TrinoException e) {
                outcome = failing(e);
            }
            catch (RuntimeException e) {
                outcome = failing(new TrinoException(ICEBERG_COMMIT_ERROR, "Failed to commit: " + requireNonNullElse(e.getMessage(), e), e));
            }
        }
        return (T) outcome.get();
    }

    public void run(Runnable commit)
    {
        run(() -> {
            commit.run();
            return null;
        });
    }

    // The engine retries no task whose error is fatal
    private static Supplier<?> failing(TrinoException failure)
    {
        ErrorCode code = failure.getErrorCode();
        return () -> {
            throw new TrinoException(() -> new ErrorCode(code.getCode(), code.getName(), code.getType(), true), failure.getRawMessage(), failure);
        };
    }
}
