package io.trinoraster.core.memory;

import io.trinoraster.core.memory.MemoryBudget.Turn;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

import static java.util.concurrent.CompletableFuture.delayedExecutor;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

/**
 * Lets scans start in the order in which they asked, while their memory fits.
 * A running scan may itself wait for a queued one, as in a join, or for a slow client.
 * So when the queue stands still, the running scans stop counting: by then Trino has accounted for them.
 */
final class ScanQueue
{
    private final long capacity;
    private final Duration patience;
    private final Deque<Place> waiting = new ArrayDeque<>();
    private final Set<Place> running = new HashSet<>();
    private long used;
    private long moves;

    ScanQueue(long capacity, Duration patience)
    {
        this.capacity = capacity;
        this.patience = patience;
    }

    synchronized Turn join(long bytes)
    {
        Place turn = new Place(Math.min(bytes, capacity));
        waiting.add(turn);
        if (waiting.size() == 1) {
            advance();
        }
        return turn;
    }

    private void advance()
    {
        while (!waiting.isEmpty() && used + waiting.getFirst().bytes <= capacity) {
            startFirst();
        }
        long seen = ++moves;
        if (!waiting.isEmpty()) {
            delayedExecutor(patience.toMillis(), MILLISECONDS).execute(() -> unblock(seen));
        }
    }

    private synchronized void unblock(long seenMoves)
    {
        if (moves == seenMoves) {
            running.clear();
            used = 0;
            advance();
        }
    }

    private void startFirst()
    {
        Place turn = waiting.removeFirst();
        running.add(turn);
        used += turn.bytes;
        // Not under the lock, since this runs the engine's listeners
        turn.started.completeAsync(() -> null);
    }

    private final class Place
            implements Turn
    {
        private final long bytes;
        private final CompletableFuture<Void> started = new CompletableFuture<>();

        private Place(long bytes)
        {
            this.bytes = bytes;
        }

        @Override
        public CompletableFuture<Void> started()
        {
            return started.copy();
        }

        @Override
        public void close()
        {
            synchronized (ScanQueue.this) {
                waiting.remove(this);
                if (running.remove(this)) {
                    used -= bytes;
                }
                advance();
            }
        }
    }
}
