package io.trinoraster.testing.benchmark;

import com.google.common.base.Splitter;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

import static io.trinoraster.local.server.ChildProcess.LOOPBACK;
import static java.lang.Long.parseLong;
import static java.lang.Math.max;
import static java.lang.Math.min;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

/**
 * Stands for object storage: serves folders on loopback to web and S3 clients, and waits before each answer.
 * It knows GET and HEAD with one range, and checks no signature. It shares the cores with the engine that is timed,
 * so it keeps connections open and has the kernel send the files, which the JDK's web server cannot.
 */
final class DistantStore
        implements AutoCloseable
{
    private static final Duration DELAY = Duration.ofMillis(30);
    private static final Pattern RANGE = Pattern.compile("(?im)^Range: *bytes=(\\d*)-(\\d*)$");
    // A client may hang up on a range that it left open, and what it was sent until then counts
    private static final int COUNTED_BYTES = 256 << 10;

    private final ExecutorService executor = Executors.newCachedThreadPool(Thread.ofPlatform().daemon().factory());
    private final Map<String, Path> buckets = new ConcurrentHashMap<>();
    private final AtomicLong requests = new AtomicLong();
    private final AtomicLong bytes = new AtomicLong();
    private final ServerSocketChannel listener;

    DistantStore()
            throws IOException
    {
        listener = ServerSocketChannel.open().bind(new InetSocketAddress(LOOPBACK, 0), 1024);
        executor.submit(() -> {
            while (listener.isOpen()) {
                SocketChannel client = listener.accept();
                executor.submit(() -> serve(client));
            }
            return null;
        });
    }

    URI endpoint()
    {
        return URI.create("http://%s:%s".formatted(LOOPBACK, listener.socket().getLocalPort()));
    }

    void addBucket(String name, Path folder)
    {
        buckets.put(name, folder);
    }

    /**
     * An address of the file, with its neighbours beside it, that no cache has seen.
     */
    String newAddress(Path file)
    {
        String bucket = "run-" + buckets.size();
        addBucket(bucket, file.getParent());
        return "%s/%s/%s".formatted(endpoint(), bucket, file.getFileName());
    }

    long requests()
    {
        return requests.get();
    }

    long bytes()
    {
        return bytes.get();
    }

    private Void serve(SocketChannel client)
            throws IOException, InterruptedException
    {
        try (client) {
            client.setOption(StandardSocketOptions.TCP_NODELAY, true);
            BufferedReader lines = new BufferedReader(new InputStreamReader(client.socket().getInputStream(), ISO_8859_1));
            for (String request = lines.readLine(); request != null; request = lines.readLine()) {
                List<String> headers = lines.lines().takeWhile(line -> !line.isEmpty()).toList();
                requests.incrementAndGet();
                Thread.sleep(DELAY);
                List<String> words = Splitter.on(' ').splitToList(request);
                answer(client, words.get(0), find(URI.create(words.get(1)).getPath()), RANGE.matcher(String.join("\n", headers)).results().findFirst());
            }
            return null;
        }
    }

    private Optional<Path> find(String path)
    {
        List<String> bucketAndKey = Splitter.on('/').omitEmptyStrings().limit(2).splitToList(path);
        if (bucketAndKey.size() < 2) {
            return Optional.empty();
        }
        return Optional.ofNullable(buckets.get(bucketAndKey.getFirst()))
                .flatMap(folder -> Optional.of(folder.resolve(bucketAndKey.getLast()).normalize()).filter(file -> file.startsWith(folder)))
                .filter(Files::isRegularFile);
    }

    private void answer(SocketChannel client, String method, Optional<Path> file, Optional<MatchResult> range)
            throws IOException
    {
        if (file.isEmpty()) {
            sendHead(client, "404 Not Found", 0);
            return;
        }
        try (FileChannel content = FileChannel.open(file.get())) {
            long size = content.size();
            String first = range.map(match -> match.group(1)).orElse("0");
            String last = range.map(match -> match.group(2)).orElse("");
            long start = first.isEmpty() ? max(0, size - parseLong(last)) : parseLong(first);
            long end = first.isEmpty() || last.isEmpty() ? size : min(size, parseLong(last) + 1);
            if (range.isPresent() && start >= end) {
                sendHead(client, "416 Range Not Satisfiable\r\nContent-Range: bytes */" + size, 0);
                return;
            }
            sendHead(client, range.isEmpty() ? "200 OK" : "206 Partial Content\r\nContent-Range: bytes %s-%s/%s".formatted(start, end - 1, size), end - start);
            while (method.equals("GET") && start < end) {
                long sent = content.transferTo(start, min(COUNTED_BYTES, end - start), client);
                bytes.addAndGet(sent);
                start += sent;
            }
        }
    }

    private static void sendHead(SocketChannel client, String status, long length)
            throws IOException
    {
        // No file changes while it is served
        client.write(ISO_8859_1.encode("HTTP/1.1 %s\r\nContent-Length: %s\r\nAccept-Ranges: bytes\r\nETag: \"1\"\r\nLast-Modified: Mon, 01 Jan 2024 00:00:00 GMT\r\n\r\n".formatted(status, length)));
    }

    @Override
    public void close()
    {
        executor.shutdownNow();
        try {
            listener.close();
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
