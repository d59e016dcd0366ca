package io.trinoraster.core.memory;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

final class TestHeapRoom
{
    @ParameterizedTest
    @ValueSource(strings = {
            // Trino's own flags
            "-XX:+UseG1GC -XX:G1HeapRegionSize=32M -XX:+ExplicitGCInvokesConcurrent",
            "-XX:+UseG1GC -XX:+DisableExplicitGC",
            "-XX:+UseSerialGC -XX:+DisableExplicitGC",
    })
    void testOnlyLiveObjectsCount(String flags)
            throws IOException
    {
        List<String> command = new ArrayList<>(List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-Xmx512m", "-XX:+ExitOnOutOfMemoryError"));
        command.addAll(List.of(flags.split(" ")));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Child.class.getName()));
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8)).contains("full: false, garbage: true");
    }

    static final class Child
    {
        private Child() {}

        static void main()
        {
            List<byte[]> held = new ArrayList<>();
            for (int index = 0; index < 3_600; index++) {
                held.add(new byte[100 << 10]);
            }
            boolean whileFull = HeapRoom.fits(_ -> 96 << 20);
            // A tenth stays alive, spread over every region
            for (int index = 0; index < held.size(); index++) {
                if (index % 10 != 0) {
                    held.set(index, null);
                }
            }
            System.out.printf("full: %s, garbage: %s, of %s%n", whileFull, HeapRoom.fits(_ -> 96 << 20), held.size());
        }
    }
}
