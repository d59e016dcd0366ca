package io.trinoraster.unity.catalog;

import com.google.common.collect.Comparators;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;
import java.util.function.Supplier;

import static java.util.Objects.requireNonNull;

/**
 * A secret that expires, and is fetched again before it does: ten minutes ahead, or at half of a shorter life.
 */
public final class Renewing<T>
{
    private static final Duration MARGIN = Duration.ofMinutes(10);

    private final Supplier<Lease<T>> source;
    private final InstantSource clock;

    private T value;
    private Instant renewal = Instant.MIN;

    public Renewing(Supplier<Lease<T>> source, InstantSource clock)
    {
        this.source = requireNonNull(source, "source is null");
        this.clock = requireNonNull(clock, "clock is null");
    }

    public synchronized T get()
    {
        Instant now = clock.instant();
        if (!now.isBefore(renewal)) {
            Lease<T> lease = source.get();
            value = lease.value();
            renewal = lease.expiry()
                    .map(expiry -> expiry.minus(Comparators.min(MARGIN, Duration.between(now, expiry).dividedBy(2))))
                    .orElse(Instant.MAX);
        }
        return value;
    }

    synchronized void expire()
    {
        renewal = Instant.MIN;
    }

    public record Lease<T>(T value, Optional<Instant> expiry)
    {
        @Override
        public String toString()
        {
            return "secret until " + expiry;
        }
    }
}
