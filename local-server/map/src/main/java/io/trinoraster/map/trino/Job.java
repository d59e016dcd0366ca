package io.trinoraster.map.trino;

import io.trino.jdbc.TrinoStatement;

import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.CompletableFuture;

/**
 * The statements that one request runs, one after the other. Any thread may watch or cancel it.
 */
public final class Job
{
    private final CompletableFuture<Void> cancellation = new CompletableFuture<>();
    private volatile Statement running;
    private volatile Progress progress = new Progress("QUEUED", 0, 0);

    public Progress progress()
    {
        return progress;
    }

    public void cancel()
    {
        cancellation.complete(null);
        Statement statement = running;
        if (statement != null) {
            try {
                statement.cancel();
            }
            catch (SQLException _) {
                // It has ended meanwhile
            }
        }
    }

    void watch(Statement statement)
            throws SQLException
    {
        running = statement;
        statement.unwrap(TrinoStatement.class).setProgressMonitor(statistics -> {
            progress = new Progress(statistics.getState(), statistics.getProgressPercentage().orElse(0), statistics.getProcessedRows());
            // The driver ignores a cancel that comes before Trino has accepted the statement
            if (cancellation.isDone()) {
                cancel();
            }
        });
    }

    /**
     * Returns once the other work has ended in any way.
     */
    void waitFor(CompletableFuture<?> other)
            throws SQLException
    {
        CompletableFuture.anyOf(other, cancellation).exceptionally(_ -> null).join();
        checkNotCancelled();
    }

    public void checkNotCancelled()
            throws SQLException
    {
        if (cancellation.isDone()) {
            throw new SQLException("Cancelled");
        }
    }

    public record Progress(String state, double percent, long rows) {}
}
