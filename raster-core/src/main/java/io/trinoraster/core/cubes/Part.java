package io.trinoraster.core.cubes;

import io.trinoraster.core.cubes.arrays.Chunk;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Window;

import java.nio.ByteBuffer;
import java.util.function.IntUnaryOperator;

import static java.lang.Math.toIntExact;

/**
 * What a slab's area has of one chunk, for a run of the slab's steps.
 *
 * @param window in the rows as they are stored
 * @param values with strides for rows and for columns
 * @param starts where the window begins in them, for each step of the run by its index in the slab
 */
record Part(Window window, int firstIndex, int endIndex, Chunk values, IntUnaryOperator starts)
{
    static final int ROWS = 0;
    static final int COLUMNS = 1;

    /**
     * Of values that lie step by step and row by row, without a gap.
     */
    static Part packed(Window window, int firstIndex, int endIndex, ByteBuffer data, int valueBytes)
    {
        int rowBytes = window.width() * valueBytes;
        return new Part(window, firstIndex, endIndex, new Chunk(data, new int[] {rowBytes, valueBytes}), index -> (index - firstIndex) * window.height() * rowBytes);
    }

    boolean has(int index)
    {
        return index >= firstIndex && index < endIndex;
    }

    int bytes()
    {
        return values.data().capacity();
    }

    int position(int index, int x, int y)
    {
        return starts.applyAsInt(index) + (y - window.y()) * values.strides()[ROWS] + (x - window.x()) * values.strides()[COLUMNS];
    }

    /**
     * A copy of some of its steps, and of nothing else.
     */
    Part pack(int from, int to, int valueBytes)
    {
        byte[] source = values.data().array();
        byte[] target = new byte[toIntExact(window.size() * (to - from) * valueBytes)];
        int stride = values.strides()[COLUMNS];
        int runBytes = stride == valueBytes ? window.width() * valueBytes : valueBytes;
        int runs = window.width() * valueBytes / runBytes;
        int offset = 0;
        for (int index = from; index < to; index++) {
            Cancellation.poll();
            int start = values.data().arrayOffset() + starts.applyAsInt(index);
            for (int row = 0; row < window.height(); row++, start += values.strides()[ROWS]) {
                for (int run = 0; run < runs; run++, offset += runBytes) {
                    System.arraycopy(source, start + run * stride, target, offset, runBytes);
                }
            }
        }
        return packed(window, from, to, ByteBuffer.wrap(target).order(values.data().order()), valueBytes);
    }
}
