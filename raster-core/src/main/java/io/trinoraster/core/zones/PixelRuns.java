package io.trinoraster.core.zones;

import io.trinoraster.core.model.Window;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;

import static java.lang.Math.max;
import static java.lang.Math.min;

/**
 * At least one selected pixel, as runs along rows, in row-major order.
 */
public final class PixelRuns
{
    private static final int FIELDS = 3;

    private final Window window;
    // Row, column and length of each run
    private final int[] runs;
    private final int count;
    private final int pixelCount;

    private PixelRuns(Window window, int[] runs, int count, int pixelCount)
    {
        this.window = window;
        this.runs = runs;
        this.count = count;
        this.pixelCount = pixelCount;
    }

    /**
     * Takes one bit for each pixel of the piece, row-major.
     */
    static Optional<PixelRuns> of(BitSet selected, Window piece)
    {
        if (selected.isEmpty()) {
            return Optional.empty();
        }
        int[] runs = new int[FIELDS * piece.height()];
        int used = 0;
        int left = piece.endX();
        int right = 0;
        int position = selected.nextSetBit(0);
        while (position >= 0) {
            int end = selected.nextClearBit(position);
            while (position < end) {
                int row = position / piece.width();
                int column = position - row * piece.width();
                int length = min(end - position, piece.width() - column);
                if (used == runs.length) {
                    runs = Arrays.copyOf(runs, 2 * used);
                }
                runs[used++] = piece.y() + row;
                runs[used++] = piece.x() + column;
                runs[used++] = length;
                left = min(left, piece.x() + column);
                right = max(right, piece.x() + column + length);
                position += length;
            }
            position = selected.nextSetBit(end);
        }
        Window window = new Window(left, runs[0], right - left, runs[used - FIELDS] - runs[0] + 1);
        return Optional.of(new PixelRuns(window, runs, used / FIELDS, selected.cardinality()));
    }

    /**
     * The smallest window that holds the runs.
     */
    public Window window()
    {
        return window;
    }

    public int count()
    {
        return count;
    }

    public long retainedBytes()
    {
        return (long) runs.length * Integer.BYTES;
    }

    public int pixelCount()
    {
        return pixelCount;
    }

    /**
     * Where a run starts among the row-major pixels of a window that holds it.
     */
    public int offset(int run, Window within)
    {
        return (runs[FIELDS * run] - within.y()) * within.width() + runs[FIELDS * run + 1] - within.x();
    }

    public int length(int run)
    {
        return runs[FIELDS * run + 2];
    }
}
