package io.trinoraster.connector.outside;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableSet;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.RasterException;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodySubscriber;
import java.net.http.HttpResponse.BodySubscribers;
import java.net.http.HttpResponse.ResponseInfo;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeParseException;
import java.util.Iterator;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import static io.trinoraster.core.model.RasterException.Kind.DENIED;
import static java.lang.Math.min;
import static java.time.format.DateTimeFormatter.RFC_1123_DATE_TIME;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

/**
 * Public files on a web server, by range requests without credentials. Every redirect must stay in the allowed locations.
 */
final class WebStorage
        implements Storage
{
    static final int MAX_REDIRECTS = 5;
    static final int ATTEMPTS = 4;

    private static final int FIRST_PAUSE_MILLIS = 100;
    // So that the time limit suits any size of read
    private static final int MAX_RANGE_BYTES = 8 << 20;
    private static final int PARTIAL_CONTENT = 206;
    private static final int RANGE_NOT_SATISFIABLE = 416;
    private static final Set<Integer> ABSENT = ImmutableSet.of(404, 410);
    private static final Set<Integer> REDIRECTS = ImmutableSet.of(301, 302, 303, 307, 308);
    private static final Set<Integer> TRANSIENT = ImmutableSet.of(408, 429, 500, 502, 503, 504);
    private static final Pattern CONTENT_RANGE = Pattern.compile("bytes (\\d{1,18})-\\d+/(\\d{1,18})");

    private final AllowList readable;
    private final Duration timeout;
    private final Supplier<HttpClient> client = Suppliers.memoize(() -> HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .followRedirects(HttpClient.Redirect.NEVER)
            .build());

    WebStorage(AllowList readable, Duration timeout)
    {
        this.readable = requireNonNull(readable, "readable is null");
        this.timeout = requireNonNull(timeout, "timeout is null");
    }

    private record Identity(long length, Optional<String> entityTag, Optional<String> lastModified)
    {
        Optional<Instant> modified()
        {
            try {
                return lastModified.map(text -> ZonedDateTime.parse(text, RFC_1123_DATE_TIME).toInstant());
            }
            catch (DateTimeParseException _) {
                return Optional.empty();
            }
        }
    }

    @Override
    public Optional<StoredFile> find(FileLocation location)
            throws IOException
    {
        // Not HEAD, which the signed address behind a redirect often refuses
        HttpResponse<byte[]> response = get(location, 0, 1);
        return ABSENT.contains(response.statusCode()) ? Optional.empty() : Optional.of(storedFile(location, response));
    }

    @Override
    public Optional<StoredFile> findSidecar(FileLocation location)
            throws IOException
    {
        // For a missing file servers also send 403, a page with 200, or a redirect to their login
        try {
            HttpResponse<byte[]> response = get(location, 0, 1);
            boolean answers = response.statusCode() == PARTIAL_CONTENT || TRANSIENT.contains(response.statusCode());
            return answers ? Optional.of(storedFile(location, response)) : Optional.empty();
        }
        catch (RasterException e) {
            if (e.kind() != DENIED) {
                throw e;
            }
            return Optional.empty();
        }
    }

    private StoredFile storedFile(FileLocation location, HttpResponse<byte[]> response)
            throws IOException
    {
        Identity identity = response.statusCode() == RANGE_NOT_SATISFIABLE ? new Identity(0, Optional.empty(), Optional.empty()) : identify(response, 0);
        Instant modified = identity.modified().orElseGet(Instant::now);
        // Many servers make their entity tags from the length and the second, so a tag alone does not tell new files apart
        String version = identity.entityTag().orElse("");
        if (identity.modified().isPresent() || identity.entityTag().isEmpty()) {
            version += StoredFile.versionByTime(identity.length(), modified);
        }
        return new StoredFile(identity.length(), modified, version, (position, target, offset, length) -> {
            for (int done = 0; done < length; done += MAX_RANGE_BYTES) {
                int size = min(MAX_RANGE_BYTES, length - done);
                HttpResponse<byte[]> part = get(location, position + done, size);
                if (!identify(part, position + done).equals(identity)) {
                    throw Storage.changed();
                }
                if (part.body().length != size) {
                    throw new IOException("the server sent %s of %s bytes".formatted(part.body().length, size));
                }
                System.arraycopy(part.body(), 0, target, offset + done, size);
            }
        });
    }

    private static Identity identify(HttpResponse<byte[]> response, long position)
            throws IOException
    {
        if (response.statusCode() == 200) {
            throw new IOException("the server does not answer range requests");
        }
        if (response.statusCode() != PARTIAL_CONTENT) {
            throw new IOException("the server answered with status " + response.statusCode());
        }
        HttpHeaders headers = response.headers();
        Matcher range = CONTENT_RANGE.matcher(headers.firstValue("Content-Range").orElse(""));
        if (!range.matches() || Long.parseLong(range.group(1)) != position) {
            throw new IOException("the server sent another range than the one requested");
        }
        return new Identity(Long.parseLong(range.group(2)), headers.firstValue("ETag"), headers.firstValue("Last-Modified"));
    }

    private HttpResponse<byte[]> get(FileLocation location, long position, int length)
            throws IOException
    {
        URI uri = URI.create(location.toString());
        for (int redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
            HttpRequest request = HttpRequest.newBuilder(uri)
                    .header("Range", "bytes=%s-%s".formatted(position, position + length - 1))
                    .header("User-Agent", "trino-raster")
                    .build();
            HttpResponse<byte[]> response = sendWithRetries(request, length);
            if (!REDIRECTS.contains(response.statusCode())) {
                return response;
            }
            uri = redirect(location, uri, response.headers().firstValue("Location").orElseThrow(() -> new IOException("the server redirects to nowhere")));
        }
        throw new IOException("more than %s redirects".formatted(MAX_REDIRECTS));
    }

    // A redirect's query may be a signature, which must reach no message
    private URI redirect(FileLocation origin, URI from, String header)
            throws IOException
    {
        URI target;
        FileLocation location;
        try {
            target = from.resolve(header);
            location = FileLocation.parse(target.getScheme() + "://" + target.getRawAuthority() + target.getRawPath());
        }
        catch (IllegalArgumentException | RasterException _) {
            throw new IOException("the server redirects to a malformed address");
        }
        if (!location.isWeb() || !readable.allows(location)) {
            throw new RasterException(DENIED, "%s redirects to %s, which is not a web location in raster.external-locations".formatted(origin, location));
        }
        return URI.create(location + (target.getRawQuery() == null ? "" : "?" + target.getRawQuery()));
    }

    private HttpResponse<byte[]> sendWithRetries(HttpRequest request, int length)
            throws IOException
    {
        try {
            for (int attempt = 1; attempt < ATTEMPTS; attempt++) {
                try {
                    HttpResponse<byte[]> response = send(request, length);
                    if (!TRANSIENT.contains(response.statusCode())) {
                        return response;
                    }
                }
                catch (IOException _) {
                    // The last attempt reports its own failure
                }
                Thread.sleep((long) FIRST_PAUSE_MILLIS << (attempt - 1));
            }
            return send(request, length);
        }
        catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw Cancellation.cancelled();
        }
    }

    // The client's own time limit ends with the headers, and would let a body stall for ever
    private HttpResponse<byte[]> send(HttpRequest request, int length)
            throws IOException, InterruptedException
    {
        CompletableFuture<HttpResponse<byte[]>> response = client.get().sendAsync(request, info -> body(info, length));
        try {
            return response.get(timeout.toMillis(), MILLISECONDS);
        }
        catch (TimeoutException _) {
            throw new IOException("no full answer within %s ms (raster.http.timeout)".formatted(timeout.toMillis()));
        }
        catch (ExecutionException e) {
            throw new IOException("the request failed", e.getCause());
        }
        finally {
            response.cancel(true);
        }
    }

    private static BodySubscriber<byte[]> body(ResponseInfo response, int length)
    {
        if (response.statusCode() == PARTIAL_CONTENT) {
            return BodySubscribers.limiting(BodySubscribers.ofByteArray(), length);
        }
        // Any other body may be a whole large file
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

    @Override
    public byte[] readWhole(FileLocation location, int length)
            throws IOException
    {
        StoredFile file = find(location).orElseThrow(FileNotFoundException::new);
        if (file.length() != length) {
            throw Storage.changed();
        }
        byte[] content = new byte[length];
        file.reader().read(0, content, 0, length);
        return content;
    }

    @Override
    public Optional<Iterator<ListedFile>> list(FileLocation folder, FileSelection selection)
    {
        return Optional.empty();
    }
}
