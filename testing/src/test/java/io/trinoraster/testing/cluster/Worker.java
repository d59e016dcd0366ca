package io.trinoraster.testing.cluster;

import io.trinoraster.local.client.Sql;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * A worker, asked directly: what the coordinator knows of its tasks lags behind.
 */
record Worker(int number, URI uri)
{
    static List<Worker> active(Sql sql)
    {
        return sql.rows("SELECT CAST(replace(node_id, 'worker-') AS integer), http_uri FROM system.runtime.nodes WHERE NOT coordinator AND state = 'active'").stream()
                .map(node -> new Worker((Integer) node.getFirst(), URI.create((String) node.getLast())))
                .toList();
    }

    /**
     * Whether one of its threads is in this package or class.
     */
    boolean runs(String code)
    {
        HttpRequest threads = HttpRequest.newBuilder(uri.resolve("/v1/thread")).header("X-Trino-User", "test").build();
        try (HttpClient client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).proxy(HttpClient.Builder.NO_PROXY).build()) {
            HttpResponse<String> response = client.sendAsync(threads, BodyHandlers.ofString()).join();
            assertThat(response.statusCode()).isEqualTo(200);
            return response.body().contains(code);
        }
    }
}
