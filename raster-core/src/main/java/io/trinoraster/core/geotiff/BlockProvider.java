package io.trinoraster.core.geotiff;

import io.trinoraster.core.io.StoredBlock;
import io.trinoraster.core.model.Pixels;

import java.util.Iterator;
import java.util.List;
import java.util.Optional;

public interface BlockProvider
{
    /**
     * Yields the result of {@link GeoTiff#decode} for each block in turn. It is told all the blocks of
     * a window at once, in the file's order, so that it can merge their ranges.
     */
    Iterator<List<Pixels>> decoded(List<TiffBlock> blocks);

    /**
     * The block as it can be fetched ahead, if this provider keeps blocks.
     */
    default Optional<StoredBlock> stored(TiffBlock block)
    {
        return Optional.empty();
    }
}
