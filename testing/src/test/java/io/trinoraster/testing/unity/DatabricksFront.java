package io.trinoraster.testing.unity;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

import static java.net.InetAddress.getLoopbackAddress;
import static java.util.concurrent.Executors.newVirtualThreadPerTaskExecutor;

/**
 * Stands before the open-source server with the paths of Databricks, and refuses what Databricks is reported to refuse.
 */
final class DatabricksFront
{
    private static final JsonMapper JSON = new JsonMapper();
    private static final Set<String> RESERVED = ImmutableSet.of("write.format.default", "write.parquet.compression-codec", "write.data.path", "write.metadata.previous-versions-max");

    private final URI catalog;
    private final HttpClient http = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final HttpServer server;
    private final Set<String> userAgents = ConcurrentHashMap.newKeySet();

    DatabricksFront(URI catalog)
            throws IOException
    {
        this.catalog = catalog;
        server = HttpServer.create(new InetSocketAddress(getLoopbackAddress(), 0), 0, "/", this::serve);
        server.setExecutor(newVirtualThreadPerTaskExecutor());
        Thread.ofPlatform().daemon().start(server::start);
    }

    String uri()
    {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    /**
     * Of the requests that were signed in.
     */
    Set<String> userAgents()
    {
        return ImmutableSet.copyOf(userAgents);
    }

    private void serve(HttpExchange exchange)
            throws IOException
    {
        try (exchange) {
            String target = exchange.getRequestURI().toString().replace("/iceberg-rest", "/iceberg").replace("/api/2.0/", "/api/2.1/");
            byte[] body = exchange.getRequestBody().readAllBytes();
            HttpRequest.Builder request = HttpRequest.newBuilder(catalog.resolve(target)).method(exchange.getRequestMethod(), BodyPublishers.ofByteArray(body));
            for (String name : ImmutableList.of("Authorization", "Content-Type", "X-Iceberg-Access-Delegation")) {
                exchange.getRequestHeaders().getOrDefault(name, ImmutableList.of()).forEach(value -> request.header(name, value));
            }
            if (exchange.getRequestHeaders().containsKey("Authorization")) {
                userAgents.addAll(exchange.getRequestHeaders().get("User-Agent"));
            }
            Optional<String> refusal = refusal(target, JSON.readTree(body));
            if (refusal.isPresent()) {
                answer(exchange, 400, JSON.writeValueAsBytes(Map.of("error", Map.of("message", refusal.orElseThrow(), "type", "BadRequestException", "code", 400))));
                return;
            }
            HttpResponse<byte[]> response = http.sendAsync(request.build(), BodyHandlers.ofByteArray()).join();
            answer(exchange, response.statusCode(), response.body());
        }
    }

    private static Optional<String> refusal(String target, JsonNode body)
    {
        if (target.contains("/delta/v1/")) {
            return Optional.of("This client is not known");
        }
        if (target.endsWith("/v1/config")) {
            return Optional.of("Must provide a warehouse");
        }
        if (body.path("partition-spec").findValuesAsText("transform").stream().anyMatch(transform -> !transform.equals("identity"))) {
            return Optional.of("Partition transforms are not supported");
        }
        List<String> reserved = RESERVED.stream().filter(body.path("properties")::has).sorted().toList();
        return reserved.isEmpty() ? Optional.empty() : Optional.of("Table properties contain prohibited keys: " + String.join(", ", reserved));
    }

    private static void answer(HttpExchange exchange, int status, byte[] body)
            throws IOException
    {
        exchange.getResponseHeaders().add("Content-Type", "application/json");
        exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
        exchange.getResponseBody().write(body);
    }
}
