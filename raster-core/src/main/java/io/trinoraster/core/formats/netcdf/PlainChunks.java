package io.trinoraster.core.formats.netcdf;

import io.trinoraster.core.cubes.arrays.Chunk;
import io.trinoraster.core.cubes.arrays.Chunks;
import io.trinoraster.core.cubes.arrays.NumberType;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.OptionalLong;

import static com.google.common.base.Preconditions.checkArgument;
import static java.lang.Math.addExact;
import static java.lang.Math.clamp;
import static java.lang.Math.max;
import static java.lang.Math.min;
import static java.lang.Math.multiplyExact;

/**
 * An array that lies in its file as it is, read in pieces of a size that suits one request.
 */
final class PlainChunks
        implements Chunks
{
    private static final int PIECE_BYTES = 1 << 20;
    // Records up to this size are cheaper to read in one go, with the other variables between them, than one by one
    private static final int SMALL_RECORD_BYTES = 16 << 10;

    private final NetCdfFile file;
    private final int[] lengths;
    private final long[] strides;
    private final int[] shape;
    private final NumberType type;
    private final ByteOrder order;
    private final long begin;

    /**
     * @param recordBytes the bytes from one index of the first dimension to the next, if other variables lie between them
     */
    PlainChunks(NetCdfFile file, int[] lengths, NumberType type, ByteOrder order, long begin, OptionalLong recordBytes)
    {
        this.file = file;
        this.lengths = lengths;
        this.type = type;
        this.order = order;
        this.begin = begin;
        strides = new long[lengths.length];
        shape = new int[lengths.length];
        long stride = type.bytes();
        long end = addExact(begin, stride);
        for (int i = lengths.length - 1; i >= 0; i--) {
            strides[i] = i == 0 ? recordBytes.orElse(stride) : stride;
            boolean apart = strides[i] != stride && strides[i] > SMALL_RECORD_BYTES;
            shape[i] = apart ? 1 : clamp(PIECE_BYTES / max(1, strides[i]), 1, max(1, lengths[i]));
            stride = multiplyExact(stride, lengths[i]);
            end = addExact(end, multiplyExact(strides[i], lengths[i] - 1));
        }
        // A piece holds one map at most, so that one step costs no more than itself
        if (lengths.length > 2 && strides[lengths.length - 3] > SMALL_RECORD_BYTES) {
            Arrays.fill(shape, 0, lengths.length - 2, 1);
        }
        checkArgument(stride == 0 || (begin >= 0 && end <= file.length()), "it is cut short");
    }

    @Override
    public int[] shape()
    {
        return shape.clone();
    }

    @Override
    public Chunk read(int[] position)
    {
        long start = begin;
        long length = type.bytes();
        int[] inside = new int[shape.length];
        for (int i = 0; i < shape.length; i++) {
            int first = position[i] * shape[i];
            start += first * strides[i];
            length += (min(shape[i], lengths[i] - first) - 1) * strides[i];
            inside[i] = shape[i] == 1 ? 0 : (int) strides[i];
        }
        return new Chunk(ByteBuffer.wrap(file.valuesOf(shape).read(start, (int) length)).order(order), inside);
    }
}
