package io.trinoraster.core.memory;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

import static io.trinoraster.core.memory.MemoryBudget.DEFAULT_BYTES;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

@Isolated
final class TestMemoryBudget
{
    @Test
    void testOneCallMayTakeAllButNoMore()
    {
        try (MemoryBudget.Call _ = MemoryBudget.enter()) {
            MemoryBudget.reserve(DEFAULT_BYTES);
            assertThat(MemoryBudget.reservedBytes()).isEqualTo(DEFAULT_BYTES);
            assertThatThrownBy(() -> MemoryBudget.reserve(1)).hasMessageContaining("raster.function-memory");
        }
        assertThat(MemoryBudget.reservedBytes()).isZero();
    }

    @Test
    void testCopiesTakeAtMostTheWholeBudget()
    {
        try (MemoryBudget.Call _ = MemoryBudget.enter()) {
            MemoryBudget.reserveCopies(DEFAULT_BYTES / 2);
            MemoryBudget.reserveCopies(DEFAULT_BYTES / 2);
            assertThat(MemoryBudget.reservedBytes()).isEqualTo(DEFAULT_BYTES / 2);
            MemoryBudget.reserveCopies(DEFAULT_BYTES + 1);
            MemoryBudget.reserve(1);
            assertThat(MemoryBudget.reservedBytes()).isEqualTo(DEFAULT_BYTES);
        }
        assertThat(MemoryBudget.reservedBytes()).isZero();
    }

    @Test
    void testWhatTheHeapCannotHoldIsRefused()
    {
        try (MemoryBudget.Call _ = MemoryBudget.enter()) {
            assertThatThrownBy(() -> MemoryBudget.reserveCopies(Runtime.getRuntime().maxMemory())).hasMessageContaining("heap has no room");
        }
        assertThat(MemoryBudget.reservedBytes()).isZero();
    }

    @Test
    void testCallsThatHoldAndWantMoreBothFinish()
            throws Exception
    {
        CyclicBarrier bothHold = new CyclicBarrier(2);
        try (ExecutorService threads = Executors.newFixedThreadPool(2)) {
            Future<Long> first = threads.submit(() -> reserveTwice(bothHold));
            Future<Long> second = threads.submit(() -> reserveTwice(bothHold));
            assertThat(first.get(1, MINUTES)).isLessThan(2 * DEFAULT_BYTES);
            assertThat(second.get(1, MINUTES)).isLessThan(2 * DEFAULT_BYTES);
        }
        assertThat(MemoryBudget.reservedBytes()).isZero();
    }

    @Test
    void testWaitingCallIsCancelled()
    {
        try (MemoryBudget.Call _ = MemoryBudget.enter()) {
            MemoryBudget.reserve(DEFAULT_BYTES);
            CompletableFuture<Void> waiting = CompletableFuture.runAsync(
                    () -> {
                        Thread.currentThread().interrupt();
                        try (MemoryBudget.Call _ = MemoryBudget.enter()) {
                            MemoryBudget.reserve(DEFAULT_BYTES);
                        }
                    },
                    Thread::startVirtualThread);
            assertThatThrownBy(waiting::join).hasMessageContaining("cancelled");
        }
    }

    private static long reserveTwice(CyclicBarrier bothHold)
            throws Exception
    {
        try (MemoryBudget.Call _ = MemoryBudget.enter()) {
            MemoryBudget.reserve(DEFAULT_BYTES / 2);
            bothHold.await();
            MemoryBudget.reserve(DEFAULT_BYTES / 2);
            return MemoryBudget.reservedBytes();
        }
    }
}
