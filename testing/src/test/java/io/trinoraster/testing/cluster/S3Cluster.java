package io.trinoraster.testing.cluster;

import com.google.common.collect.ImmutableMap;
import io.trinoraster.local.client.Sql;
import io.trinoraster.local.server.ServerSetup;
import io.trinoraster.testing.RecordingProxy;
import io.trinoraster.testing.S3Server;
import io.trinoraster.testing.TaskRetries;
import io.trinoraster.testing.TestServer;
import io.trinoraster.testing.files.PatternTiff;

import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;

import static com.google.common.base.Preconditions.checkState;
import static io.trinoraster.testing.Waiting.await;

/**
 * A coordinator and two workers with 2 GB of heap each, whose warehouse and outside files are on S3.
 */
final class S3Cluster
        implements AutoCloseable
{
    static final int NODES = 3;
    // For clusters that mostly start, plan and stop
    static final Consumer<ServerSetup> QUICK_START = setup -> setup.jvmOption("-XX:TieredStopAtLevel=1");
    static final Consumer<ServerSetup> DYNAMIC_CATALOGS = setup -> setup.config(ImmutableMap.of("catalog.management", "dynamic"));
    // Only where requests stall on purpose: on a busy machine an honest upload can take as long
    static final Consumer<ServerSetup> SHORT_TIMEOUTS = setup -> setup.catalog("raster", ImmutableMap.of("s3.socket-timeout", "5s")).rasterProperties(ImmutableMap.of("s3.socket-timeout", "5s"));

    private static final Map<String, String> QUICK_RECOVERY = ImmutableMap.of(
            "query.remote-task.max-error-duration", "8s",
            "query.max-run-time", "5m");

    private final S3Server s3 = S3Server.start("images", "warehouse");
    private final TestServer server;

    S3Cluster(Consumer<ServerSetup> changes)
    {
        Map<String, String> storage = ImmutableMap.<String, String>builder()
                .putAll(s3.trinoProperties())
                .put("s3.max-error-retries", "4")
                .buildOrThrow();
        server = TestServer.start(changes.andThen(setup -> TaskRetries.allow(setup)
                .workers(NODES - 1)
                .heap("2g")
                // The JVM picks another collector on a small machine
                .jvmOption("-XX:+UseG1GC")
                .config(QUICK_RECOVERY)
                .catalog("raster", storage)
                .catalog("raster", ImmutableMap.of("iceberg.jdbc-catalog.default-warehouse-dir", "s3://warehouse/tables"))
                .rasterProperties(storage)
                .allow("s3://images")));
    }

    TestServer server()
    {
        return server;
    }

    RecordingProxy proxy()
    {
        return s3.proxy();
    }

    /**
     * Returns the file's location.
     */
    String upload(PatternTiff tiff, String key)
    {
        // Dated back, since the cache keeps a file that was only just written for one query alone
        Path file = tiff.write(s3.bucket("images").resolve(key));
        checkState(file.toFile().setLastModified(Instant.now().minusSeconds(600).toEpochMilli()), "Cannot date %s", file);
        return "s3://images/" + key;
    }

    /**
     * A client learns of a failure while the query's tasks still hold memory and send requests.
     */
    void awaitIdle()
    {
        String unfinished =
                """
                SELECT count(*) FROM system.runtime.tasks task JOIN system.runtime.queries query USING (query_id)
                WHERE query.state = 'FAILED' AND task.state NOT IN ('FINISHED', 'FAILED', 'CANCELED', 'ABORTED')
                """;
        try (Sql sql = server.connect("test", "raster", "default")) {
            await("the tasks of failed queries have ended", () -> sql.number(unfinished) == 0);
        }
    }

    void checkAlive()
    {
        IntStream.range(0, NODES).forEach(node -> server.cluster().node(node).checkAlive());
    }

    @Override
    public void close()
    {
        try (S3Server _ = s3) {
            server.close();
        }
    }
}
