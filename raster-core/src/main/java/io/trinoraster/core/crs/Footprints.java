package io.trinoraster.core.crs;

import io.trinoraster.core.Crs;
import io.trinoraster.core.GeoBounds;
import io.trinoraster.core.Grid;

public final class Footprints
{
    private Footprints() {}

    /** Never too small, and never fails: a CRS that cannot be transformed gives unknown bounds. */
    public static GeoBounds bounds(Grid grid, Crs crs)
    {
        return GeoBounds.UNKNOWN;
    }
}
