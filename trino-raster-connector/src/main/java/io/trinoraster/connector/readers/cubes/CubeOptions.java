package io.trinoraster.connector.readers.cubes;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.grids.Regridding;
import io.trinoraster.core.io.Scaling;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * @param variables empty for all that lie on the map's axes
 * @param slabBytes the most pixels that a scan keeps in memory for the steps of one chunk. The coordinator decides it, so that all nodes cut a cube alike
 */
public record CubeOptions(List<String> variables, OptionalInt tileSize, boolean outDb, Scaling scaling, Optional<Regridding> regridding, long slabBytes)
{
    public CubeOptions
    {
        variables = ImmutableList.copyOf(variables);
    }
}
