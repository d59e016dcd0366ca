package io.trinoraster.connector.readers.rasters;

import io.trinoraster.core.grids.Regridding;
import io.trinoraster.core.io.Scaling;

import java.util.Optional;
import java.util.OptionalInt;

/**
 * The arguments of {@code read_rasters} that say what to make of each file.
 */
public record RasterOptions(OptionalInt tileSize, boolean outDb, boolean keepGoing, Scaling scaling, Optional<Regridding> regridding)
{
    boolean cutsTiles()
    {
        return tileSize.isPresent() || regridding.isPresent();
    }
}
