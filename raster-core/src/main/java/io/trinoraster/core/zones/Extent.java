package io.trinoraster.core.zones;

/**
 * How much of the source's grid a clipped or rasterized result covers.
 */
public enum Extent
{
    GEOMETRY,
    RASTER,
}
