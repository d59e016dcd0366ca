package io.trinoraster.core.cubes.arrays;

import io.trinoraster.core.cubes.codecs.Shuffle;
import io.trinoraster.core.model.Samples;

import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A decoded chunk. It holds at least the values that lie inside its variable, and nobody may change it.
 *
 * @param strides the bytes from one value to the next, along each dimension
 * @param shuffle what is still to be undone to the data. Only {@link Chunks#readShuffled} leaves any
 */
public record Chunk(ByteBuffer data, int[] strides, Optional<Shuffle> shuffle)
{
    public Chunk(ByteBuffer data, int[] strides)
    {
        this(data, strides, Optional.empty());
    }

    /**
     * Values with the last dimension varying fastest.
     */
    public static Chunk of(ByteBuffer data, int[] shape, NumberType type)
    {
        return of(data, shape, IntStream.range(0, shape.length).toArray(), type);
    }

    /**
     * @param order the dimensions, from the one that varies slowest
     */
    public static Chunk of(ByteBuffer data, int[] shape, int[] order, NumberType type)
    {
        int[] strides = new int[shape.length];
        int stride = type.bytes();
        for (int i = shape.length - 1; i >= 0; i--) {
            strides[order[i]] = stride;
            stride *= shape[order[i]];
        }
        return new Chunk(data, strides);
    }

    /**
     * A chunk that was never written, and has one value everywhere.
     */
    public static Chunk filled(ByteBuffer value, int rank)
    {
        return new Chunk(value, new int[rank]);
    }

    public Chunk unshuffled()
    {
        return shuffle.map(_ -> new Chunk(restored(0, data.capacity()), strides)).orElse(this);
    }

    private ByteBuffer restored(int position, int length)
    {
        return ByteBuffer.wrap(shuffle.orElseThrow().decodeRange(data.array(), position, length)).order(data.order());
    }

    /**
     * Whether values along a dimension can be copied as one run of bytes, which a shuffled chunk needs for {@link #copy}.
     */
    public boolean hasRuns(NumberType type, int dimension)
    {
        return strides[dimension] == type.bytes() && !type.isLong() && type != NumberType.HALF;
    }

    /**
     * Copies a run of values along one dimension into an array of their pixel type.
     */
    public void copy(NumberType type, int position, int dimension, Object samples, int offset, int length)
    {
        if (shuffle.isPresent()) {
            Samples.fromBytes(restored(position, length * type.bytes()), 0, samples, offset, length);
            return;
        }
        int stride = strides[dimension];
        if (hasRuns(type, dimension)) {
            Samples.fromBytes(data, position, samples, offset, length);
            return;
        }
        switch (samples) {
            case byte[] bytes -> {
                for (int i = 0; i < length; i++) {
                    bytes[offset + i] = data.get(position + i * stride);
                }
            }
            case short[] shorts -> {
                for (int i = 0; i < length; i++) {
                    shorts[offset + i] = data.getShort(position + i * stride);
                }
            }
            case int[] integers -> {
                for (int i = 0; i < length; i++) {
                    integers[offset + i] = data.getInt(position + i * stride);
                }
            }
            case float[] floats when type == NumberType.HALF -> {
                for (int i = 0; i < length; i++) {
                    floats[offset + i] = Float.float16ToFloat(data.getShort(position + i * stride));
                }
            }
            case float[] floats -> {
                for (int i = 0; i < length; i++) {
                    floats[offset + i] = data.getFloat(position + i * stride);
                }
            }
            default -> {
                double[] doubles = (double[]) samples;
                for (int i = 0; i < length; i++) {
                    doubles[offset + i] = type.read(data, position + i * stride);
                }
            }
        }
    }
}
