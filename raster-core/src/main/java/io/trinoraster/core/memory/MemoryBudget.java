package io.trinoraster.core.memory;

import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.RasterException;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

import static com.google.common.base.Preconditions.checkArgument;
import static io.trinoraster.core.memory.Limits.megabytes;
import static io.trinoraster.core.model.RasterException.Kind.OUT_OF_MEMORY;
import static java.lang.Math.min;
import static java.util.Objects.requireNonNull;

/**
 * The one owner of the memory that Trino cannot account: that of scalar functions, and of large rows between two of its reports.
 * <ul>
 * <li>A call of a function reserves as it goes, waits while the budget is spent, and gives all back when it ends.
 * So that waiting calls cannot block each other for ever, one call at a time may overdraw.
 * <li>Scans of large rows take turns.
 * <li>Whatever the heap has no room for is refused, so that a query fails in place of its node.
 * </ul>
 */
public final class MemoryBudget
{
    public static final long DEFAULT_BYTES = HeapShare.FUNCTION_CALLS.bytes();

    // Below this a call is bounded well enough by the number of threads, and takes no lock
    private static final long FREE_BYTES = 1 << 20;
    private static final ThreadLocal<Call> CALLS = ThreadLocal.withInitial(Call::new);
    private static final Object LOCK = new Object();

    private static final long POLL_MILLIS = 250;
    private static final ScanQueue SCANS = new ScanQueue(HeapShare.LARGE_SCANS.bytes(), Duration.ofSeconds(20));

    private static volatile Supplier<Object> currentWork = Thread::currentThread;
    private static volatile long limit = DEFAULT_BYTES;
    private static long reserved;
    private static Call overdrawing;

    private MemoryBudget() {}

    public static void setLimit(long bytes)
    {
        checkArgument(bytes > 0, "the budget must be positive");
        synchronized (LOCK) {
            limit = bytes;
            LOCK.notifyAll();
        }
    }

    public static long reservedBytes()
    {
        synchronized (LOCK) {
            return reserved;
        }
    }

    /**
     * Starts a call on this thread. Calls may nest; the outermost one releases.
     */
    public static Call enter()
    {
        Call call = CALLS.get();
        call.depth++;
        return call;
    }

    /**
     * Adds to what this thread's call holds until it ends. Outside a call, the caller accounts for itself.
     */
    public static void reserve(long bytes)
    {
        Call call = CALLS.get();
        if (call.depth == 0) {
            return;
        }
        call.wanted += bytes;
        if (call.wanted > FREE_BYTES) {
            checkRoomFor(acquire(call));
        }
    }

    /**
     * Makes room for the passing copies of a value that is within the limits already.
     * If they take more than the whole budget, the call is not refused but runs alone.
     */
    public static void reserveCopies(long bytes)
    {
        if (bytes <= FREE_BYTES) {
            return;
        }
        Call call = CALLS.get();
        if (call.depth > 0 && bytes > call.copies) {
            call.copies = bytes;
            checkRoomFor(acquire(call));
        }
    }

    /**
     * Runs work that may as well be left undone, if its memory is to spare: half of the budget stays for the calls.
     * What the work reserves besides is refused at once unless that is to spare too, since a call may be waiting for the work.
     */
    public static void runIfSpare(long bytes, Runnable work)
    {
        synchronized (LOCK) {
            if (reserved + bytes > limit / 2) {
                return;
            }
            reserved += bytes;
        }
        Call outer = CALLS.get();
        CALLS.remove();
        try (Call call = enter()) {
            call.spareOnly = true;
            work.run();
        }
        finally {
            CALLS.set(outer);
            synchronized (LOCK) {
                reserved -= bytes;
                LOCK.notifyAll();
            }
        }
    }

    /**
     * Refuses a value that an operator is about to keep, unless the heap has the whole budget to spare beside it.
     * A query that hoards rasters thus fails before it starves the others.
     */
    public static void checkRoomToKeep(long bytes)
    {
        checkRoomFor(bytes + limit);
    }

    /**
     * Refuses to go on if the heap has no room for this much more.
     */
    public static void checkRoomFor(long bytes)
    {
        if (!HeapRoom.fits(_ -> bytes)) {
            throw new RasterException(OUT_OF_MEMORY, "This node's heap has no room for %s of raster work. Run fewer queries at once, or work on smaller tiles".formatted(megabytes(bytes)));
        }
    }

    /**
     * Counts a function's result of one of the engine's own types, and refuses it if such results are about to fill the heap.
     */
    public static void handOver(long bytes)
    {
        ReturnedResults results = CALLS.get().results;
        if (!results.add(currentWork.get(), bytes)) {
            throw new RasterException(OUT_OF_MEMORY, "This node's heap has no room for the %s of results that Trino asked for in one batch. Work on tiles of similar size, or on the large rasters in a query of their own"
                    .formatted(megabytes(results.bytes())));
        }
    }

    /**
     * A place in the queue of scans, for one that will hold this much from its start until it closes the turn.
     */
    public static Turn queueScan(long bytes)
    {
        return SCANS.join(bytes);
    }

    /**
     * @param work gives another value whenever the calling thread has taken up other work
     */
    public static void tellWorkApartBy(Supplier<Object> work)
    {
        currentWork = requireNonNull(work, "work is null");
    }

    /**
     * Returns how much the running calls may be about to allocate, this one included.
     */
    private static long acquire(Call call)
    {
        synchronized (LOCK) {
            if (call.wanted > limit) {
                throw new RasterException(OUT_OF_MEMORY, "A raster function needs %s, more than this node's %s (raster.function-memory). Work on smaller tiles"
                        .formatted(megabytes(call.wanted), megabytes(limit)));
            }
            long more = min(call.wanted + call.copies, limit) - call.held;
            if (call.spareOnly && more > 0 && reserved + more > limit / 2) {
                throw new RasterException(OUT_OF_MEMORY, "This node has no memory to spare for work ahead");
            }
            while (more > 0 && reserved + more > limit && overdrawing != call) {
                if (overdrawing == null && call.held > 0) {
                    overdrawing = call;
                    break;
                }
                try {
                    LOCK.wait(POLL_MILLIS);
                    Cancellation.poll();
                }
                catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                    throw Cancellation.cancelled();
                }
            }
            reserved += more;
            call.held += more;
            return reserved - call.held + call.wanted + call.copies;
        }
    }

    public interface Turn
            extends AutoCloseable
    {
        CompletableFuture<Void> started();

        @Override
        void close();
    }

    public static final class Call
            implements AutoCloseable
    {
        private final ReturnedResults results = new ReturnedResults();
        private boolean spareOnly;
        private int depth;
        private long wanted;
        private long copies;
        private long held;

        private Call() {}

        @Override
        public void close()
        {
            depth--;
            if (depth > 0) {
                return;
            }
            wanted = 0;
            copies = 0;
            if (held > 0) {
                synchronized (LOCK) {
                    reserved -= held;
                    held = 0;
                    if (overdrawing == this) {
                        overdrawing = null;
                    }
                    LOCK.notifyAll();
                }
            }
        }
    }
}
