package io.trinoraster.core.warp;

import static java.lang.Math.abs;
import static java.lang.Math.max;

/**
 * A {@link Cubic} in fixed point, as its forward differences from pixel to pixel. Whole positions are the centres of a window's pixels.
 */
record Steps(long first, long step, long bend, long twist)
{
    static final int WEIGHT_BITS = 20;

    private static final int FRACTION_BITS = 52;

    static final long ONE = 1L << FRACTION_BITS;
    // Half of a weight's last bit, so that cutting off the rest rounds as SourcePositions.snap does
    static final long ROUNDING = ONE >> WEIGHT_BITS + 1;

    /**
     * @param origin the window's first column or row, less than 2,048 pixels before any position
     */
    static Steps of(Cubic cubic, int origin, int count)
    {
        double pixel = 1.0 / max(1, count - 1);
        double square = cubic.square() * pixel * pixel;
        double cube = cubic.cube() * pixel * pixel * pixel;
        return new Steps(fixed(cubic.constant() - origin - 0.5) + ROUNDING, fixed(cubic.linear() * pixel + square + cube), fixed(2 * square + 6 * cube), fixed(6 * cube));
    }

    private static long fixed(double pixels)
    {
        return (long) (pixels * ONE);
    }

    static int whole(long position)
    {
        return (int) (position >>> FRACTION_BITS);
    }

    static long fraction(long position)
    {
        return position & ONE - 1;
    }

    static long weight(long position)
    {
        return fraction(position) >>> FRACTION_BITS - WEIGHT_BITS;
    }

    long at(int i)
    {
        return first + i * step + i * (i - 1) / 2 * bend + i * (i - 1) * (i - 2) / 6 * twist;
    }

    long stepAt(int i)
    {
        return step + i * bend + i * (i - 1) / 2 * twist;
    }

    long bendAt(int i)
    {
        return bend + i * twist;
    }

    /**
     * In pixels, the most by which one of so many steps differs from the first.
     */
    double stepChange(int count)
    {
        return count * (abs((double) bend) + count * abs((double) twist) / 2) / ONE;
    }
}
