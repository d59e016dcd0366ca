package io.trinoraster.local.server;

import com.google.common.collect.ImmutableList;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

import static com.google.common.util.concurrent.Uninterruptibles.sleepUninterruptibly;
import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * A process that writes to a log file and ends with this JVM, even when this JVM is killed.
 */
public final class ChildProcess
        implements AutoCloseable
{
    public static final String LOOPBACK = "127.0.0.1";

    // The shell becomes the command, and leaves a watcher on the pipe that only this JVM holds open
    private static final String TETHER = "exec 3<&0; (cat <&3; kill -9 $$) >/dev/null 2>&1 & exec \"$@\" </dev/null 3<&-";
    private static final Duration PATIENCE = Duration.ofMinutes(10);
    private static final int EXCERPT_CHARACTERS = 6000;
    private static final int FIRST_PORT = 20_000;
    private static final int PORTS = 12_000;
    // From a random start, so that two JVMs do not pick the same
    private static final AtomicInteger NEXT_PORT = new AtomicInteger(ThreadLocalRandom.current().nextInt(PORTS));

    private final Process process;
    private final Path log;

    private ChildProcess(Process process, Path log)
    {
        this.process = process;
        this.log = log;
    }

    /**
     * Runs the command in the folder, where its output goes to {@code process.log}.
     */
    public static ChildProcess start(Path folder, Map<String, String> environment, List<String> command)
    {
        Path log = folder.resolve("process.log");
        ProcessBuilder builder = new ProcessBuilder(ImmutableList.<String>builder().add("sh", "-c", TETHER, "sh").addAll(command).build())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().put("AWS_EC2_METADATA_DISABLED", "true");
        builder.environment().put("SPARK_LOCAL_IP", LOOPBACK);
        builder.environment().put("NO_COLOR", "1");
        // Java cannot open a file whose name is outside the locale's character set
        builder.environment().put("LC_ALL", "C.UTF-8");
        builder.environment().putAll(environment);
        try {
            Files.createDirectories(folder);
            return new ChildProcess(builder.start(), log);
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Path currentJava()
    {
        return Path.of(System.getProperty("java.home"), "bin", "java");
    }

    /**
     * A port for a process that will bind it much later. It lies below those that the system hands to any other socket meanwhile.
     */
    public static int freePort()
    {
        return IntStream.generate(() -> FIRST_PORT + NEXT_PORT.getAndIncrement() % PORTS).limit(PORTS).filter(ChildProcess::isFree).findFirst().orElseThrow();
    }

    private static boolean isFree(int port)
    {
        try (ServerSocket _ = new ServerSocket(port, 1, InetAddress.ofLiteral(LOOPBACK))) {
            return true;
        }
        catch (IOException _) {
            return false;
        }
    }

    public static boolean isListening(int port)
    {
        try (Socket _ = new Socket(LOOPBACK, port)) {
            return true;
        }
        catch (IOException _) {
            return false;
        }
    }

    /**
     * Waits for the condition, and fails with the log if the process ends first.
     */
    public void await(BooleanSupplier condition)
    {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (!condition.getAsBoolean()) {
            checkAlive();
            if (Instant.now().isAfter(deadline)) {
                throw failure("was not ready in time");
            }
            sleepUninterruptibly(Duration.ofMillis(100));
        }
    }

    /**
     * Waits for the process to end, and returns its output. Fails with the log unless its exit code is zero.
     */
    public String awaitSuccess()
    {
        if (awaitExit() != 0) {
            throw failure("ended with exit code " + process.exitValue());
        }
        return log();
    }

    public int awaitExit()
    {
        return process.onExit().join().exitValue();
    }

    public void checkAlive()
    {
        if (!process.isAlive()) {
            throw failure("ended with exit code " + process.exitValue());
        }
    }

    public ProcessHandle handle()
    {
        return process.toHandle();
    }

    public String log()
    {
        try {
            return new String(Files.readAllBytes(log), UTF_8);
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private IllegalStateException failure(String what)
    {
        String text = log().replaceAll("(?m)(^\tat .*\n)(\tat .*\n)(\tat .*\n)(?:\tat .*\n)+", "$1$2$3");
        return new IllegalStateException("A process %s. The end of %s:\n%s".formatted(what, log, text.substring(Math.max(0, text.length() - EXCERPT_CHARACTERS))));
    }

    /**
     * Kills the process, which gets no chance to tidy up.
     */
    @Override
    public void close()
    {
        process.toHandle().destroyForcibly();
        awaitExit();
    }
}
