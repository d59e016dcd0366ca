package io.trinoraster.unity.catalog;

import io.trinoraster.unity.catalog.Renewing.Lease;
import org.junit.jupiter.api.Test;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;

import static org.assertj.core.api.Assertions.assertThat;

final class TestRenewing
{
    @Test
    void testRenewsTenMinutesAhead()
    {
        assertRenewsAfter(Duration.ofHours(1), Duration.ofMinutes(50));
    }

    @Test
    void testRenewsShortLifeAtItsHalf()
    {
        assertRenewsAfter(Duration.ofMinutes(4), Duration.ofMinutes(2));
    }

    private static void assertRenewsAfter(Duration life, Duration expected)
    {
        AtomicReference<Instant> now = new AtomicReference<>(Instant.EPOCH);
        AtomicInteger issued = new AtomicInteger();
        Renewing<Integer> secret = new Renewing<>(() -> new Lease<>(issued.incrementAndGet(), Optional.of(now.get().plus(life))), now::get);
        assertThat(secret.get()).isEqualTo(1);
        now.set(Instant.EPOCH.plus(expected).minusMillis(1));
        assertThat(secret.get()).isEqualTo(1);
        now.set(Instant.EPOCH.plus(expected));
        assertThat(secret.get()).isEqualTo(2);
    }
}
