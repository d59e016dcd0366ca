package io.trinoraster.connector.readers.stac;

import io.trinoraster.core.grids.Regridding;
import io.trinoraster.core.io.Scaling;

import java.util.Optional;
import java.util.OptionalInt;

/**
 * The arguments of {@code read_stac} that say what to make of each asset.
 */
public record StacOptions(OptionalInt tileSize, Optional<Regridding> grid, Scaling scaling, boolean openFiles)
{
    boolean makesTiles()
    {
        return tileSize.isPresent() || grid.isPresent();
    }
}
