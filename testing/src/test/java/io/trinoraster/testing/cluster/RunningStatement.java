package io.trinoraster.testing.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import io.trino.jdbc.TrinoStatement;
import io.trinoraster.local.client.Sql;

import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

import static io.trinoraster.testing.Waiting.await;

/**
 * A statement that runs while the test does something to it.
 */
final class RunningStatement
{
    private final Sql sql;
    private final Statement statement;
    private final CompletableFuture<String> queryId = new CompletableFuture<>();
    private final CompletableFuture<Optional<SQLException>> outcome;

    RunningStatement(Sql sql, String text)
            throws SQLException
    {
        this.sql = sql;
        statement = sql.connection().createStatement();
        statement.unwrap(TrinoStatement.class).setProgressMonitor(statistics -> queryId.complete(statistics.getQueryId()));
        outcome = CompletableFuture.supplyAsync(() -> run(text), task -> Thread.ofPlatform().daemon().start(task));
    }

    private Optional<SQLException> run(String text)
    {
        try (statement) {
            if (statement.execute(text)) {
                statement.getResultSet().next();
            }
            return Optional.empty();
        }
        catch (SQLException e) {
            return Optional.of(e);
        }
    }

    boolean hasEnded()
    {
        return outcome.isDone();
    }

    /**
     * Waits for the end, and returns the failure if there was one.
     */
    Optional<SQLException> awaitEnd()
    {
        await("the statement ends", this::hasEnded);
        return outcome.join();
    }

    void cancel()
            throws SQLException
    {
        // Until the driver has the server's first answer, it has nothing to cancel
        queryId.join();
        statement.cancel();
    }

    List<JsonNode> tasks()
    {
        return sql.queryInfo(queryId.join()).findValues("taskStatus");
    }
}
