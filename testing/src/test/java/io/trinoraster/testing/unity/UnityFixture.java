package io.trinoraster.testing.unity;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Streams;
import com.google.common.util.concurrent.Futures;
import com.sun.net.httpserver.HttpServer;
import io.trinoraster.local.client.Sql;
import io.trinoraster.prerequisites.Prerequisites;
import io.trinoraster.testing.RecordingProxy;
import io.trinoraster.testing.TaskRetries;
import io.trinoraster.testing.TestServer;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

import static com.google.common.io.Files.fileTraverser;
import static io.trinoraster.testing.unity.UnityServer.ANALYST;
import static io.trinoraster.testing.unity.UnityServer.CATALOG;
import static io.trinoraster.testing.unity.UnityServer.READER;
import static java.net.InetAddress.getLoopbackAddress;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

/**
 * The one Unity Catalog and the one Trino server of these tests. Trino has the catalog twice: as {@code unity}, by the analyst's token,
 * and as {@code guest}, where the reader signs in by OAuth and splits and files are tiny. Catalog {@code strict} reaches it through {@link DatabricksFront}.
 * {@code on_s3} and {@code misnamed} are of connector raster. The catalogs of etc/examples only start, pointed at loopback.
 */
record UnityFixture(UnityServer unity, DatabricksFront databricks, TestServer trino)
{
    static final String CLIENT_SECRET = "reader-secret";

    private static final List<Map<String, Object>> LISTED_COLUMNS = List.of(Map.of(
            "name", "id",
            "position", 0,
            "nullable", true,
            "type_name", "INT",
            "type_text", "int",
            "type_json", "{\"name\":\"id\",\"type\":\"integer\",\"nullable\":true,\"metadata\":{}}"));

    // Keeps a failure too, so that not every test tries to start the servers again
    private static final FutureTask<UnityFixture> SHARED = new FutureTask<>(UnityFixture::start);

    static UnityFixture shared()
    {
        SHARED.run();
        return Futures.getUnchecked(SHARED);
    }

    private static UnityFixture start()
            throws IOException
    {
        UnityServer unity = new UnityServer();
        Runtime.getRuntime().addShutdownHook(new Thread(unity::close));
        HttpServer tokens = tokenEndpoint(unity.token(READER));
        DatabricksFront databricks = new DatabricksFront(URI.create(unity.catalogProperties().get("unity.uri")));
        TestServer trino = TestServer.start(setup -> TaskRetries.allow(setup)
                .catalog("strict", unity.catalogProperties())
                .catalog("strict", ImmutableMap.of("unity.uri", databricks.uri(), "unity.server-type", "DATABRICKS", "unity.token", unity.token(ANALYST), "iceberg.allowed-extra-properties", "*"))
                .catalog("misnamed", ImmutableMap.of(
                        "connector.name", "raster",
                        "iceberg.catalog.type", "rest",
                        "iceberg.rest-catalog.uri", databricks.uri() + "/api/2.1/unity-catalog/iceberg-rest"))
                .catalogLikeRaster("on_s3", unity.s3().trinoProperties())
                .catalog("on_s3", ImmutableMap.of(
                        "iceberg.jdbc-catalog.default-warehouse-dir", "s3://%s/warehouse".formatted(UnityServer.BUCKET),
                        "iceberg.metadata-cache.enabled", "false",
                        "s3.max-error-retries", "1"))
                .catalog("unity", unity.catalogProperties())
                .catalog("unity", ImmutableMap.of("unity.token", unity.token(ANALYST), "fs.local.enabled", "true", "local.location", "/"))
                .catalog("guest", unity.catalogProperties())
                .catalog("guest", ImmutableMap.of(
                        "unity.oauth.client-id", "reader",
                        "unity.oauth.client-secret", CLIENT_SECRET,
                        "unity.oauth.token-uri", "http://127.0.0.1:%s/token".formatted(tokens.getAddress().getPort()),
                        "unity.delta.max-split-size", "8kB",
                        "unity.max-retry-time", "0s",
                        "s3.max-error-retries", "3",
                        "parquet.writer.row-group-size", "1MB"))
                .etcFile("catalog/databricks.properties", example("databricks"))
                .environment("DATABRICKS_CLIENT_ID", "unused")
                .environment("DATABRICKS_CLIENT_SECRET", "unused")
                .catalog("databricks", unity.s3().trinoProperties())
                .catalog("databricks", ImmutableMap.of("unity.uri", unity.catalogProperties().get("unity.uri")))
                .etcFile("catalog/glue.properties", example("glue"))
                .catalog("glue", unity.s3().trinoProperties())
                .catalog("glue", ImmutableMap.of(
                        "hive.metastore.glue.endpoint-url", unity.s3().endpoint().toString(),
                        "hive.metastore.glue.aws-access-key", "unused",
                        "hive.metastore.glue.aws-secret-key", "unused")));
        Runtime.getRuntime().addShutdownHook(new Thread(trino::close));
        return new UnityFixture(unity, databricks, trino);
    }

