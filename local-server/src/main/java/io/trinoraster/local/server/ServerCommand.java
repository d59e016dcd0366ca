package io.trinoraster.local.server;

import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;

import static io.trinoraster.local.server.Checkout.projectRoot;

@Command(name = "trino-raster server", description = "Runs a Trino server with the plugin, on loopback, until it is interrupted.", sortOptions = false)
public final class ServerCommand
        implements Callable<Integer>
{
    @Option(names = "--port", paramLabel = "N", description = "The coordinator's port (default: ${DEFAULT-VALUE})")
    private int port = 8080;

    @Option(names = "--data", paramLabel = "DIR", description = "Where tables and logs are kept (default: data/ in the checkout)")
    private Path data = projectRoot().resolve("data");

    @Option(names = "--allow", paramLabel = "DIR", description = "A folder or URI prefix that SQL may read files from; repeatable")
    private List<String> readable = new ArrayList<>();

    @Option(names = "--allow-write", paramLabel = "DIR", description = "A folder or URI prefix that SQL may write files to; repeatable")
    private List<String> writable = new ArrayList<>();

    @Option(names = "--workers", paramLabel = "N", description = "Worker processes; with any, the coordinator does no work (default: 0)")
    private int workers;

    @Option(names = "--heap", paramLabel = "SIZE", description = "The heap of each process (default: ${DEFAULT-VALUE})")
    private String heap = "4g";

    @Option(names = "--config", paramLabel = "NAME=VALUE", description = "An entry for config.properties; repeatable")
    private Map<String, String> config = new LinkedHashMap<>();

    @Option(names = "--etc", paramLabel = "DIR", description = "The configuration folder (default: etc/ in the checkout)")
    private Optional<Path> etc = Optional.empty();

    @Option(names = "--plugins", paramLabel = "DIR", description = "A folder of unpacked plugins to load in place of the build's")
    private Optional<Path> plugins = Optional.empty();

    @Option(names = "--no-warm-up", description = "Be ready sooner, with slower first queries (or set TRINO_RASTER_WARM_UP=false)")
    private boolean noWarmUp;

    @Option(names = {"-h", "--help"}, usageHelp = true, description = "Show this help")
    private boolean help;

    public static void main(String[] arguments)
    {
        System.exit(execute(new ServerCommand(), arguments));
    }

    /**
     * Runs a command, and reports a failure by its message alone.
     */
    public static int execute(Callable<Integer> command, String[] arguments)
    {
        return new CommandLine(command)
                .setExecutionExceptionHandler((exception, _, _) -> {
                    System.err.println("trino-raster: " + (exception instanceof IOException ? exception : exception.getMessage()));
                    return 1;
                })
                .execute(arguments);
    }

    @Override
    public Integer call()
            throws IOException
    {
        ServerSetup setup = new ServerSetup(Files.createDirectories(data)).port(port).workers(workers).heap(heap).config(config);
        readable.forEach(place -> allow(place, setup::allow, setup::allow));
        writable.forEach(place -> allow(place, setup::allowWrite, setup::allowWrite));
        etc.ifPresent(setup::etcFolder);
        plugins.ifPresent(setup::installedPlugins);
        if (noWarmUp) {
            setup.withoutWarmUp();
        }

        System.out.println("Starting Trino. Logs are in " + data.resolve("nodes/*/process.log"));
        try (LocalServer server = LocalServer.start(setup)) {
            System.out.printf("Ready at %s. Connect with: bin/trino-raster sql --port %s%n", server.uri(), port);
            server.runUntilFailure();
        }
        return 0;
    }

    private static void allow(String place, Consumer<String> prefixes, Consumer<Path> folders)
    {
        if (place.contains("://")) {
            prefixes.accept(place);
        }
        else {
            folders.accept(Path.of(place));
        }
    }
}
