package io.trinoraster.core.model;

import java.util.Optional;

import static com.google.common.base.Preconditions.checkArgument;
import static java.lang.Math.max;
import static java.lang.Math.min;

/**
 * A rectangle of at least one pixel. Columns and rows count from 0, as everywhere in the core.
 */
public record Window(int x, int y, int width, int height)
{
    public Window
    {
        checkArgument(width > 0 && height > 0, "window is empty");
    }

    /**
     * The column after the last.
     */
    public int endX()
    {
        return x + width;
    }

    /**
     * The row after the last.
     */
    public int endY()
    {
        return y + height;
    }

    public long size()
    {
        return (long) width * height;
    }

    public boolean contains(Window other)
    {
        return other.x >= x && other.y >= y && other.endX() <= endX() && other.endY() <= endY();
    }

    public Window shift(int columns, int rows)
    {
        return new Window(x + columns, y + rows, width, height);
    }

    /**
     * The smallest window that holds both.
     */
    public Window span(Window other)
    {
        int left = min(x, other.x);
        int top = min(y, other.y);
        return new Window(left, top, max(endX(), other.endX()) - left, max(endY(), other.endY()) - top);
    }

    public Optional<Window> intersect(Window other)
    {
        int left = max(x, other.x);
        int top = max(y, other.y);
        int right = min(endX(), other.endX());
        int bottom = min(endY(), other.endY());
        if (left >= right || top >= bottom) {
            return Optional.empty();
        }
        return Optional.of(new Window(left, top, right - left, bottom - top));
    }
}
