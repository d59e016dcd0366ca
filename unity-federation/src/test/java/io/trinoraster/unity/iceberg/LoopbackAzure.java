package io.trinoraster.unity.iceberg;

import com.azure.core.http.HttpHeaderName;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.common.base.Splitter;
import com.google.common.hash.Hashing;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.opentelemetry.api.OpenTelemetry;
import io.trino.filesystem.Location;
import io.trino.filesystem.azure.AzureAuthAccessKey;
import io.trino.filesystem.azure.AzureFileSystemConfig;
import io.trino.filesystem.azure.AzureFileSystemFactory;
import io.trinoraster.connector.internals.PrivateFields;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;

import static java.net.InetAddress.getLoopbackAddress;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.ZoneOffset.UTC;

/**
 * One container of an Azure account with a hierarchical namespace, and the two endpoints of Unity Catalog that vend signatures for its folder {@code table}.
 * Like the service, it checks a signature's digest, expiry, directory and permissions.
 */
final class LoopbackAzure
        implements AutoCloseable
{
    static final String ENDPOINT = "localhost";
    static final String HOST = "account.dfs." + ENDPOINT;
    static final Location TABLE = Location.of("abfss://lake@%s/table".formatted(HOST));

    private static final JsonMapper JSON = new JsonMapper();
    private static final String FOLDER_HEADER = "x-ms-meta-hdi_isfolder";
    private static final String MODIFIED = "Wed, 01 Jan 2020 00:00:00 GMT";

    private final Map<String, byte[]> files = new ConcurrentSkipListMap<>();
    private final HttpServer server;
    private final String vendedPermissions;

    LoopbackAzure(String vendedPermissions)
            throws IOException
    {
        this.vendedPermissions = vendedPermissions;
        server = HttpServer.create(new InetSocketAddress(getLoopbackAddress(), 0), 0, "/lake", this::storage);
        server.createContext("/api", exchange -> json(exchange, Map.of("azure_user_delegation_sas", Map.of("sas_token", validSignature()))));
        server.createContext("/credentials", exchange -> json(exchange, Map.of(
                "storage-credentials", List.of(Map.of("prefix", TABLE.toString(), "config", Map.of("adls.sas-token." + HOST, validSignature()))))));
        server.start();
    }

    URI uri()
    {
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort());
    }

    Map<String, byte[]> files()
    {
        return files;
    }

    /**
     * Trino builds https addresses from the account's name and has no setting for them, so its HTTP client is pointed here.
     */
    AzureFileSystemFactory newFileSystemFactory()
    {
        AzureFileSystemFactory factory = new AzureFileSystemFactory(OpenTelemetry.noop(), new AzureAuthAccessKey("dW51c2Vk"), new AzureFileSystemConfig().setEndpoint(ENDPOINT));
        PrivateFields.wrapHttpClient(factory, client -> request -> client.send(request.copy().setUrl(uri() + request.getUrl().getFile())).doOnNext(response -> {
            // The JDK's server capitalizes the names of headers, and the SDK knows this one only in lower case
            HttpHeaderName folder = HttpHeaderName.fromString(FOLDER_HEADER);
            Optional.ofNullable(response.getHeaders().remove(folder)).ifPresent(header -> response.getHeaders().set(folder, header.getValue()));
        }));
        return factory;
    }

    String validSignature()
    {
        return signature(vendedPermissions, "2999-01-01");
    }

    static String signature(String permissions, String expiry)
    {
        return "sv=2023-11-03&sr=d&sdd=1&sp=%s&se=%s&sig=%s".formatted(permissions, expiry, digest(permissions, expiry, "table"));
    }

    private static String digest(String permissions, String expiry, String directory)
    {
        return Hashing.hmacSha256("delegation key".getBytes(UTF_8)).hashString(String.join("\n", permissions, expiry, directory), UTF_8).toString();
    }

    private void storage(HttpExchange exchange)
            throws IOException
    {
        Map<String, String> query = Splitter.on('&').withKeyValueSeparator('=').split(exchange.getRequestURI().getQuery());
        boolean listing = query.containsKey("resource");
        String path = listing ? query.get("directory") : exchange.getRequestURI().getPath().substring("/lake/".length());
        String needed = exchange.getRequestMethod().equals("PUT") ? "w" : "r";
        if (listing || query.containsKey("action")) {
            needed = listing ? "l" : "e";
        }
        byte[] body = exchange.getRequestBody().readAllBytes();
        if (!digest(query.get("sp"), query.get("se"), path.replaceFirst("/.*", "")).equals(query.get("sig")) || LocalDate.parse(query.get("se")).isBefore(LocalDate.now(UTC))) {
            refuse(exchange, 403, "AuthenticationFailed");
        }
        else if (!query.get("sp").contains(needed)) {
            refuse(exchange, 403, "AuthorizationPermissionMismatch");
        }
        else if (listing) {
            json(exchange, Map.of("paths", below(path).stream().map(name -> Map.of("name", name, "contentLength", "" + files.get(name).length, "lastModified", MODIFIED)).toList()));
        }
        else if (needed.equals("w")) {
            files.put(path, body);
            answer(exchange, 201, new byte[0]);
        }
        else {
            read(exchange, path);
        }
    }

    private void read(HttpExchange exchange, String path)
            throws IOException
    {
        if (!files.containsKey(path) && below(path).isEmpty()) {
            refuse(exchange, 404, "BlobNotFound");
            return;
        }
        byte[] content = files.getOrDefault(path, new byte[0]);
        Headers headers = exchange.getResponseHeaders();
        headers.add("x-ms-blob-type", "BlockBlob");
        headers.add(FOLDER_HEADER, String.valueOf(!files.containsKey(path)));
        headers.add("Content-Length", String.valueOf(content.length));
        if (exchange.getRequestMethod().equals("HEAD")) {
            answer(exchange, 200, new byte[0]);
            return;
        }
        headers.add("Content-Range", "bytes 0-%s/%s".formatted(content.length - 1, content.length));
        answer(exchange, 206, content);
    }

    private List<String> below(String directory)
    {
        return files.keySet().stream().filter(name -> name.startsWith(directory + "/")).toList();
    }

    private static void refuse(HttpExchange exchange, int status, String code)
            throws IOException
    {
        exchange.getResponseHeaders().add("x-ms-error-code", code);
        answer(exchange, status, new byte[0]);
    }

    private static void json(HttpExchange exchange, Object body)
            throws IOException
    {
        exchange.getResponseHeaders().add("Content-Type", "application/json");
        answer(exchange, 200, JSON.writeValueAsBytes(body));
    }

    private static void answer(HttpExchange exchange, int status, byte[] body)
            throws IOException
    {
        try (exchange) {
            exchange.getResponseHeaders().add("ETag", "\"1\"");
            exchange.getResponseHeaders().add("Last-Modified", MODIFIED);
            exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
            if (body.length > 0) {
                exchange.getResponseBody().write(body);
            }
        }
    }

    @Override
    public void close()
    {
        server.stop(0);
    }
}
