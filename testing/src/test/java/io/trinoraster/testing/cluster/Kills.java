package io.trinoraster.testing.cluster;

import io.trinoraster.local.client.Sql;
import io.trinoraster.local.server.LocalServer;
import io.trinoraster.testing.RecordingProxy.Fault;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

import static com.google.common.util.concurrent.Uninterruptibles.sleepUninterruptibly;
import static io.trinoraster.local.client.Sql.row;
import static io.trinoraster.testing.Waiting.await;
import static org.assertj.core.api.Assertions.assertThat;

/**
 * Kills a node in the middle of a statement, and compares the table with its two possible states.
 * The statement is held at one of its writes to S3, so no kill comes too early or too late.
 */
final class Kills
{
    private static final int FIRST_ROWS = 192;

    enum Change
    {
        LOAD, MERGE_ON_READ, COPY_ON_WRITE, INDEX
    }

    enum Kill
    {
        WORKER, WORKER_WITH_TASK_RETRIES, COORDINATOR_WHILE_WRITING, COORDINATOR_BEFORE_COMMIT, COORDINATOR_AFTER_COMMIT
    }

    private final S3Cluster cluster;
    private final LocalServer nodes;
    private final Tiles tiles;

    Kills(S3Cluster cluster)
    {
        this.cluster = cluster;
        nodes = cluster.server().cluster();
        tiles = new Tiles(cluster, "kills");
    }

    void check(Change change, Kill kill)
            throws SQLException
    {
        try (Sql sql = cluster.server().newSchema(); Sql doomed = cluster.server().connect("test", "raster", sql.schema())) {
            sql.execute("CREATE TABLE tiles (id bigint, rast raster)" + (change == Change.COPY_ON_WRITE ? " WITH (row_change_mode = 'copy-on-write')" : ""));
            for (int half = 0; half < 2; half++) {
                sql.execute("INSERT INTO tiles SELECT * FROM (%s) WHERE id < %s AND id %% 2 = %s".formatted(tiles.select(), FIRST_ROWS, half));
            }
            List<Object> filesBefore = files(sql);
            if (kill == Kill.WORKER_WITH_TASK_RETRIES) {
                doomed.execute("SET SESSION retry_policy = 'TASK'");
            }

            boolean committed = switch (kill) {
                case WORKER -> killWorker(doomed, change).awaitEnd().isEmpty();
                case WORKER_WITH_TASK_RETRIES -> {
                    RunningStatement statement = killWorker(doomed, change);
                    assertThat(statement.awaitEnd()).isEmpty();
                    assertThat(statement.tasks()).extracting(task -> task.path("state").asText()).contains("FAILED");
                    yield true;
                }
                case COORDINATOR_WHILE_WRITING, COORDINATOR_BEFORE_COMMIT -> {
                    holdAt(kill == Kill.COORDINATOR_WHILE_WRITING ? ".parquet" : ".metadata.json", doomed, change, () -> nodes.node(0).close());
                    yield false;
                }
                case COORDINATOR_AFTER_COMMIT -> {
                    killAfterFirstCommit(doomed, change);
                    yield true;
                }
            };
            restartTheDead();

            if (!committed) {
                assertThat(files(sql)).isEqualTo(filesBefore);
                assertThat(Tiles.contents(sql, "tiles")).isEqualTo(Tiles.expected(LongStream.range(0, FIRST_ROWS)));
                // What the killed statement left behind is in nobody's way
                sql.execute(statement(change));
            }
            assertThat(Tiles.contents(sql, "tiles")).isEqualTo(after(change));
            if (change == Change.INDEX || change == Change.COPY_ON_WRITE) {
                assertThat(files(sql)).doesNotContainAnyElementsOf(filesBefore);
            }
        }
    }

