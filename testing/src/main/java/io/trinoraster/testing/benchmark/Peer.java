package io.trinoraster.testing.benchmark;

import com.google.common.base.Splitter;
import io.trinoraster.local.server.ChildProcess;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.util.List;

import static io.trinoraster.local.server.ChildProcess.LOOPBACK;
import static java.lang.Math.toIntExact;
import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * Another engine's process. It listens on loopback for one line of work at a time, and answers with a line of numbers.
 */
abstract class Peer
        implements Engine
{
    private ChildProcess process;
    private Socket socket;
    private BufferedReader answers;
    private boolean fresh;

    abstract ChildProcess launch(int port);

    @Override
    public final void start()
    {
        int port = ChildProcess.freePort();
        process = launch(port);
        process.await(() -> process.log().contains("ready for work"));
        try {
            socket = new Socket(LOOPBACK, port);
            socket.setTcpNoDelay(true);
            socket.setSoTimeout(toIntExact(BenchCommand.LONGEST_RUN.toMillis()));
            answers = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        fresh = true;
    }

    final List<Double> ask(String work)
    {
        fresh = false;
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

    @Override
    public final boolean isFresh()
    {
        return fresh;
    }

    @Override
    public final ProcessHandle process()
    {
        return process.handle();
    }

    @Override
    public final void close()
    {
        if (process != null) {
            Engine.kill(process);
        }
    }
}