    private static String example(String name)
    {
        try {
            return Files.readString(Prerequisites.projectRoot().resolve("etc/examples/%s.properties".formatted(name)));
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    // The open-source server has no machine-to-machine sign-in of its own
    private static HttpServer tokenEndpoint(String token)
            throws IOException
    {
        HttpServer server = HttpServer.create(new InetSocketAddress(getLoopbackAddress(), 0), 0, "/token", exchange -> {
            String form = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            String basic = "Basic " + Base64.getEncoder().encodeToString(("reader:" + CLIENT_SECRET).getBytes(UTF_8));
            boolean known = basic.equals(exchange.getRequestHeaders().getFirst("Authorization")) || form.contains("client_secret=" + CLIENT_SECRET);
            byte[] answer = "{\"access_token\": \"%s\", \"token_type\": \"Bearer\", \"expires_in\": 3600}".formatted(known ? token : "none").getBytes(UTF_8);
            exchange.sendResponseHeaders(200, answer.length);
            exchange.getResponseBody().write(answer);
            exchange.close();
        });
        // The dispatcher inherits from the thread that starts it, and must not keep the JVM alive
        Thread.ofPlatform().daemon().start(server::start);
        return server;
    }

    Sql newSchema()
    {
        return trino.newSchema("unity");
    }

    Sql guest(Sql owner)
    {
        return trino.connect("guest", "guest", owner.schema());
    }

    Sql strict(Sql owner)
    {
        return trino.connect("test", "strict", owner.schema());
    }

    static String location(Sql sql, String table)
    {
        return UnityServer.location(sql.schema() + "/" + table);
    }

    /**
     * The WITH clause of an external Delta table.
     */
    static String delta(Sql sql, String table, String... moreProperties)
    {
        return "WITH (type = 'DELTA', location = '%s'%s)".formatted(location(sql, table), Stream.of(moreProperties).map(", "::concat).collect(joining()));
    }

    static String fullName(Sql sql, String table)
    {
        return "%s.%s.%s".formatted(CATALOG, sql.schema(), table);
    }

    Path folder(Sql sql, String table)
    {
        return unity.folder(location(sql, table));
    }

    /**
     * The files of a table, by their path in its folder. A rollback may be deleting them meanwhile.
     */
    List<String> files(Sql sql, String table)
    {
        Path folder = folder(sql, table);
        return Streams.stream(fileTraverser().depthFirstPreOrder(folder.toFile())).filter(File::isFile).map(file -> folder.relativize(file.toPath()).toString()).sorted().toList();
    }

    /**
     * How many data files a query opens to find its expected number.
     */
    long filesRead(Sql sql, String query, long expected)
    {
        RecordingProxy storage = unity.s3().proxy();
        storage.reset();
        assertThat(sql.value(query)).isEqualTo(expected);
        return storage.requests().stream().map(RecordingProxy.Request::target).filter(target -> target.contains("/" + sql.schema() + "/") && target.contains("/part-")).distinct().count();
    }

    /**
     * Enters what lies in a table's folder as an external Delta table. The listed column is a stand-in, since the log has the schema.
     */
    void register(Sql sql, String table)
    {
        register(sql, table, "DELTA", location(sql, table));
    }

    void register(Sql sql, String table, String format, String location)
    {
        unity.call("POST", "tables", Map.of(
                "catalog_name", CATALOG,
                "schema_name", sql.schema(),
                "name", table,
                "table_type", "EXTERNAL",
                "data_source_format", format,
                "storage_location", location,
                "columns", LISTED_COLUMNS));
    }

    void registerView(Sql sql, String view)
    {
        unity.call("POST", "tables", Map.of(
                "catalog_name", CATALOG,
                "schema_name", sql.schema(),
                "name", view,
                "table_type", "VIEW",
                "view_definition", "SELECT 1 AS id",
                "view_dependencies", Map.of("dependencies", List.of()),
                "columns", LISTED_COLUMNS));
    }

    /**
     * Changes the text of a table's first commit, to make a table that another writer might have.
     */
    void editFirstCommit(Sql sql, String table, UnaryOperator<String> edit)
            throws IOException
    {
        Path commit = folder(sql, table).resolve("_delta_log/00000000000000000000.json");
        String before = Files.readString(commit);
        String after = edit.apply(before);
        assertThat(after).isNotEqualTo(before);
        Files.writeString(commit, after);
    }
}
