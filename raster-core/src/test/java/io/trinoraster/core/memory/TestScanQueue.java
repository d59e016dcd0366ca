package io.trinoraster.core.memory;

import io.trinoraster.core.memory.MemoryBudget.Turn;
import org.junit.jupiter.api.Test;

import java.time.Duration;

import static org.assertj.core.api.Assertions.assertThat;

final class TestScanQueue
{
    private static final Duration SOON = Duration.ofMinutes(1);

    @Test
    void testScansStartInOrderWhileTheyFit()
    {
        ScanQueue queue = new ScanQueue(10, Duration.ofDays(1));
        Turn first = queue.join(6);
        Turn oversized = queue.join(99);
        Turn abandoned = queue.join(1);
        Turn small = queue.join(1);
        assertThat(first.started()).succeedsWithin(SOON);
        abandoned.close();
        assertThat(oversized.started()).isNotDone();

        first.close();
        first.close();
        assertThat(oversized.started()).succeedsWithin(SOON);
        assertThat(small.started()).isNotDone();
        oversized.close();
        assertThat(small.started()).succeedsWithin(SOON);
        assertThat(queue.join(9).started()).succeedsWithin(SOON);
        assertThat(queue.join(1).started()).isNotDone();
    }

    @Test
    void testQueueThatStandsStillMovesOn()
    {
        ScanQueue queue = new ScanQueue(10, Duration.ofMillis(1));
        queue.join(10);
        queue.join(10);
        assertThat(queue.join(10).started()).succeedsWithin(SOON);
    }
}
