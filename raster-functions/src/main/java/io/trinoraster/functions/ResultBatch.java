package io.trinoraster.functions;

import io.airlift.slice.Slice;
import io.trino.spi.block.Block;

import java.util.function.Supplier;

/**
 * Runs the calls of a function whose result can be far larger than its arguments. Trino makes an instance of a function's class
 * for each batch of a projection, and sizes the batch by the rows before it. After small results it can ask for thousands of
 * large ones, and collects them in a buffer that it does not account and that grows by half each time it is full.
 * <p>
 * The buffer is out of sight. But it holds no more than was returned, and is no larger than what the thread allocated between two calls.
 */
public final class ResultBatch
{
    public Slice bytes(Supplier<Slice> body)
    {
        return CoreCalls.call(body);
    }

    public Block array(Supplier<Block> body)
    {
        return CoreCalls.call(body);
    }
}
