package io.trinoraster.testing;

import com.google.common.collect.ImmutableMap;
import io.trinoraster.local.server.ServerSetup;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

import static io.trinoraster.local.server.Checkout.projectRoot;

public final class TaskRetries
{
    private static final Map<String, String> SMALL_TASKS = ImmutableMap.of(
            "retry-initial-delay", "1s",
            "fault-tolerant-execution-task-memory", "128MB",
            "fault-tolerant-execution-coordinator-task-memory", "128MB",
            "fault-tolerant-execution-task-runtime-memory-estimation-overhead", "16MB",
            "fault-tolerant-execution-min-partition-count-for-write", "4",
            "fault-tolerant-execution-max-partition-count", "4");

    private TaskRetries() {}

    /**
     * Lets a session set {@code retry_policy} to TASK.
     */
    public static ServerSetup allow(ServerSetup setup)
    {
        List<Path> exchangePlugin = Stream.concat(Stream.of(projectRoot().resolve("testing/services/trino-exchange")), Service.TRINO_EXCHANGE.classpath().stream())
                .filter(Files::exists)
                .toList();
        return setup.config(SMALL_TASKS)
                .plugin("exchange", exchangePlugin)
                .etcFile("exchange-manager.properties", "exchange-manager.name=filesystem\nexchange.base-directories=${ENV:TRINO_RASTER_DATA}/exchange\n");
    }
}
