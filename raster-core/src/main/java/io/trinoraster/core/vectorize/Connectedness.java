package io.trinoraster.core.vectorize;

import static io.trinoraster.core.model.RasterException.invalid;

/**
 * Whether pixels touch through their edges only, or through their corners too.
 */
public enum Connectedness
{
    EDGES, CORNERS;

    public static Connectedness ofNeighbours(long neighbours)
    {
        if (neighbours != 4 && neighbours != 8) {
            throw invalid("The connectedness must be 4 or 8, not %s", neighbours);
        }
        return neighbours == 4 ? EDGES : CORNERS;
    }
}
