package io.trinoraster.core.model;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.ImmutableList;

import static java.lang.Math.max;
import static java.lang.Math.min;

/**
 * Cuts a window into pieces of bounded size, so that a band of any size is read in bounded memory.
 */
public final class Pieces
{
    private static final int PIECE_PIXELS = 1 << 20;
    // A multiple of the usual block sizes, so that neighbouring pieces rarely share a block
    private static final int PIECE_HEIGHT = 512;

    private Pieces() {}

    /**
     * The pieces in row-major order. Taking the next one polls for cancellation.
     */
    public static Iterable<Window> of(Window window)
    {
        if (window.size() <= PIECE_PIXELS) {
            return ImmutableList.of(window);
        }
        int pieceWidth = PIECE_PIXELS / PIECE_HEIGHT;
        int pieceHeight = PIECE_HEIGHT * max(1, pieceWidth / window.width());
        return () -> new AbstractIterator<>()
        {
            private int x = window.x();
            private int y = window.y();

            @Override
            protected Window computeNext()
            {
                Cancellation.poll();
                if (y == window.endY()) {
                    return endOfData();
                }
                int width = min(pieceWidth - x % pieceWidth, window.endX() - x);
                int height = min(pieceHeight - y % pieceHeight, window.endY() - y);
                Window piece = new Window(x, y, width, height);
                x += width;
                if (x == window.endX()) {
                    x = window.x();
                    y += height;
                }
                return piece;
            }
        };
    }
}
