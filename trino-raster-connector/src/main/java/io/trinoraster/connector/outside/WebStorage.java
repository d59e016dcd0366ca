package io.trinoraster.connector.outside;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import io.trinoraster.connector.outside.WebClient.Answer;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.model.RasterException;

import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.zip.GZIPInputStream;

import static io.trinoraster.core.model.RasterException.Kind.DENIED;
import static java.lang.Math.toIntExact;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

/**
 * Files on a web server, and the answers of a web service.
 */
final class WebStorage
        implements Storage
{
    private static final Set<Integer> ABSENT = ImmutableSet.of(404, 410);
    private static final int MAX_COMPLAINT_LENGTH = 300;

    private final WebClient client;
    private final int readAhead;
    // The bytes that came with a look-up, or a whole file from a server without ranges
    private final Cache<WebFile, byte[]> downloads;

    WebStorage(WebClient client, RasterNodeConfig config)
    {
        this.client = requireNonNull(client, "client is null");
        this.readAhead = toIntExact(config.getReadAhead().toBytes());
        this.downloads = CacheBuilder.newBuilder()
                .concurrencyLevel(1)
                .maximumWeight(config.getMaxValueSize().toBytes())
                .<WebFile, byte[]>weigher((_, bytes) -> bytes.length)
                .expireAfterAccess(Duration.ofSeconds(10))
                .build();
    }

    @Override
    public Optional<StoredFile> find(FileLocation location)
            throws IOException
    {
        Answer answer = WebFile.requestStart(client, location, readAhead);
        return ABSENT.contains(answer.status()) ? Optional.empty() : Optional.of(WebFile.open(client, downloads, location, answer));
    }

    @Override
    public Optional<StoredFile> findSidecar(FileLocation location)
            throws IOException
    {
        // For a missing file servers also send 403, a page with 200, or a redirect to their login
        try {
            Answer answer = WebFile.requestStart(client, location, readAhead);
            boolean isPage = answer.headers().firstValue("Content-Type").orElse("").startsWith("text/html");
            boolean answers = answer.status() == WebFile.PARTIAL_CONTENT || (answer.status() == 200 && !isPage) || HttpSender.TRANSIENT.contains(answer.status());
            return answers ? Optional.of(WebFile.open(client, downloads, location, answer)) : Optional.empty();
        }
        catch (RasterException e) {
            if (e.kind() != DENIED) {
                throw e;
            }
            return Optional.empty();
        }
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
    public Document fetch(DocumentRequest request)
            throws IOException
    {
        Map<String, String> headers = ImmutableMap.<String, String>builder().putAll(request.headers()).put("Accept-Encoding", "gzip").buildKeepingLast();
        Answer answer = client.send(new DocumentRequest(request.address(), headers, request.postedJson()), _ -> HttpSender.upTo(Limits.maxValueBytes()), 0);
        if (ABSENT.contains(answer.status())) {
            throw new FileNotFoundException();
        }
        byte[] content = answer.body();
        if (content.length > 0 && answer.headers().firstValue("Content-Encoding").filter("gzip"::equalsIgnoreCase).isPresent()) {
            try (InputStream stream = new GZIPInputStream(new ByteArrayInputStream(content))) {
                content = Document.readLimited(answer.address(), stream);
            }
        }
        content = answer.token().redact(content);
        if (answer.status() != 200) {
            throw new IOException(answer.describeStatus() + complaint(answer, content));
        }
        return new Document(answer.address(), content);
    }

    // A service says there what is wrong with a search. Other refusals may quote a signature
    private static String complaint(Answer answer, byte[] content)
    {
        if ((answer.status() != 400 && answer.status() != 422) || content.length == 0) {
            return "";
        }
        return ": " + Ascii.truncate(CharMatcher.whitespace().trimAndCollapseFrom(new String(content, UTF_8), ' '), MAX_COMPLAINT_LENGTH, "...");
    }

    @Override
    public Optional<Iterator<ListedFile>> list(FileLocation folder, FileSelection selection)
    {
        return Optional.empty();
    }
}
