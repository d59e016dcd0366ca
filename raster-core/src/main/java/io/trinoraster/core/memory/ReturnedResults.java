package io.trinoraster.core.memory;

import static java.lang.Math.clamp;
import static java.lang.Math.min;

/**
 * What one thread's functions have lately handed to the engine. Trino sizes a projection's batch by the rows before it, so after
 * small results it can ask for thousands of large ones. It collects them in a buffer that it does not account, and that we cannot see.
 * But that buffer holds no more than was returned, and no more than the heap has grown since.
 */
final class ReturnedResults
{
    // Four of Trino's largest batches
    private static final int REMEMBERED_RESULTS = 32_768;
    private static final long CHECK_EVERY_BYTES = 1 << 20;
    // A full buffer is copied into one that is half as large again, and other threads' buffers may grow at the same moment
    private static final int GROWTH = 2;

    private Object work;
    private int count;
    private long bytes;
    private long checkedBytes;
    private long lowestHeapBytes = Long.MAX_VALUE;

    /**
     * Returns whether the heap has room for the buffer to grow.
     */
    boolean add(Object currentWork, long resultBytes)
    {
        if (count == REMEMBERED_RESULTS || !currentWork.equals(work)) {
            work = currentWork;
            count = 0;
            bytes = 0;
            checkedBytes = 0;
            lowestHeapBytes = Long.MAX_VALUE;
        }
        count++;
        bytes += resultBytes;
        if (bytes - checkedBytes < CHECK_EVERY_BYTES) {
            return true;
        }
        checkedBytes = bytes;
        lowestHeapBytes = min(lowestHeapBytes, HeapRoom.lastingBytes());
        return HeapRoom.fits(used -> GROWTH * clamp(used - lowestHeapBytes, 0, bytes));
    }

    long bytes()
    {
        return bytes;
    }
}
