package io.trinoraster.testing.benchmark;

import com.google.common.base.Splitter;
import io.trinoraster.local.server.ChildProcess;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.util.List;
import java.util.function.IntFunction;

import static io.trinoraster.local.server.ChildProcess.LOOPBACK;
import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * Another engine's process. It listens on loopback for one line of work at a time, and answers with a line of numbers.
 */
final class Peer
        implements AutoCloseable
{
    private final ChildProcess process;
    private final Socket socket;
    private final BufferedReader answers;

    Peer(IntFunction<ChildProcess> startOnPort)
    {
        int port = ChildProcess.freePort();
        process = startOnPort.apply(port);
        process.await(() -> process.log().contains("ready for work"));
        try {
            socket = new Socket(LOOPBACK, port);
            socket.setTcpNoDelay(true);
            answers = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<Double> ask(String work)
    {
        try {
            socket.getOutputStream().write((work.replace('\n', ' ') + "\n").getBytes(UTF_8));
            String answer = answers.readLine();
            if (answer == null) {
                process.awaitSuccess();
                throw new IllegalStateException("No answer to: " + work);
            }
            return Splitter.on(' ').omitEmptyStrings().splitToStream(answer).map(Double::valueOf).toList();
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    ProcessHandle process()
    {
        return process.handle();
    }

    @Override
    public void close()
    {
        process.handle().descendants().forEach(ProcessHandle::destroyForcibly);
        process.close();
    }
}
