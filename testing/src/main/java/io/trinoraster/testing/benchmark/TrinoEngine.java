package io.trinoraster.testing.benchmark;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.trinoraster.local.client.Sql;
import io.trinoraster.local.server.ChildProcess;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

import static io.trinoraster.local.server.ChildProcess.LOOPBACK;
import static java.nio.file.StandardOpenOption.APPEND;

/**
 * This product, started as users start it, by a checkout's {@code bin/trino-raster server}, and asked through JDBC.
 */
final class TrinoEngine
        implements Engine
{
    private final Path checkout;
    private final Path folder;
    private final Inputs inputs;
    private final DistantStore store;
    private final TrinoJobs jobs;
    private final Map<String, Sql> connections = new HashMap<>();
    private ChildProcess process;
    private int port;
    private MapTiles map;

    TrinoEngine(Path checkout, Inputs inputs, DistantStore store, Path folder)
            throws IOException
    {
        this.checkout = checkout;
        this.folder = folder;
        this.inputs = inputs;
        this.store = store;
        try (Stream<Path> files = Files.walk(checkout.resolve("etc"))) {
            for (Path file : files.toList()) {
                Files.copy(file, folder.resolve(checkout.relativize(file)));
            }
        }
        // As for Spark
        Files.writeString(folder.resolve("etc/jvm.config"), "\n-Xms" + BenchCommand.HEAP, APPEND);
        // Any build is no part of the start-up time
        serverCommand(ImmutableList.of("--help")).awaitSuccess();
        jobs = new TrinoJobs(this, "default", inputs);
    }

    @Override
    public void start()
    {
        port = ChildProcess.freePort();
        process = serverCommand(ImmutableList.of(
                "--port=" + port,
                "--data=data",
                "--etc=etc",
                "--heap=" + BenchCommand.HEAP,
                "--allow=" + inputs.folder(),
                "--allow=" + store.endpoint(),
                "--config=catalog.management=dynamic",
                "--config=query.max-run-time=%ss".formatted(BenchCommand.LONGEST_RUN.toSeconds())));
        process.await(() -> process.log().contains("Ready at"));
    }

    private ChildProcess serverCommand(List<String> options)
    {
        // The default, whatever the caller's environment says
        Map<String, String> warmUp = ImmutableMap.of("TRINO_RASTER_WARM_UP", "true");
        return ChildProcess.start(folder, warmUp, ImmutableList.<String>builder().add(checkout.resolve("bin/trino-raster").toString(), "server").addAll(options).build());
    }

    @Override
    public boolean isFresh()
    {
        return connections.isEmpty();
    }

    @Override
    public Supplier<List<Double>> prepare(Workload workload)
    {
        return jobs.prepare(workload);
    }

    TrinoJobs jobs()
    {
        return jobs;
    }

    Sql sql(String schema)
    {
        return connections.computeIfAbsent(schema, _ -> new Sql(URI.create("http://%s:%s".formatted(LOOPBACK, port)), "bench", "raster", schema));
    }

    MapTiles map(String schema)
    {
        if (map == null) {
            map = new MapTiles(sql(schema));
        }
        return map;
    }

    DistantStore store()
    {
        return store;
    }

    /**
     * Holds the server's {@code etc} and {@code data}.
     */
    Path folder()
    {
        return folder;
    }

    @Override
    public ProcessHandle process()
    {
        return process.handle();
    }

    @Override
    public void close()
    {
        if (map != null) {
            map.close();
            map = null;
        }
        connections.values().forEach(Sql::close);
        connections.clear();
        if (process != null) {
            Engine.kill(process);
        }
    }
}
