package io.trinoraster.testing.benchmark;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;

import static java.net.http.HttpResponse.BodyHandlers.ofString;
import static org.assertj.core.api.Assertions.assertThat;

final class TestDistantStore
{
    @Test
    void testRangesAndCounts(@TempDir Path folder)
            throws Exception
    {
        Path file = Files.writeString(Files.createDirectory(folder.resolve("served")).resolve("digits"), "0123456789");
        Files.writeString(folder.resolve("outside"), "not served");
        try (DistantStore store = new DistantStore(); HttpClient client = HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build()) {
            String address = store.newAddress(file);
            assertThat(store.newAddress(file)).isNotEqualTo(address);

            HttpResponse<String> middle = client.send(request(address).header("Range", "bytes=2-4").build(), ofString());
            assertThat(middle.body()).isEqualTo("234");
            assertThat(middle.headers().firstValue("Content-Range")).hasValue("bytes 2-4/10");
            assertThat(client.send(request(address).header("Range", "bytes=8-99").build(), ofString()).body()).isEqualTo("89");
            assertThat(client.send(request(address).header("Range", "bytes=6-").build(), ofString()).body()).isEqualTo("6789");
            assertThat(client.send(request(address).header("Range", "bytes=-1").build(), ofString()).body()).isEqualTo("9");
            assertThat(client.send(request(address).build(), ofString()).body()).isEqualTo("0123456789");
            assertThat(client.send(request(address).HEAD().build(), ofString()).headers().firstValue("Content-Length")).hasValue("10");
            assertThat(client.send(request(address).header("Range", "bytes=10-").build(), ofString()).statusCode()).isEqualTo(416);
            assertThat(client.send(request(address.replace("digits", "../outside")).build(), ofString()).statusCode()).isEqualTo(404);

            assertThat(store.requests()).isEqualTo(8);
            assertThat(store.bytes()).isEqualTo(3 + 2 + 4 + 1 + 10);
        }
    }

    private static HttpRequest.Builder request(String address)
    {
        return HttpRequest.newBuilder(URI.create(address));
    }
}
