package io.trinoraster.functions;

import com.sun.management.ThreadMXBean;
import io.airlift.slice.Slice;
import io.trino.spi.block.Block;
import io.trinoraster.core.memory.MemoryBudget;

import java.lang.management.ManagementFactory;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

import static java.lang.Math.max;
import static java.lang.Math.min;

/**
 * Runs the calls of a function whose result can be far larger than its arguments. Trino makes an instance of a function's class
 * for each batch of a projection, and sizes the batch by the rows before it. After small results it can ask for thousands of
 * large ones, and collects them in a buffer that it does not account and that grows by half each time it is full.
 * <p>
 * The buffer is out of sight. But it holds no more than was returned, and is no larger than what the thread allocated between two calls.
 */
public final class ResultBatch
{
    private static final ThreadMXBean THREADS = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);

    private long returnedBytes;
    private long allocatedAtReturn;
    private long largestAllocation;

    public Slice bytes(Supplier<Slice> body)
    {
        return call(body, Slice::length);
    }

    public Block array(Supplier<Block> body)
    {
        return call(body, Block::getSizeInBytes);
    }

    private <T> T call(Supplier<T> body, ToLongFunction<T> size)
    {
        if (returnedBytes > 0) {
            largestAllocation = max(largestAllocation, THREADS.getCurrentThreadAllocatedBytes() - allocatedAtReturn);
        }
        T result = CoreCalls.call(() -> {
            MemoryBudget.checkRoomToGrow(min(returnedBytes, largestAllocation) * 3 / 2);
            return body.get();
        });
        returnedBytes += size.applyAsLong(result);
        allocatedAtReturn = THREADS.getCurrentThreadAllocatedBytes();
        return result;
    }
}
