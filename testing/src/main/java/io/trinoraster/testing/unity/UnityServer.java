package io.trinoraster.testing.unity;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.trinoraster.local.server.ChildProcess;
import io.trinoraster.local.server.Scratch;
import io.trinoraster.testing.RecordingProxy;
import io.trinoraster.testing.S3Server;
import io.trinoraster.testing.Service;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

import static com.google.common.base.Preconditions.checkState;
import static io.trinoraster.local.server.ChildProcess.LOOPBACK;
import static io.trinoraster.prerequisites.Prerequisites.projectRoot;

/**
 * The open-source Unity Catalog server on loopback, with authorization on, and with an S3 server for its tables.
 * Its one catalog lets {@link #ANALYST} do everything, and {@link #READER} only enter.
 */
public final class UnityServer
        implements AutoCloseable
{
    public static final String CATALOG = "main";
    public static final String BUCKET = "lake";
    public static final String ANALYST = "analyst@example.com";
    public static final String READER = "reader@example.com";

    private static final String ADMIN = "admin";
    private static final String API = "/api/2.1/unity-catalog/";
    private static final JsonMapper JSON = new JsonMapper();

    private final Scratch scratch = Scratch.create();
    private final S3Server s3 = S3Server.start(BUCKET);
    private final HttpClient http = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final int port = ChildProcess.freePort();
    private final RecordingProxy proxy = new RecordingProxy(port);
    private final ChildProcess process;

    public UnityServer()
            throws IOException
    {
        Files.writeString(scratch.path().resolve("server.properties"),
                """
                server.env=test
                server.authorization=enable
                server.external-local-roots=%5$s
                storage-root.tables=s3://%1$s/managed
                s3.bucketPath.0=s3://%1$s
                s3.region.0=%2$s
                s3.accessKey.0=%3$s
                s3.secretKey.0=%4$s
                s3.sessionToken.0=local-session
                """.formatted(BUCKET, S3Server.REGION, S3Server.ACCESS_KEY, S3Server.SECRET_KEY, s3.bucket(BUCKET)));
        process = Service.UNITY_CATALOG.start(
                scratch.path(),
                ImmutableMap.of(
                        "AWS_ENDPOINT_URL", s3.endpoint().toString(),
                        "AWS_REGION", S3Server.REGION,
                        "AWS_ACCESS_KEY_ID", S3Server.ACCESS_KEY,
                        "AWS_SECRET_ACCESS_KEY", S3Server.SECRET_KEY),
                ImmutableList.of(
                        "-Xmx768m",
                        "-XX:TieredStopAtLevel=1",
                        // Its first requests load much code, and by default fail after ten seconds
                        "-Dcom.linecorp.armeria.defaultRequestTimeoutMillis=0",
                        projectRoot().resolve("testing/services/unity-catalog/io/trinoraster/services/LoopbackUnityCatalog.java").toString(),
                        String.valueOf(port),
                        ADMIN,
                        ANALYST,
                        READER));
        process.await(() -> ChildProcess.isListening(port));
        createCatalog();
    }

    private void createCatalog()
    {
        for (String user : ImmutableList.of(ANALYST, READER)) {
            send("POST", "/api/1.0/unity-control/scim2/Users", Map.of("displayName", user, "emails", List.of(Map.of("value", user, "primary", true))));
        }
        call("POST", "catalogs", Map.of("name", CATALOG));
        call("POST", "credentials", Map.of("name", "lake", "purpose", "STORAGE", "aws_iam_role", Map.of("role_arn", "arn:aws:iam::000000000000:role/lake")));
        call("POST", "external-locations", Map.of("name", "external", "url", location(""), "credential_name", "lake"));
        for (String user : ImmutableList.of(ADMIN, ANALYST)) {
            grant(user, "catalog/" + CATALOG, "USE CATALOG", "USE SCHEMA", "CREATE SCHEMA", "CREATE TABLE", "SELECT", "MODIFY");
        }
        grant(ANALYST, "external_location/external", "CREATE EXTERNAL TABLE");
        grant(READER, "catalog/" + CATALOG, "USE CATALOG", "USE SCHEMA");
    }

    /**
     * The settings of a Trino catalog, less the sign-in. Its own S3 keys are wrong, so only vended credentials open the storage.
     */
    public Map<String, String> catalogProperties()
    {
        return ImmutableMap.<String, String>builder()
                .put("connector.name", "unity")
                .put("unity.uri", "http://%s:%s".formatted(LOOPBACK, proxy.port()))
                .put("unity.server-type", "OPEN_SOURCE")
                .put("unity.catalog", CATALOG)
                .put("unity.request-timeout", "5m")
                .putAll(s3.trinoProperties())
                .put("s3.aws-access-key", "unused")
                .put("s3.aws-secret-key", "unused")
                .buildKeepingLast();
    }

    public String token(String user)
    {
        try {
            return Files.readString(scratch.path().resolve(user));
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * A place for an external table.
     */
    public static String location(String folder)
    {
        return "s3://%s/external/%s".formatted(BUCKET, folder);
    }

    /**
     * Where the S3 server keeps what lies at a location.
     */
    public Path folder(String location)
    {
        return s3.bucket(BUCKET).resolve(URI.create(location).getPath().substring(1));
    }

    /**
     * @param securable such as {@code table/main.schema.name}
     */
    public void grant(String user, String securable, String... privileges)
    {
        call("PATCH", "permissions/" + securable, Map.of("changes", List.of(Map.of("principal", user, "add", List.of(privileges), "remove", List.of()))));
    }

    /**
     * Calls the catalog's API as its administrator.
     */
    public JsonNode call(String method, String path, Object body)
    {
        return send(method, API + path, body);
    }

    private JsonNode send(String method, String path, Object body)
    {
        try {
            HttpResponse<String> response = http.send(
                    HttpRequest.newBuilder(URI.create("http://%s:%s%s".formatted(LOOPBACK, port, path)))
                            .header("Authorization", "Bearer " + token(ADMIN))
                            .header("Content-Type", "application/json")
                            .method(method, BodyPublishers.ofString(JSON.writeValueAsString(body)))
                            .build(),
                    BodyHandlers.ofString());
            checkState(response.statusCode() / 100 == 2, "%s %s gave %s: %s", method, path, response.statusCode(), response.body());
            return JSON.readTree(response.body().startsWith("{") ? response.body() : "{}");
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    /**
     * While the action runs, storage credentials say that they expire at once.
     */
    public void withShortLivedCredentials(Runnable action)
            throws IOException
    {
        Path marker = Files.createFile(scratch.path().resolve("short-lived"));
        try {
            action.run();
        }
        finally {
            Files.delete(marker);
        }
    }

    public S3Server s3()
    {
        return s3;
    }

    /**
     * Stands between Trino and the catalog.
     */
    public RecordingProxy proxy()
    {
        return proxy;
    }

    @Override
    public void close()
    {
        http.shutdownNow();
        proxy.close();
        process.close();
        s3.close();
        scratch.close();
    }
}
