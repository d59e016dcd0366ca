package io.trinoraster.testing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.trinoraster.local.client.Sql;
import io.trinoraster.map.MapServer;
import io.trinoraster.map.MapSettings;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * A map's server, and the requests that its page makes.
 */
public final class MapClient
        implements AutoCloseable
{
    private static final JsonMapper JSON = new JsonMapper();

    private final MapServer server;
    private final HttpClient client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).proxy(HttpClient.Builder.NO_PROXY).build();

    public MapClient(Sql sql, MapSettings settings)
    {
        try {
            server = MapServer.start(sql.connection(), settings);
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public URI uri()
    {
        return server.uri();
    }

    /**
     * @param path counts from the page's address
     */
    public HttpRequest.Builder get(String path)
    {
        return HttpRequest.newBuilder(uri().resolve(path));
    }

    public HttpRequest.Builder post(String path, String body)
    {
        return get(path).POST(HttpRequest.BodyPublishers.ofString(body));
    }

    public CompletableFuture<HttpResponse<byte[]>> start(HttpRequest.Builder request)
    {
        return client.sendAsync(request.build(), HttpResponse.BodyHandlers.ofByteArray());
    }

    public HttpResponse<byte[]> send(HttpRequest.Builder request)
    {
        return start(request).join();
    }

    /**
     * Fails unless the server agrees.
     */
    public byte[] bytes(HttpRequest.Builder request)
    {
        HttpResponse<byte[]> response = send(request);
        if (response.statusCode() != 200) {
            throw new IllegalStateException(new String(response.body(), UTF_8));
        }
        return response.body();
    }

    public JsonNode json(HttpRequest.Builder request)
    {
        try {
            return JSON.readTree(bytes(request));
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public JsonNode run(String sql)
    {
        return json(post("run", sql));
    }

    /**
     * The first layer of a query.
     */
    public Shown show(String sql)
    {
        Map.Entry<String, JsonNode> layer = run(sql).path("layers").properties().iterator().next();
        return new Shown(layer.getKey(), layer.getValue());
    }

    @Override
    public void close()
    {
        server.close();
        client.shutdownNow();
    }

    public record Shown(String key, JsonNode description)
    {
        public String tile(int z, int x, int y)
        {
            return "/tiles/%s/%s/%s/%s.png".formatted(key, z, x, y);
        }

        /**
         * West, south, east and north are 0 to 3.
         */
        public double bound(int side)
        {
            return description.path("bounds").get(side).asDouble();
        }
    }
}
