package io.trinoraster.testing;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableList;
import io.trinoraster.local.client.Sql;
import io.trinoraster.local.server.LocalServer;
import io.trinoraster.local.server.NodeFolder;
import io.trinoraster.local.server.Scratch;
import io.trinoraster.local.server.ServerSetup;
import io.trinoraster.prerequisites.Prerequisites;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;

import static io.trinoraster.prerequisites.Prerequisites.projectRoot;

/**
 * A local server with an empty warehouse. It may read the shared test files, and read and write a scratch folder.
 */
public final class TestServer
        implements AutoCloseable
{
    private static final Supplier<TestServer> SHARED = Suppliers.memoize(() -> {
        TestServer server = start(_ -> {});
        Runtime.getRuntime().addShutdownHook(new Thread(server::close));
        return server;
    });

    private final Scratch scratch;
    private final LocalServer server;
    private final AtomicInteger names = new AtomicInteger();

    private TestServer(Scratch scratch, LocalServer server)
    {
        this.scratch = scratch;
        this.server = server;
    }

    /**
     * The one server of this JVM, which closes it at exit.
     */
    public static TestServer shared()
    {
        return SHARED.get();
    }

    public static TestServer start(Consumer<ServerSetup> changes)
    {
        Scratch scratch = Scratch.create();
        try {
            Path files = scratch.folder("files");
            ServerSetup setup = new ServerSetup(scratch.folder("data")).withoutWarmUp().allow(files).allowWrite(files);
            Prerequisites.findSharedData().ifPresent(setup::allow);
            changes.accept(setup);
            return new TestServer(scratch, LocalServer.start(setup));
        }
        catch (RuntimeException e) {
            scratch.close();
            throw e;
        }
    }

    /**
     * Trino's own Iceberg plugin, for {@link ServerSetup#plugin}: the jars that our plugin bundles, and none of our classes.
     */
    public static List<Path> trinoIcebergPlugin()
    {
        return ImmutableList.<Path>builder()
                .add(projectRoot().resolve("testing/services/trino-iceberg"))
                .addAll(NodeFolder.runtimeClasspath("unity-federation").stream().filter(entry -> !entry.startsWith(projectRoot())).toList())
                .build();
    }

    /**
     * Creates a schema in catalog {@code raster}, and connects to it.
     */
    public Sql newSchema()
    {
        return newSchema("raster");
    }

    public Sql newSchema(String catalog)
    {
        Sql sql = connect("test", catalog, "test_" + names.incrementAndGet());
        sql.execute("CREATE SCHEMA " + sql.schema());
        return sql;
    }

    public Sql connect(String user, String catalog, String schema)
    {
        return new Sql(server.uri(), user, catalog, schema);
    }

    /**
     * The folder that SQL may read and write.
     */
    public Path scratch()
    {
        return scratch.folder("files");
    }

    /**
     * An empty folder inside {@link #scratch}.
     */
    public Path newFolder()
    {
        try {
            return Files.createDirectory(scratch().resolve("folder-" + names.incrementAndGet()));
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public LocalServer cluster()
    {
        return server;
    }

    @Override
    public void close()
    {
        server.close();
        scratch.close();
    }
}
