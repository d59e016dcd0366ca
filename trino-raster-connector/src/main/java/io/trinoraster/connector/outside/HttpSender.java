package io.trinoraster.connector.outside;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableSet;
import com.google.common.primitives.Longs;
import io.trinoraster.core.model.Cancellation;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandler;
import java.net.http.HttpResponse.BodySubscriber;
import java.net.http.HttpResponse.BodySubscribers;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

import static java.lang.Math.ceilDiv;
import static java.lang.Math.max;
import static java.lang.Math.min;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

/**
 * Sends one request to one address within a time limit, and again after a fault that may pass. It follows no redirect.
 */
final class HttpSender
{
    static final int ATTEMPTS = 4;
    static final int BYTES_PER_TIMEOUT = 8 << 20;
    static final Set<Integer> TRANSIENT = ImmutableSet.of(408, 429, 500, 502, 503, 504);

    private static final long FIRST_PAUSE_MILLIS = 100;

    private final Duration timeout;
    private final Supplier<HttpClient> client = Suppliers.memoize(() -> HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .followRedirects(HttpClient.Redirect.NEVER)
            .build());

    HttpSender(Duration timeout)
    {
        this.timeout = requireNonNull(timeout, "timeout is null");
    }

    /**
     * @param expectedBytes a long answer is given more time
     */
    HttpResponse<byte[]> send(HttpRequest.Builder builder, BodyHandler<byte[]> body, long expectedBytes)
            throws IOException
    {
        HttpRequest request = builder.setHeader("User-Agent", "trino-raster").build();
        long millis = timeout.toMillis() * max(1, ceilDiv(expectedBytes, BYTES_PER_TIMEOUT));
        try {
            for (int attempt = 1; attempt < ATTEMPTS; attempt++) {
                long pause = FIRST_PAUSE_MILLIS << (attempt - 1);
                try {
                    HttpResponse<byte[]> response = sendOnce(request, body, millis);
                    if (!TRANSIENT.contains(response.statusCode())) {
                        return response;
                    }
                    long asked = response.headers().firstValue("Retry-After").map(Longs::tryParse).orElse(0L);
                    pause = max(pause, min(SECONDS.toMillis(asked), timeout.toMillis()));
                }
                catch (IOException _) {
                    // The last attempt reports its own failure
                }
                Thread.sleep(pause);
            }
            return sendOnce(request, body, millis);
        }
        catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw Cancellation.cancelled();
        }
    }

    // The client's own time limit ends with the headers, and would let a body stall for ever
    private HttpResponse<byte[]> sendOnce(HttpRequest request, BodyHandler<byte[]> body, long millis)
            throws IOException, InterruptedException
    {
        CompletableFuture<HttpResponse<byte[]>> response = client.get().sendAsync(request, body);
        try {
            return response.get(millis, MILLISECONDS);
        }
        catch (TimeoutException _) {
            throw new IOException("no full answer within %s ms (raster.http.timeout)".formatted(millis));
        }
        catch (ExecutionException e) {
            throw new IOException("the request failed", e.getCause());
        }
        finally {
            response.cancel(true);
        }
    }

    static BodyHandler<byte[]> successUpTo(long bytes)
    {
        return response -> response.statusCode() == 200 ? upTo(bytes) : unread();
    }

    static BodySubscriber<byte[]> upTo(long bytes)
    {
        return BodySubscribers.limiting(BodySubscribers.ofByteArray(), bytes);
    }

    /**
     * Hangs up, for a body that may be a whole large file.
     */
    static BodySubscriber<byte[]> unread()
    {
        return BodySubscribers.mapping(BodySubscribers.ofInputStream(), stream -> {
            try {
                stream.close();
                return new byte[0];
            }
            catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }
}
