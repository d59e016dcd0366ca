package io.trinoraster.testing;

import java.time.Duration;
import java.time.Instant;
import java.util.function.BooleanSupplier;

import static com.google.common.util.concurrent.Uninterruptibles.sleepUninterruptibly;
import static org.assertj.core.api.Assertions.assertThat;

public final class Waiting
{
    // Only a test that fails waits this long
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    private Waiting() {}

    public static void await(String what, BooleanSupplier condition)
    {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (!condition.getAsBoolean()) {
            assertThat(Instant.now()).as("waiting until %s", what).isBefore(deadline);
            sleepUninterruptibly(Duration.ofMillis(50));
        }
    }
}
