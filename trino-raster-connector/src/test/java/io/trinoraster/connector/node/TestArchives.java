package io.trinoraster.connector.node;

import com.google.common.base.Throwables;
import com.google.common.collect.ImmutableMap;
import com.google.inject.Injector;
import io.airlift.bootstrap.LifeCycleManager;
import io.trinoraster.connector.outside.Address;
import io.trinoraster.connector.outside.DocumentRequest;
import io.trinoraster.connector.outside.LoopbackServer;
import io.trinoraster.connector.outside.LoopbackServer.Request;
import io.trinoraster.connector.outside.OutsideFiles;
import io.trinoraster.core.io.OutsideFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;

import static io.trinoraster.connector.outside.LoopbackServer.redirect;
import static io.trinoraster.connector.outside.LoopbackServer.send;
import static io.trinoraster.connector.outside.LoopbackServer.sendRange;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestArchives
{
    private static final String SECRET = "very-secret-0123456789";
    private static final int FAR = 90_000;

    private final byte[] content = new byte[100_000];
    private final LoopbackServer archive = new LoopbackServer();
    private final LoopbackServer other = new LoopbackServer();
    private Injector injector;

    TestArchives()
    {
        new Random(1).nextBytes(content);
    }

    @AfterEach
    void stop()
    {
        archive.close();
        other.close();
        if (injector != null) {
            injector.getInstance(LifeCycleManager.class).stop();
        }
    }

    private OutsideFiles start(Map<String, String> settings)
    {
        injector = RasterNode.createInjector(settings);
        return injector.getInstance(OutsideFiles.class);
    }

    private OutsideFiles startWith(String setting, String value)
    {
        return start(ImmutableMap.of(
                "raster.external-locations", other.root() + "," + archive.root() + "/public",
                "raster.archive.a.locations", archive.root() + "/data," + archive.root() + "/more",
                "raster.archive.a." + setting, value));
    }

    private void assertReads(OutsideFile file, int position)
    {
        assertThat(file.length()).isEqualTo(content.length);
        assertThat(file.read(position, 10)).isEqualTo(Arrays.copyOfRange(content, position, position + 10));
    }

    @Test
    void testBearerTokenStaysWithItsPrefix()
    {
        AtomicInteger signature = new AtomicInteger();
        archive.on("/data", (_, exchange) -> redirect(exchange, other.root() + "/signed?signature=" + signature));
        archive.on("/public", (_, exchange) -> sendRange(exchange, content));
        other.on("/", (request, exchange) -> {
            if (request.target().endsWith("=" + signature)) {
                sendRange(exchange, content);
            }
            else {
                send(exchange, 403, "expired");
            }
        });
        OutsideFiles files = startWith("bearer-token", SECRET);
        OutsideFile file = files.open(archive.root() + "/data/a");
        assertReads(file, 0);
        assertThat(other.requests()).as("the header comes with the look-up").hasSize(1);
        assertReads(file, FAR);
        assertThat(archive.requests()).as("the redirect is remembered").hasSize(1);
        signature.incrementAndGet();
        assertReads(file, FAR);
        assertReads(files.open(archive.root() + "/public/a"), 0);

        assertThat(archive.requests()).extracting(request -> request.headers().getFirst("Authorization")).containsExactly("Bearer " + SECRET, "Bearer " + SECRET, null);
        assertThat(other.requests()).noneMatch(request -> request.headers().containsKey("Authorization"));
    }

    @Test
    void testQueryTokenIsTakenOutOfWhatTheServerRepeats()
    {
        String token = "v=1&sig=" + SECRET + "%2B%3D";
        archive.on("/data/moved", (_, exchange) -> redirect(exchange, other.root() + "/a?own=2&" + exchange.getRequestURI().getQuery()));
        archive.on("/data/nested", (_, exchange) -> redirect(exchange, other.root() + "/a?from=sig%3D" + SECRET + "%252b%253d"));
        archive.on("/data/denied", (_, exchange) -> redirect(exchange, "/closed/" + exchange.getRequestURI().getRawQuery()));
        archive.on("/data/bad", (request, exchange) -> send(exchange, 400, "Cannot parse " + request.target()));
        archive.on("/data/echo", (request, exchange) -> send(exchange, 200, request.target()));
        other.on("/", (_, exchange) -> sendRange(exchange, content));
        OutsideFiles files = startWith("query-token", "?" + token);

        assertReads(files.open(archive.root() + "/data/moved"), FAR);
        assertReads(files.open(archive.root() + "/data/nested"), 0);
        assertThat(archive.requests()).extracting(Request::target).containsExactly("/data/moved?" + token, "/data/nested?" + token);
        assertThat(other.requests()).extracting(Request::target).containsExactly("/a?own=2", "/a?own=2", "/a");

        Address base = Address.ofLocation(archive.root() + "/data/");
        assertThat(files.fetch(DocumentRequest.of(base.resolve("echo?page=2"))).content()).asString(UTF_8).isEqualTo("/data/echo?page=2&v=1&REDACTED-TOKEN");
        assertThat(files.withoutToken(base.resolve("echo?page=2&v=1&REDACTED-TOKEN")).query()).isEqualTo("page=2");
        ImmutableMap.of("bad", "Cannot parse /data/bad", "denied", "raster.external-locations").forEach((name, message) -> assertThatThrownBy(() -> files.fetch(DocumentRequest.of(base.resolve(name))))
                .hasMessageContaining(message)
                .satisfies(failure -> assertThat(Throwables.getStackTraceAsString(failure)).doesNotContain(SECRET)));
    }

    @Test
    void testContainerTokensAreRenewed()
    {
        AtomicInteger issued = new AtomicInteger();
        AtomicInteger oldestValid = new AtomicInteger();
        other.on("/token", (_, exchange) -> {
            int number = issued.incrementAndGet();
            // The first is about to expire
            send(exchange, 200, "{\"msft:expiry\": \"%s\", \"token\": \"n=%s&sig=%s\"}".formatted(Instant.now().plusSeconds(number == 1 ? 60 : 3600), number, SECRET));
        });
        archive.on("/", (request, exchange) -> {
            if (Integer.parseInt(request.target().replaceAll(".*n=|&.*", "")) >= oldestValid.get()) {
                sendRange(exchange, content);
            }
            else {
                send(exchange, 403, request.target());
            }
        });
        OutsideFiles files = start(ImmutableMap.of(
                "raster.archive.a.locations", archive.root(),
                "raster.archive.a.token-service", other.root() + "/token",
                "raster.archive.a.token-service-key", "subscriber"));
        OutsideFile file = files.open(archive.root() + "/data/a");
        assertReads(file, FAR);
        assertReads(files.open(archive.root() + "/data/b"), FAR);
        assertThat(issued).hasValue(2);
        oldestValid.set(3);
        assertReads(file, FAR);
        assertReads(files.open(archive.root() + "/more/a"), 0);
        assertThat(other.requests()).extracting(Request::target).containsExactly("/token/127/data", "/token/127/data", "/token/127/data", "/token/127/more");
        assertThat(other.requests()).allMatch(request -> request.headers().getFirst("Ocp-Apim-Subscription-Key").equals("subscriber"));
        assertThat(archive.requests()).noneMatch(request -> request.headers().containsKey("Ocp-Apim-Subscription-Key"));

        oldestValid.set(100);
        assertThatThrownBy(() -> assertReads(file, FAR)).hasMessageContaining("status 403").hasMessageNotContaining(SECRET);
    }

    // What is sent to S3 shows only in the headers, so a server that has no objects is enough
    @Test
    void testEachBucketHasItsOwnSettings()
    {
        archive.on("/", (_, exchange) -> send(exchange, 404, ""));
        ImmutableMap.Builder<String, String> settings = ImmutableMap.<String, String>builder()
                .put("raster.archive.open.locations", "s3://bucket")
                .put("raster.archive.open.s3.region", "us-west-2")
                .put("raster.archive.open.s3.auth-type", "ANONYMOUS")
                .put("raster.archive.paid.locations", "s3://bucket/paid")
                .put("raster.archive.paid.s3.region", "eu-central-1")
                .put("raster.archive.paid.s3.requester-pays", "true")
                .put("raster.archive.paid.s3.aws-access-key", "payer")
                .put("raster.archive.paid.s3.aws-secret-key", SECRET);
        for (String name : List.of("open", "paid")) {
            settings.put("raster.archive.%s.s3.endpoint".formatted(name), archive.root()).put("raster.archive.%s.s3.path-style-access".formatted(name), "true");
        }
        OutsideFiles files = start(settings.buildOrThrow());
        assertThat(files.find("s3://bucket/paid-not/a")).isEmpty();
        assertThat(files.find("s3://bucket/paid/a")).isEmpty();
        assertThatThrownBy(() -> files.find("s3://another/a")).hasMessageContaining("raster.external-locations");

        assertThat(archive.requests()).extracting(request -> request.headers().getFirst("x-amz-request-payer")).containsExactly(null, "requester");
        assertThat(archive.requests().getFirst().headers().getFirst("Authorization")).isNull();
        assertThat(archive.requests().getLast().headers().getFirst("Authorization")).contains("Credential=payer/", "/eu-central-1/s3/");
    }

    @Test
    void testServerWithoutRanges()
    {
        other.on("/", (request, exchange) -> {
            exchange.sendResponseHeaders(200, request.target().equals("/chunked") ? 0 : content.length);
            exchange.getResponseBody().write(content);
        });
        OutsideFiles files = start(ImmutableMap.of("raster.external-locations", other.root()));
        for (String name : List.of("/chunked", "/sized")) {
            OutsideFile file = files.open(other.root() + name);
            assertReads(file, FAR);
            assertThat(file.read(0, content.length)).isEqualTo(content);
        }
        assertThat(other.requests()).extracting(Request::target).containsExactly("/chunked", "/sized", "/sized");
    }

    @Test
    void testWrongSettingsStopStartUp()
    {
        ImmutableMap.of(
                        "bearer-token", "without spaces",
                        "query-token", "name=value",
                        "token-service-key", "no token-service",
                        "s3.aws-secret-key", "raster.archive.a.s3.aws-secret-key",
                        "token", "raster.archive.a.token")
                .forEach((setting, message) -> assertThatThrownBy(() -> startWith(setting, "Bearer " + SECRET))
                        .hasMessageContaining(message)
                        .satisfies(failure -> assertThat(Throwables.getStackTraceAsString(failure)).doesNotContain(SECRET)));
        assertThatThrownBy(() -> start(ImmutableMap.of("raster.archive.a.bearer-token", SECRET))).hasMessageContaining("raster.archive.a.locations").hasMessageNotContaining(SECRET);
    }
}
