package io.trinoraster.map;

import io.trinoraster.map.trino.Job;
import io.trinoraster.map.trino.Trino;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.Callable;

@Command(name = "trino-raster map", description = "Serves a page on loopback that shows a running Trino's tables and queries on a map.")
public final class MapCommand
        implements Callable<Integer>
{
    @Option(names = "--port", description = "Of a Trino on this machine (default: ${DEFAULT-VALUE})")
    private int port = 8080;

    @Option(names = "--url", paramLabel = "URL", description = "The JDBC URL of any other Trino, such as jdbc:trino://host:443/catalog/schema?SSL=true. A password is taken from TRINO_PASSWORD")
    private Optional<String> url = Optional.empty();

    @Option(names = "--user", description = "The Trino user (default: ${DEFAULT-VALUE})")
    private String user = System.getProperty("user.name");

    @Option(names = "--listen", paramLabel = "PORT", description = "The page's port (default: a free one)")
    private int listen = MapSettings.DEFAULT.port();

    @Option(names = "--base-map", paramLabel = "URL", description = "XYZ tiles to show underneath, such as https://host/{z}/{x}/{y}.png (default: none)")
    private String baseMap = MapSettings.DEFAULT.baseMap();

    @Option(names = "--base-map-credit", paramLabel = "TEXT", description = "The credit that the base map asks for")
    private String baseMapCredit = MapSettings.DEFAULT.baseMapCredit();

    @Option(names = "--max-pixels", paramLabel = "N", description = "Draw footprints on a tile that covers more in-db pixels than this (default: ${DEFAULT-VALUE})")
    private long maxPixels = MapSettings.DEFAULT.maxPixels();

    @Option(names = {"-h", "--help"}, usageHelp = true, description = "Show this help")
    private boolean help;

    public static void main(String[] arguments)
    {
        System.setProperty("java.awt.headless", "true");
        System.exit(new CommandLine(new MapCommand()).execute(arguments));
    }

    /**
     * Says where the page is, and serves it until the program is stopped.
     */
    private static void serve(Connection connection, MapSettings settings)
            throws IOException, InterruptedException
    {
        try (MapServer server = MapServer.start(connection, settings)) {
            Runtime.getRuntime().addShutdownHook(new Thread(server::close));
            System.out.printf("The map is at %s%nWhoever has this address can run SQL as you. Press Ctrl-C to stop.%n", server.uri());
            Thread.currentThread().join();
        }
    }

    @Override
    public Integer call()
            throws InterruptedException
    {
        if (!baseMap.isEmpty() && !baseMap.matches("https?://(?=.*\\{z})(?=.*\\{x})(?=.*\\{-?y}).*")) {
            return fail("--base-map needs an http or https address with {z}, {x} and {y}");
        }
        String address = url.orElse("jdbc:trino://127.0.0.1:%s/raster/default".formatted(port));
        try (Connection connection = DriverManager.getConnection(address, credentials(address))) {
            new Trino(connection).query(new Job(), "SELECT RS_SurveyBands(RS_XYZCell(0, 0, 0))");
            serve(connection, new MapSettings(listen, baseMap, baseMapCredit, maxPixels));
            return 0;
        }
        catch (SQLException e) {
            // The driver's messages may quote the URL, secrets and all
            String reason = String.valueOf(e.getMessage()).replaceAll("(?i)(password|token|credentials)=[^&]*", "$1=...");
            return fail("found no Trino with this release of the raster plugin: %s%nStart one with bin/trino-raster server, or name one with --port or --url.".formatted(reason));
        }
        catch (IOException | IllegalArgumentException e) {
            return fail("cannot listen on port %s: %s. Choose another with --listen.".formatted(listen, e.getMessage()));
        }
    }

    private Properties credentials(String address)
    {
        Properties properties = new Properties();
        // The driver refuses a setting that it is given twice
        if (!address.matches(".*[?&]user=.*")) {
            properties.setProperty("user", user);
        }
        url.map(_ -> System.getenv("TRINO_PASSWORD")).filter(password -> !password.isEmpty()).ifPresent(password -> properties.setProperty("password", password));
        return properties;
    }

    private static int fail(String message)
    {
        System.err.println("trino-raster: " + message);
        return 1;
    }
}
