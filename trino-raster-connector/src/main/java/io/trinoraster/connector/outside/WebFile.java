package io.trinoraster.connector.outside;

import com.google.common.cache.Cache;
import com.google.common.collect.ImmutableMap;
import io.trinoraster.connector.outside.WebClient.Answer;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.memory.MemoryBudget;

import java.io.IOException;
import java.net.http.HttpHeaders;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import static io.trinoraster.connector.outside.HttpSender.BYTES_PER_TIMEOUT;
import static io.trinoraster.connector.outside.HttpSender.unread;
import static io.trinoraster.connector.outside.HttpSender.upTo;
import static java.lang.Math.min;
import static java.lang.Math.toIntExact;
import static java.time.format.DateTimeFormatter.RFC_1123_DATE_TIME;

/**
 * One version of a file on a web server. It is read by ranges, or from a whole copy if the server has none.
 */
final class WebFile
{
    static final int PARTIAL_CONTENT = 206;

    private static final int RANGE_NOT_SATISFIABLE = 416;
    private static final Pattern CONTENT_RANGE = Pattern.compile("bytes (\\d{1,18})-\\d+/(\\d{1,18})");

    private final WebClient client;
    private final Cache<WebFile, byte[]> downloads;
    private final Address origin;
    private final Identity identity;
    private final boolean hasRanges;
    // Where the redirects ended, which spares them until that address's signature expires
    private volatile Address target;

    private record Identity(long length, Optional<String> entityTag, Optional<String> lastModified)
    {
        Identity(long length, HttpHeaders headers)
        {
            this(length, headers.firstValue("ETag"), headers.firstValue("Last-Modified"));
        }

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

    private WebFile(WebClient client, Cache<WebFile, byte[]> downloads, FileLocation location, Answer start)
            throws IOException
    {
        this.client = client;
        this.downloads = downloads;
        this.origin = Address.of(location);
        this.target = start.address();
        this.hasRanges = start.status() != 200;
        this.identity = switch (start.status()) {
            case 200 -> new Identity(start.headers().firstValueAsLong("Content-Length").orElse(start.body().length), start.headers());
            case RANGE_NOT_SATISFIABLE -> new Identity(0, Optional.empty(), Optional.empty());
            default -> identify(start, 0);
        };
    }

    /**
     * Not HEAD, which the signed address behind a redirect often refuses, and after which the header would take a second request.
     */
    static Answer requestStart(WebClient client, FileLocation location, int length)
            throws IOException
    {
        return client.send(range(Address.of(location), 0, length), response -> {
            if (response.statusCode() != 200) {
                return response.statusCode() == PARTIAL_CONTENT ? upTo(length) : unread();
            }
            // Without a stated length, only reading it all tells how long the file is
            OptionalLong stated = response.headers().firstValueAsLong("Content-Length");
            return stated.orElse(0) <= length ? upTo(Limits.maxValueBytes()) : unread();
        }, length);
    }

    static StoredFile open(WebClient client, Cache<WebFile, byte[]> downloads, FileLocation location, Answer start)
            throws IOException
    {
        WebFile file = new WebFile(client, downloads, location, start);
        if (start.body().length > 0) {
            downloads.put(file, start.body());
        }
        Identity identity = file.identity;
        Instant modified = identity.modified().orElseGet(Instant::now);
        // Many servers make their entity tags from the length and the second, so a tag alone does not tell new files apart
        String version = identity.entityTag().orElse("");
        if (identity.modified().isPresent() || identity.entityTag().isEmpty()) {
            version += StoredFile.versionByTime(identity.length(), modified);
        }
        return new StoredFile(identity.length(), modified, version, file::read);
    }

    private void read(long position, byte[] buffer, int offset, int length)
            throws IOException
    {
        byte[] start = hasRanges ? downloads.getIfPresent(this) : whole();
        if (start != null && position + length <= start.length) {
            System.arraycopy(start, toIntExact(position), buffer, offset, length);
            return;
        }
        for (int done = 0; done < length; done += BYTES_PER_TIMEOUT) {
            int size = min(BYTES_PER_TIMEOUT, length - done);
            System.arraycopy(readRange(position + done, size), 0, buffer, offset + done, size);
        }
    }

    private byte[] readRange(long position, int length)
            throws IOException
    {
        Answer answer = requestRange(target, position, length);
        if (answer.status() != PARTIAL_CONTENT && !target.equals(origin)) {
            answer = requestRange(origin, position, length);
            target = answer.address();
        }
        if (!identify(answer, position).equals(identity)) {
            throw Storage.changed();
        }
        if (answer.body().length != length) {
            throw new IOException("the server sent %s of %s bytes".formatted(answer.body().length, length));
        }
        return answer.body();
    }

    private Answer requestRange(Address address, long position, int length)
            throws IOException
    {
        return client.send(range(address, position, length), response -> response.statusCode() == PARTIAL_CONTENT ? upTo(length) : unread(), length);
    }

    private byte[] whole()
            throws IOException
    {
        byte[] known = downloads.getIfPresent(this);
        if (known != null) {
            return known;
        }
        if (identity.length() > Limits.maxValueBytes()) {
            throw new IOException("the server does not answer range requests, and the file is larger than raster.max-value-size. Copy it to a disk or an object store");
        }
        // The pieces as they arrive, and their join
        MemoryBudget.reserveCopies(2 * identity.length());
        return download();
    }

    private synchronized byte[] download()
            throws IOException
    {
        byte[] known = downloads.getIfPresent(this);
        if (known != null) {
            return known;
        }
        Answer answer = client.send(DocumentRequest.of(origin), HttpSender.successUpTo(Limits.maxValueBytes()), identity.length());
        if (answer.status() != 200) {
            throw new IOException(answer.describeStatus());
        }
        if (!new Identity(answer.body().length, answer.headers()).equals(identity)) {
            throw Storage.changed();
        }
        downloads.put(this, answer.body());
        return answer.body();
    }

    private static DocumentRequest range(Address address, long position, int length)
    {
        return new DocumentRequest(address, ImmutableMap.of("Range", "bytes=%s-%s".formatted(position, position + length - 1)), Optional.empty());
    }

    private static Identity identify(Answer answer, long position)
            throws IOException
    {
        if (answer.status() == 200) {
            throw new IOException("the server no longer answers range requests");
        }
        if (answer.status() != PARTIAL_CONTENT) {
            throw new IOException(answer.describeStatus());
        }
        Matcher range = CONTENT_RANGE.matcher(answer.headers().firstValue("Content-Range").orElse(""));
        if (!range.matches() || Long.parseLong(range.group(1)) != position) {
            throw new IOException("the server sent another range than the one requested");
        }
        return new Identity(Long.parseLong(range.group(2)), answer.headers());
    }
}
