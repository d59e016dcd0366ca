package io.trinoraster.unity.catalog;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.trino.spi.connector.SchemaTableName;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;

import static java.net.InetAddress.getLoopbackAddress;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/**
 * What the open-source server cannot be made to do: Databricks' paths and answers, and a server in trouble.
 */
final class TestUnityClient
{
    private static final String TOKEN = "dapi-secret";
    private static final SchemaTableName NAME = new SchemaTableName("geo", "wells");

    private final Queue<Reply> replies = new ConcurrentLinkedQueue<>();
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final List<String> authorizations = new CopyOnWriteArrayList<>();
    private final HttpServer server = HttpServer.create(new InetSocketAddress(getLoopbackAddress(), 0), 0, "/", this::answer);
    private final UnityConfig config = new UnityConfig().setUri(URI.create("http://127.0.0.1:%s/".formatted(server.getAddress().getPort()))).setCatalog("my cat&log").setToken(TOKEN);

    TestUnityClient()
            throws IOException
    {
        server.start();
    }

    @AfterEach
    void stop()
    {
        server.stop(0);
    }

    @Test
    void testFollowsEmptyPages()
    {
        reply(200, "{'schemas': [{'name': 'a'}, {'name': 'information_schema'}], 'next_page_token': 'x+y='}");
        reply(200, "{'next_page_token': 'z'}");
        reply(200, "{'schemas': [{'name': 'b'}], 'next_page_token': null}");
        assertThat(call(UnityClient::listSchemas)).containsExactly("a", "b");
        String first = "GET /api/2.1/unity-catalog/schemas?catalog_name=my%20cat%26log&max_results=0";
        assertThat(requests).containsExactly(first, first + "&page_token=x%2By%3D", first + "&page_token=z");
        assertThat(authorizations).containsOnly("Bearer " + TOKEN);
    }

    @Test
    void testPagesInACircle()
    {
        reply(200, "{'next_page_token': 'x'}");
        reply(200, "{'next_page_token': 'x'}");
        assertThatThrownBy(() -> call(UnityClient::listSchemas)).hasMessageContaining("same page");
    }

    @Test
    void testEncodesNames()
    {
        reply(404, "{'error_code': 'TABLE_DOES_NOT_EXIST'}");
        assertThat(call(client -> client.findTable(new SchemaTableName("gé?o", "a#b%"))).isPresent()).isFalse();
        assertThat(requests).containsExactly("GET /api/2.1/unity-catalog/tables/my%20cat%26log.g%C3%A9%3Fo.a%23b%25");
    }

    @Test
    void testPageOfAnotherServerIsNoMissingTable()
    {
        reply(404, "<html>");
        assertThatThrownBy(() -> call(client -> client.findTable(NAME))).hasMessageContaining("HTTP 404");
        reply(200, "<html>");
        assertThatThrownBy(() -> call(client -> client.findTable(NAME))).hasMessageContaining("check unity.uri");
    }

    @Test
    void testManagedIcebergOfDatabricks()
    {
        reply(200, "{'schema_name': 'geo', 'name': 'wells', 'table_type': 'MANAGED', 'data_source_format': 'DELTA', 'securable_kind': 'TABLE_DELTA_ICEBERG_MANAGED'}");
        assertThat(call(client -> client.findTable(NAME)).orElseThrow().isIceberg()).isTrue();
    }

    @Test
    void testRetriesWhenBusy()
    {
        replies.add(new Reply(429, "", Optional.of("0")));
        replies.add(new Reply(503, "", Optional.of("Wed, 21 Oct 2015 07:28:00 GMT")));
        reply(200, "{'schemas': [{'name': 'a'}]}");
        assertThat(call(UnityClient::listSchemas)).containsExactly("a");
    }

    @Test
    void testGivesUpWhenToldToWaitTooLong()
    {
        for (String later : ImmutableList.of("3600", "Fri, 01 Jan 2100 00:00:00 GMT")) {
            requests.clear();
            replies.add(new Reply(429, "{\"message\": \"slow down\"}", Optional.of(later)));
            assertThatThrownBy(() -> call(UnityClient::listSchemas)).hasMessageContaining("HTTP 429: slow down");
            assertThat(requests).hasSize(1);
        }
    }

    @Test
    void testStalledBodyTimesOut()
    {
        config.setRequestTimeout(new io.airlift.units.Duration(200, MILLISECONDS));
        assertThatThrownBy(() -> call(UnityClient::listSchemas)).hasMessageContaining("unity.request-timeout");
    }

