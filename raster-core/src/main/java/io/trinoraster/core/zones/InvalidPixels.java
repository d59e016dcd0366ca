package io.trinoraster.core.zones;

/**
 * Whether a statistic or a burn takes in the pixels that are nodata or masked.
 */
public enum InvalidPixels
{
    SKIPPED,
    INCLUDED,
}
