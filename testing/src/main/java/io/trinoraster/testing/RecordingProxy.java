package io.trinoraster.testing;

import com.google.common.collect.ImmutableList;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.function.Function;
import java.util.regex.Pattern;

import static io.trinoraster.local.server.ChildProcess.LOOPBACK;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.concurrent.Executors.newVirtualThreadPerTaskExecutor;

/**
 * Stands before an HTTP server on loopback, records its requests, and spoils the chosen ones.
 * It passes bytes on as they are, so signatures hold, and takes one request on each connection.
 */
public final class RecordingProxy
        implements AutoCloseable
{
    private static final Pattern RANGE = Pattern.compile("(?im)^Range: *(.*)$");
    private static final String END_OF_HEAD = "\r\n\r\n";

    private final int serverPort;
    private final ServerSocket listener;
    private final ExecutorService executor = newVirtualThreadPerTaskExecutor();
    private final Queue<Request> requests = new ConcurrentLinkedQueue<>();
    private volatile Function<Request, Fault> faults = _ -> Fault.NONE;

    public enum Fault
    {
        NONE,
        /**
         * Answers 503.
         */
        UNAVAILABLE,
        /**
         * Answers 403.
         */
        FORBIDDEN,
        /**
         * Never answers.
         */
        STALL,
        /**
         * Sends half of the body, and hangs up.
         */
        CUT_SHORT,
        /**
         * Lets the server act, and hangs up in place of its answer.
         */
        ANSWER_LOST,
    }

    /**
     * @param target the path and the query
     */
    public record Request(String method, String target, Optional<String> range) {}

    public RecordingProxy(int serverPort)
            throws IOException
    {
        this.serverPort = serverPort;
        listener = new ServerSocket(0, 512, InetAddress.ofLiteral(LOOPBACK));
        executor.submit(() -> {
            while (!listener.isClosed()) {
                Socket client = listener.accept();
                executor.submit(() -> serve(client));
            }
            return null;
        });
    }

    public int port()
    {
        return listener.getLocalPort();
    }

    public List<Request> requests()
    {
        return ImmutableList.copyOf(requests);
    }

    public void injectFaults(Function<Request, Fault> faults)
    {
        this.faults = faults;
    }

    /**
     * Forgets the requests and the faults.
     */
    public void reset()
    {
        requests.clear();
        faults = _ -> Fault.NONE;
    }

    private Request serve(Socket client)
            throws IOException
    {
        try (client) {
            client.setTcpNoDelay(true);
            InputStream input = new BufferedInputStream(client.getInputStream());
            String head = readHead(input);
            String[] words = head.split(" ", 3);
            Request request = new Request(words[0], words[1], RANGE.matcher(head).results().map(match -> match.group(1)).findFirst());
            requests.add(request);
            Fault fault = faults.apply(request);
            switch (fault) {
                case NONE, CUT_SHORT, ANSWER_LOST -> forward(head, input, client.getOutputStream(), fault);
                case UNAVAILABLE, FORBIDDEN -> {
                    String status = fault == Fault.FORBIDDEN ? "403 Forbidden" : "503 Service Unavailable";
                    client.getOutputStream().write(("HTTP/1.1 " + status + "\r\nContent-Length: 0\r\nConnection: close\r\n\r\n").getBytes(ISO_8859_1));
                    client.shutdownOutput();
                    input.transferTo(OutputStream.nullOutputStream());
                }
                case STALL -> input.transferTo(OutputStream.nullOutputStream());
            }
            return request;
        }
    }

    private void forward(String head, InputStream body, OutputStream client, Fault fault)
            throws IOException
    {
        try (Socket server = new Socket(LOOPBACK, serverPort)) {
            server.setTcpNoDelay(true);
            String closing = head.replaceAll("(?im)^Connection:.*\r\n", "").replace(END_OF_HEAD, "\r\nConnection: close" + END_OF_HEAD);
            server.getOutputStream().write(closing.getBytes(ISO_8859_1));
            executor.submit(() -> body.transferTo(server.getOutputStream()));
            InputStream response = new BufferedInputStream(server.getInputStream());
            if (fault == Fault.ANSWER_LOST) {
                // A client may wait for this before it sends its body
                for (String answer = readHead(response); answer.startsWith("HTTP/1.1 100"); answer = readHead(response)) {
                    client.write(answer.getBytes(ISO_8859_1));
                }
                return;
            }
            if (fault == Fault.CUT_SHORT) {
                client.write(readHead(response).getBytes(ISO_8859_1));
                byte[] rest = response.readAllBytes();
                client.write(rest, 0, rest.length / 2);
                return;
            }
            response.transferTo(client);
        }
    }

    private static String readHead(InputStream input)
            throws IOException
    {
        StringBuilder head = new StringBuilder();
        while (head.indexOf(END_OF_HEAD, head.length() - END_OF_HEAD.length()) < 0) {
            int next = input.read();
            if (next < 0) {
                throw new EOFException();
            }
            head.append((char) next);
        }
        return head.toString();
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