    @Test
    void testErrorsHoldNoSecret()
    {
        reply(401, "{'message': 'bad token " + TOKEN + "'}");
        assertThatThrownBy(() -> call(UnityClient::listSchemas)).hasMessageContaining("refused the sign-in (HTTP 401: bad token [redacted])");

        config.setToken(null).setClientId("robot").setClientSecret("hush");
        reply(400, "{'error': 'invalid_client', 'error_description': 'hush is wrong'}");
        assertThatThrownBy(() -> call(UnityClient::listSchemas)).hasMessageContaining("gave no token to OAuth client robot (HTTP 400: [redacted] is wrong)");
    }

    @Test
    void testOAuthTokenIsKeptUntilRefused()
    {
        config.setToken(null).setClientId("robot").setClientSecret("hush");
        reply(200, "{'access_token': 'first', 'expires_in': 3600}");
        reply(200, "{}");
        reply(401, "{}");
        reply(200, "{'access_token': 'second', 'expires_in': 3600}");
        reply(200, "{}");
        assertThat(call(client -> ImmutableList.of(client.listSchemas(), client.listSchemas())).size()).isEqualTo(2);
        assertThat(requests.getFirst()).isEqualTo("POST /oidc/v1/token grant_type=client_credentials&scope=all-apis");
        assertThat(authorizations).containsExactly("Basic cm9ib3Q6aHVzaA==", "Bearer first", "Bearer first", "Basic cm9ib3Q6aHVzaA==", "Bearer second");
    }

    @Test
    void testCredentialsOfEachCloud()
    {
        reply(200, "{'azure_user_delegation_sas': {'sas_token': 'sig'}, 'expiration_time': 5000}");
        Renewing.Lease<Map<String, String>> azure = credentials("abfss://box@account.dfs.core.windows.net/t");
        assertThat(azure.value()).isEqualTo(ImmutableMap.of("internal$azure_sas_token_account", "sig"));
        assertThat(azure.expiry()).contains(Instant.ofEpochSecond(5));
        assertThat(requests).containsExactly("POST /api/2.0/unity-catalog/temporary-table-credentials {\"table_id\":\"id\",\"operation\":\"READ\"}");

        reply(200, "{'gcp_oauth_token': {'oauth_token': 'ya29'}, 'expiration_time': 5000}");
        assertThat(credentials("gs://bucket/t").value()).isEqualTo(ImmutableMap.of("internal$gcs_oauth2_token", "ya29", "internal$gcs_oauth2_token_expires_at", "5000"));

        reply(200, "{'aws_temp_credentials': null}");
        assertThatThrownBy(() -> credentials("s3://bucket/t")).hasMessageContaining("lack aws_temp_credentials/access_key_id");

        reply(403, "{'message': 'no'}");
        assertThatThrownBy(() -> credentials("s3://bucket/t")).hasMessageContaining("SELECT on my cat&log.geo.wells").hasMessageContaining("EXTERNAL USE SCHEMA");
    }

    private Renewing.Lease<Map<String, String>> credentials(String location)
    {
        return call(client -> client.credentials(new StorageScope(NAME, Optional.of("id"), location, StorageScope.Access.READ)));
    }

    private <T> T call(Function<UnityClient, T> action)
    {
        try (UnityClient client = new UnityClient(config)) {
            return action.apply(client);
        }
    }

    private void reply(int status, String body)
    {
        replies.add(new Reply(status, body.replace('\'', '"'), Optional.empty()));
    }

    // With no reply left, it sends the headers and then nothing
    private void answer(HttpExchange exchange)
            throws IOException
    {
        requests.add("%s %s %s".formatted(exchange.getRequestMethod(), exchange.getRequestURI(), new String(exchange.getRequestBody().readAllBytes(), UTF_8)).strip());
        authorizations.add(exchange.getRequestHeaders().getFirst("Authorization"));
        Reply reply = replies.poll();
        if (reply == null) {
            exchange.sendResponseHeaders(200, 10);
            exchange.getResponseBody().flush();
            return;
        }
        reply.retryAfter().ifPresent(value -> exchange.getResponseHeaders().add("Retry-After", value));
        exchange.sendResponseHeaders(reply.status(), 0);
        exchange.getResponseBody().write(reply.body().getBytes(UTF_8));
        exchange.close();
    }

    private record Reply(int status, String body, Optional<String> retryAfter) {}
}
