package io.trinoraster.core.cubes.arrays;

import io.trinoraster.core.memory.Limits;

import java.util.Arrays;

import static com.google.common.base.Preconditions.checkArgument;
import static io.trinoraster.core.cubes.arrays.Refusals.refusal;

/**
 * A variable's values, in boxes of one shape that are fetched and decoded one by one. Thread-safe.
 */
public interface Chunks
{
    int[] shape();

    /**
     * The box at a position, which counts boxes along each dimension. Damage gives unchecked exceptions.
     */
    Chunk read(int[] position);

    /**
     * The same, but its bytes may still be shuffled, which spares that work where no pixel is wanted.
     */
    default Chunk readShuffled(int[] position)
    {
        return read(position);
    }

    /**
     * The bytes of a decoded chunk, if this node may hold one.
     */
    static int checkedBytes(String file, int[] shape, NumberType type)
    {
        checkArgument(Arrays.stream(shape).allMatch(length -> length > 0), "its chunks are empty");
        double bytes = Arrays.stream(shape).asDoubleStream().reduce(type.bytes(), (left, right) -> left * right);
        if (bytes > Limits.maxValueBytes()) {
            throw refusal(file, "a chunk of %s values takes %.0f bytes, more than the %s of raster.max-value-size. Raise that, or write smaller chunks", Arrays.toString(shape), bytes, Limits.maxValueBytes());
        }
        return (int) bytes;
    }
}
