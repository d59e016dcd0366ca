package io.trinoraster.map;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.trinoraster.map.layers.Layer;
import io.trinoraster.map.trino.Job;
import io.trinoraster.map.trino.Trino;

import javax.imageio.ImageIO;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Serves the page and its tiles on loopback. All that it shows comes from SQL on one connection, which stays the caller's to close.
 */
public final class MapServer
        implements AutoCloseable
{
    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool(Thread.ofPlatform().daemon().name("map-", 1).factory());
    private final Guard guard = new Guard();
    private final Recent<Job> namedJobs = new Recent<>();
    private final Set<Job> runningJobs = ConcurrentHashMap.newKeySet();
    private final PageRoutes page;
    private final TileRoutes tiles;

    private MapServer(HttpServer server, Trino trino, MapSettings settings)
    {
        this.server = server;
        Recent<Layer> layers = new Recent<>();
        page = new PageRoutes(trino, settings, layers);
        tiles = new TileRoutes(layers, settings.maxPixels());
    }

    public static MapServer start(Connection connection, MapSettings settings)
            throws IOException
    {
        // Otherwise a small answer waits 40 ms for the client to acknowledge its headers
        System.setProperty("sun.net.httpserver.nodelay", "true");
        ImageIO.setUseCache(false);
        MapServer map = new MapServer(HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), settings.port()), 0), new Trino(connection), settings);
        map.server.createContext("/", map::handle);
        map.server.setExecutor(map.threads);
        map.server.start();
        return map;
    }

    /**
     * The page's address, which holds the token.
     */
    public URI uri()
    {
        return URI.create("http://127.0.0.1:%s/%s/".formatted(server.getAddress().getPort(), guard.token()));
    }

    private void handle(HttpExchange exchange)
            throws IOException
    {
        try (exchange) {
            answer(new Request(exchange)).send(exchange);
        }
    }

    private Response answer(Request request)
            throws IOException
    {
        if (!Guard.namesLoopback(request)) {
            return Response.error(403, "The map answers only as 127.0.0.1 or localhost");
        }
        boolean tile = request.path().getFirst().equals(TileRoutes.PREFIX);
        if (!tile && !guard.admits(request)) {
            return Response.error(403, "Open the whole address that trino-raster map printed");
        }
        // The page names its jobs, to watch and cancel them. A cancel may overtake the request that it is meant for
        Job job = request.header("Map-Job").map(name -> namedJobs.findOrAdd(name, Job::new)).orElseGet(Job::new);
        boolean owner = runningJobs.add(job);
        try {
            return tile ? tiles.answer(request, job) : page.answer(request, job);
        }
        catch (SQLException e) {
            return Response.error(422, String.valueOf(e.getMessage()).replaceFirst("^Query failed \\(#\\w+\\): ", "") + unreachable(e));
        }
        catch (IllegalArgumentException e) {
            return Response.error(400, e.getMessage());
        }
        catch (RuntimeException e) {
            return Response.error(500, e.toString());
        }
        finally {
            if (owner) {
                runningJobs.remove(job);
            }
        }
    }

    private static String unreachable(SQLException failure)
    {
        return failure.getCause() instanceof UncheckedIOException cause ? ". Is Trino running? " + cause.getMessage() : "";
    }

    @Override
    public void close()
    {
        server.stop(0);
        runningJobs.forEach(Job::cancel);
        threads.shutdown();
    }
}
