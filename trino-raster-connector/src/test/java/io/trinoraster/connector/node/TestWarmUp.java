package io.trinoraster.connector.node;

import org.junit.jupiter.api.Test;

import java.util.stream.IntStream;

import static org.assertj.core.api.Assertions.assertThatNoException;

final class TestWarmUp
{
    // A node only logs a failure of its warm-up
    @Test
    void testEveryStepRuns()
    {
        assertThatNoException().isThrownBy(() -> IntStream.range(0, 24).forEach(new WarmUp()::runRound));
    }
}
