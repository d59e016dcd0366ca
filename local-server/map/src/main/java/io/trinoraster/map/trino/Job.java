package io.trinoraster.map.trino;

import io.trino.jdbc.TrinoStatement;

import java.sql.SQLException;
import java.sql.Statement;

/**
 * The statements that one request runs, one after the other. Any thread may watch or cancel it.
 */
public final class Job
{
    private volatile boolean cancelled;
    private volatile Statement running;
    private volatile Progress progress = new Progress("QUEUED", 0, 0);

    public Progress progress()
    {
        return progress;
    }

    public void cancel()
    {
        cancelled = true;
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
            if (cancelled) {
                cancel();
            }
        });
    }

    void checkNotCancelled()
            throws SQLException
    {
        if (cancelled) {
            throw new SQLException("Cancelled");
        }
    }

    public record Progress(String state, double percent, long rows) {}
}
