package io.trinoraster.connector.outside;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

import static java.lang.Math.min;
import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * A web server that records what it is asked.
 */
public final class LoopbackServer
        implements AutoCloseable
{
    private final ExecutorService executor = Executors.newVirtualThreadPerTaskExecutor();
    private final List<Request> requests = new CopyOnWriteArrayList<>();
    private final HttpServer server;

    /**
     * @param target the path and the query
     */
    public record Request(String method, String target, Headers headers, String body) {}

    public interface Handler
    {
        void handle(Request request, HttpExchange exchange)
                throws Exception;
    }

    public LoopbackServer()
    {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.setExecutor(executor);
        server.start();
    }

    public void on(String prefix, Handler handler)
    {
        server.createContext(prefix, exchange -> {
            try (exchange) {
                Request request = new Request(exchange.getRequestMethod(), exchange.getRequestURI().toString(), exchange.getRequestHeaders(), new String(exchange.getRequestBody().readAllBytes(), UTF_8));
                requests.add(request);
                handler.handle(request, exchange);
            }
            catch (Exception e) {
                throw new IOException(e);
            }
        });
    }

    public String root()
    {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    public List<Request> requests()
    {
        return requests;
    }

    public static void send(HttpExchange exchange, int status, String body)
            throws IOException
    {
        byte[] bytes = body.getBytes(UTF_8);
        exchange.sendResponseHeaders(status, bytes.length == 0 ? -1 : bytes.length);
        exchange.getResponseBody().write(bytes);
    }

    public static void sendRange(HttpExchange exchange, byte[] content)
            throws IOException
    {
        String[] range = exchange.getRequestHeaders().getFirst("Range").split("[=-]", -1);
        int first = Integer.parseInt(range[1]);
        int last = min(Integer.parseInt(range[2]), content.length - 1);
        exchange.getResponseHeaders().set("Content-Range", "bytes %s-%s/%s".formatted(first, last, content.length));
        exchange.sendResponseHeaders(206, last - first + 1);
        exchange.getResponseBody().write(content, first, last - first + 1);
    }

    public static void redirect(HttpExchange exchange, String target)
            throws IOException
    {
        exchange.getResponseHeaders().set("Location", target);
        exchange.sendResponseHeaders(307, -1);
    }

    @Override
    public void close()
    {
        server.stop(0);
        executor.shutdownNow();
    }
}
