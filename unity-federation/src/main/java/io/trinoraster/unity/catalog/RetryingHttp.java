package io.trinoraster.unity.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.google.common.collect.Comparators;
import io.trino.spi.TrinoException;

import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeParseException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;

import static io.trinoraster.unity.catalog.UnityErrorCode.UNITY_CATALOG_ERROR;
import static java.time.format.DateTimeFormatter.RFC_1123_DATE_TIME;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

/**
 * Sends requests with a time limit, and repeats those that the server turned away for now. Follows no redirect, which would carry the token elsewhere.
 */
final class RetryingHttp
        implements AutoCloseable
{
    private static final JsonMapper JSON = new JsonMapper();
    private static final Duration FIRST_PAUSE = Duration.ofMillis(100);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(10);
    private static final int READ_ATTEMPTS = 3;

    private final HttpClient client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Duration timeout;
    private final Duration maxRetryTime;

    RetryingHttp(UnityConfig config)
    {
        timeout = config.getRequestTimeout().toJavaTime();
        maxRetryTime = config.getMaxRetryTime().toJavaTime();
    }

    CatalogResponse send(HttpRequest.Builder builder)
    {
        HttpRequest request = builder.setHeader("User-Agent", UnityClient.USER_AGENT).setHeader("Accept", "application/json").build();
        Instant deadline = Instant.now().plus(maxRetryTime);
        Duration backoff = FIRST_PAUSE;
        try {
            while (true) {
                HttpResponse<byte[]> response = exchange(request);
                Duration pause = Comparators.max(backoff, retryAfter(response));
                boolean busy = response.statusCode() == 429 || response.statusCode() == 503;
                if (!busy || pause.compareTo(Duration.between(Instant.now(), deadline)) > 0) {
                    return new CatalogResponse(response.statusCode(), parse(response.body()));
                }
                Thread.sleep(pause);
                backoff = Comparators.min(backoff.multipliedBy(2), LONGEST_PAUSE);
            }
        }
        catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new TrinoException(UNITY_CATALOG_ERROR, "Interrupted while waiting for " + request.uri(), e);
        }
    }

    private HttpResponse<byte[]> exchange(HttpRequest request)
            throws InterruptedException
    {
        for (int attempt = 1; ; attempt++) {
            // A request's own time-out ends with the headers, and would let a stalled body hang
            CompletableFuture<HttpResponse<byte[]>> response = client.sendAsync(request, BodyHandlers.ofByteArray());
            try {
                return response.get(timeout.toMillis(), MILLISECONDS);
            }
            catch (TimeoutException e) {
                throw new TrinoException(UNITY_CATALOG_ERROR, "No answer from %s within %s ms (unity.request-timeout)".formatted(request.uri(), timeout.toMillis()), e);
            }
            catch (ExecutionException e) {
                // Any other request may have taken effect before the connection broke
                if (attempt == READ_ATTEMPTS || !request.method().equals("GET")) {
                    throw new TrinoException(UNITY_CATALOG_ERROR, "Cannot reach %s: %s".formatted(request.uri(), e.getCause()), e.getCause());
                }
            }
            finally {
                response.cancel(true);
            }
        }
    }

    private static Duration retryAfter(HttpResponse<?> response)
    {
        String value = response.headers().firstValue("Retry-After").orElse("0");
        if (value.matches("\\d{1,18}")) {
            return Duration.ofSeconds(Long.parseLong(value));
        }
        try {
            return Duration.between(Instant.now(), ZonedDateTime.parse(value, RFC_1123_DATE_TIME));
        }
        catch (DateTimeParseException _) {
            return Duration.ZERO;
        }
    }

    private static JsonNode parse(byte[] body)
    {
        try {
            return JSON.readTree(body);
        }
        catch (IOException _) {
            // Gateways answer in HTML, and the parser's own message would quote the body
            return MissingNode.getInstance();
        }
    }

    @Override
    public void close()
    {
        client.shutdownNow();
    }
}
