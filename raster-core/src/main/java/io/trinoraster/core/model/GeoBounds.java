package io.trinoraster.core.model;

import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.POSITIVE_INFINITY;
import static java.lang.Math.clamp;

/**
 * A box in longitude and latitude that holds a whole footprint. It spans -180 to 180 across the antimeridian,
 * and is infinite where the place is unknown, so that a plain range test never misses a match.
 */
public record GeoBounds(double minX, double minY, double maxX, double maxY)
{
    public static final GeoBounds UNKNOWN = new GeoBounds(NEGATIVE_INFINITY, NEGATIVE_INFINITY, POSITIVE_INFINITY, POSITIVE_INFINITY);

    private static final int HILBERT_BITS = 31;

    public boolean isKnown()
    {
        return Double.isFinite(minX) && Double.isFinite(minY) && Double.isFinite(maxX) && Double.isFinite(maxY);
    }

    public boolean intersects(GeoBounds other)
    {
        return minX <= other.maxX && maxX >= other.minX && minY <= other.maxY && maxY >= other.minY;
    }

    /**
     * The position of the centre on a Hilbert curve over the globe, or 2^62, past its end, where the place is unknown.
     */
    public long hilbertKey()
    {
        if (!isKnown()) {
            return 1L << (2 * HILBERT_BITS);
        }
        return hilbertKey(((minX + maxX) / 2 + 180) / 360, ((minY + maxY) / 2 + 90) / 180);
    }

    /**
     * The position of a point of the unit square on the Hilbert curve of order 31 that runs from (0, 0) to (1, 0).
     */
    public static long hilbertKey(double unitX, double unitY)
    {
        long cells = 1L << HILBERT_BITS;
        long x = clamp((long) (unitX * cells), 0, cells - 1);
        long y = clamp((long) (unitY * cells), 0, cells - 1);
        long key = 0;
        for (int bit = HILBERT_BITS - 1; bit >= 0; bit--) {
            long right = (x >> bit) & 1;
            long upper = (y >> bit) & 1;
            key = key << 2 | right << 1 | (right ^ upper);
            if (upper == 0) {
                // The lower quadrants hold the curve mirrored in a diagonal
                long mirroredX = y ^ -right;
                y = x ^ -right;
                x = mirroredX;
            }
        }
        return key;
    }
}