    private String statement(Change change)
    {
        return switch (change) {
            case LOAD -> "INSERT INTO tiles SELECT * FROM (%s) WHERE id >= %s".formatted(tiles.select(), FIRST_ROWS);
            case MERGE_ON_READ, COPY_ON_WRITE -> """
                                                 MERGE INTO tiles t USING (%s) s ON t.id = s.id
                                                 WHEN MATCHED AND s.id %% 3 = 0 THEN DELETE
                                                 WHEN MATCHED AND s.id %% 3 = 1 THEN UPDATE SET rast = RS_MapAlgebra(t.rast, NULL, 'out = rast * 2;')
                                                 WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.rast)
                                                 """.formatted(tiles.select());
            case INDEX -> "ALTER TABLE tiles EXECUTE create_spatial_index(column_name => 'rast', target_file_size => '64kB')";
        };
    }

    private static List<List<Object>> after(Change change)
    {
        return switch (change) {
            case LOAD -> Tiles.expected(LongStream.range(0, Tiles.COUNT));
            case MERGE_ON_READ, COPY_ON_WRITE -> LongStream.range(0, Tiles.COUNT)
                    .filter(id -> id >= FIRST_ROWS || id % 3 != 0)
                    .mapToObj(id -> row(id, Tiles.sum(id) * (id < FIRST_ROWS && id % 3 == 1 ? 2 : 1)))
                    .toList();
            case INDEX -> Tiles.expected(LongStream.range(0, FIRST_ROWS));
        };
    }

    private static List<Object> files(Sql sql)
    {
        return sql.column("SELECT file_path FROM \"tiles$files\" ORDER BY 1");
    }

    private RunningStatement killWorker(Sql sql, Change change)
            throws SQLException
    {
        List<Worker> workers = Worker.active(sql);
        return holdAt(".parquet", sql, change, () -> {
            // A worker that uploads has a task which cannot end while the uploads are held
            Worker uploading = workers.stream().filter(worker -> worker.runs("io.trino.filesystem.s3.S3OutputStream")).findFirst().orElseThrow();
            nodes.node(uploading.number()).close();
        });
    }

    private RunningStatement holdAt(String fileEnding, Sql sql, Change change, Runnable action)
            throws SQLException
    {
        CompletableFuture<Void> reached = new CompletableFuture<>();
        CompletableFuture<Void> released = new CompletableFuture<>();
        cluster.proxy().injectFaults(request -> {
            if (request.method().equals("PUT") && request.target().contains(sql.schema() + "/") && request.target().contains(fileEnding)) {
                reached.complete(null);
                released.join();
            }
            return Fault.NONE;
        });
        try {
            RunningStatement statement = new RunningStatement(sql, statement(change));
            await("the statement writes", () -> reached.isDone() || statement.hasEnded());
            assertThat(reached).as(() -> "no write before the end: " + statement.awaitEnd()).isDone();
            action.run();
            return statement;
        }
        finally {
            released.complete(null);
            cluster.proxy().reset();
        }
    }

    // A statement that committed in several steps would be caught between them
    private void killAfterFirstCommit(Sql sql, Change change)
            throws SQLException
    {
        try (Connection catalog = DriverManager.getConnection("jdbc:sqlite:" + nodes.catalogFile());
                PreparedStatement query = catalog.prepareStatement("SELECT metadata_location FROM iceberg_tables WHERE table_namespace = ?")) {
            query.setString(1, sql.schema());
            String before = firstValue(query);
            RunningStatement statement = new RunningStatement(sql, statement(change));
            while (!statement.hasEnded() && firstValue(query).equals(before)) {
                sleepUninterruptibly(Duration.ofMillis(1));
            }
            nodes.node(0).close();
        }
    }

    private static String firstValue(PreparedStatement query)
            throws SQLException
    {
        try (ResultSet rows = query.executeQuery()) {
            rows.next();
            return rows.getString(1);
        }
    }

    private void restartTheDead()
    {
        List<Integer> dead = IntStream.range(0, S3Cluster.NODES).filter(node -> !nodes.node(node).handle().isAlive()).boxed().toList();
        assertThat(dead).hasSize(1);
        nodes.restart(dead.getFirst());
    }
}
