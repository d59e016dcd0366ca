package io.trinoraster.local.server;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;

import static com.google.common.base.Preconditions.checkState;
import static io.trinoraster.local.server.ChildProcess.LOOPBACK;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

/**
 * A Trino cluster on loopback with one process for each node. Node 0 is the coordinator.
 */
public final class LocalServer
        implements AutoCloseable
{
    private final ServerSetup setup;
    private final FileChannel dataLock;
    private final List<ChildProcess> nodes = new CopyOnWriteArrayList<>();

    private LocalServer(ServerSetup setup)
    {
        this.setup = setup;
        try {
            dataLock = FileChannel.open(setup.data.resolve("server.lock"), CREATE, WRITE);
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * Returns once the server takes queries.
     */
    public static LocalServer start(ServerSetup setup)
    {
        LocalServer server = new LocalServer(setup);
        try {
            server.startNodes();
            return server;
        }
        catch (RuntimeException e) {
            server.close();
            throw e;
        }
    }

    /**
     * A file or folder as Trino spells it, which is without percent-encoding.
     */
    public static String location(Path path)
    {
        return "file://" + path.toAbsolutePath();
    }

    private void startNodes()
    {
        checkState(lockData(), "Another server is using %s. Choose another folder with --data.", setup.data);
        checkState(!ChildProcess.isListening(setup.port), "Port %s is in use. Choose another with --port.", setup.port);
        SqliteCatalog.create(catalogFile());
        for (int number = 0; number <= setup.workers; number++) {
            nodes.add(new NodeFolder(setup, number).start());
        }
        awaitStarted();
    }

    private boolean lockData()
    {
        try {
            return dataLock.tryLock() != null;
        }
        catch (OverlappingFileLockException _) {
            return false;
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public URI uri()
    {
        return URI.create("http://%s:%s".formatted(LOOPBACK, setup.port));
    }

    public Path catalogFile()
    {
        return setup.data.resolve("catalog.db");
    }

    public Path warehouse()
    {
        return setup.data.resolve("warehouse");
    }

    public ChildProcess node(int number)
    {
        return nodes.get(number);
    }

    /**
     * Kills the node if it still runs, and returns once the cluster is whole again.
     */
    public void restart(int number)
    {
        nodes.get(number).close();
        ChildProcess node = new NodeFolder(setup, number).start();
        nodes.set(number, node);
        node.await(() -> node.log().contains("SERVER STARTED"));
        awaitStarted();
    }

    /**
     * Waits until a node ends, and then fails with its log.
     */
    void runUntilFailure()
    {
        CompletableFuture.anyOf(nodes.stream().map(node -> node.handle().onExit()).toArray(CompletableFuture<?>[]::new)).join();
        nodes.stream().filter(node -> !node.handle().isAlive()).forEach(ChildProcess::awaitSuccess);
    }

    private void awaitStarted()
    {
        HttpRequest request = HttpRequest.newBuilder(uri().resolve("/v1/info")).timeout(Duration.ofSeconds(10)).build();
        try (HttpClient client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).proxy(HttpClient.Builder.NO_PROXY).build()) {
            nodes.getFirst().await(() -> {
                nodes.forEach(ChildProcess::checkAlive);
                return client.sendAsync(request, BodyHandlers.ofString())
                        .thenApply(response -> response.body().contains("\"starting\":false"))
                        .exceptionally(_ -> false)
                        .join();
            });
        }
    }

    @Override
    public void close()
    {
        nodes.forEach(ChildProcess::close);
        try {
            dataLock.close();
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
